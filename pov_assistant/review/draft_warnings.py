"""What a writer should know before a file becomes their story's new draft."""

import re

from pov_assistant.manuscripts import Manuscript
from pov_assistant.manuscripts.word import count_notes
from pov_assistant.records.spans import bounds, overlapping
from pov_assistant.review.excerpts import rewritten
from pov_assistant.review.state import Review

_NOT_LETTERS = re.compile(r"[\W_]+")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\n(?=[ \t])")
_MOST_COMPARED = 200
"""Of the paragraphs that the rewrite changes, and of the others, spread through the book."""


def draft_warnings(old: Review, manuscript: Manuscript) -> list[str]:
    warnings = []
    if _is_retold(old, manuscript.text):
        warnings.append(
            f"{manuscript.name} looks like an export from here, with the rewrite already in it. "
            "As the draft it would be rewritten a second time, and most of your choices would be "
            "lost. Give your revised original instead."
        )
    was = old.draft.manuscript
    if was.format == "docx" and manuscript.format != "docx":
        notes = count_notes(was)
        lost = "formatting, pictures and comments"
        if notes:
            lost = f"{notes:,} footnote{'s' * (notes > 1)}, nor its {lost}"
        warnings.append(
            f"{manuscript.name} is plain text or Markdown, and the story came from {was.name}. "
            f"Exports will no longer have that file’s {lost}. "
            "To keep them, revise that file and give it here."
        )
    return warnings


def _is_retold(old: Review, text: str) -> bool:
    result = old.result
    # A paragraph is a line, or in a hard-wrapped file several.
    paragraphs = set(map(str.strip, [*text.splitlines(), *_BLANK_LINE.split(text)]))
    prose = [block for block in result.reading.layout.blocks if block.kind == "prose"]
    changed = {block: None for block in prose if overlapping(result.edits, *bounds(block))}
    edited, plain = (
        blocks[:: 1 + len(blocks) // _MOST_COMPARED]
        for blocks in (list(changed), [block for block in prose if block not in changed])
    )
    enough = max(1, len(edited) / 4)
    if sum(result.source[slice(*bounds(block))] not in paragraphs for block in edited) < enough:
        return False
    present = set(map(_letters, paragraphs))
    gone, gone_plain = (
        [block for block in blocks if _letters(result.source[slice(*bounds(block))]) not in present]
        for blocks in (edited, plain)
    )
    retold = sum(_letters(rewritten(result, *bounds(block))) in present for block in gone)
    # An export made under other names differs too, but only where the rewrite changes something.
    is_earlier = min(len(edited), len(plain)) >= 5 and len(gone) >= 0.9 * len(edited)
    return retold >= enough or (is_earlier and len(gone_plain) <= len(plain) / 5)


def _letters(paragraph: str) -> str:
    """What is the same of it in every format."""
    return _NOT_LETTERS.sub("", paragraph)
