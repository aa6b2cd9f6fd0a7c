"""Finds where the author speaks, and not the narrator: a preface, thanks, a note to readers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pov_assistant.reading.layout import shapes, words
from pov_assistant.reading.layout.paragraph import Paragraph
from pov_assistant.records import Flag, Span

_LEAD = r"(?:A/N\b|AN:|(?i:(?:author['’]?s?['’]? notes?|a/n) ?[:—–-] ?(?=\S)))"
_NOTE = re.compile(
    rf"[(\[{{] ?{_LEAD}(?:[^()\[\]{{}}]|\([^()]*\)|(?<=[:;])[()](?= .*\)))*[)\]}}]?"
    rf"|(?:^|(?<=[.!?”\"] )){_LEAD}.*"
)
# The labels that fan-fiction archives put on the blocks around a chapter.
_LABEL = re.compile(
    r"(?:(?P<own>chapter |work |series |story |end |chapter end |author['’]?s )?"
    r"(?:summary|notes)|disclaimer|a/n)(?:(?P<colon>:)(?P<rest> .+)?)?",
    re.I,
)
_STORY_BEGINS = re.compile(r"(?:chapter|work) text:?", re.I)
_SEE_END = re.compile(r"\(?See the end of the (?:chapter|work) for (?:more )?notes ?\.?\)?")
_TO_READERS = re.compile(
    r"\b(?:kudos|chapters?|fics?|fanfics?|readers?|for reading|reviews?|beta|comments"
    r"|do(?:n['’]t| not) own)\b",
    re.I,
)
_PREFACE_RISK = 0.6
"""Many a novel's preface is its narrator's."""
_LONGEST_NOTE = 25
_LONGEST_PREFACE = 200
"""In paragraphs. Past these, the story has begun again without a heading."""


@dataclass(frozen=True, slots=True)
class _Note:
    paragraphs: list[Paragraph]
    risk: float
    is_chapter: bool = False


def find_author_notes(
    paragraphs: list[Paragraph], told: Sequence[Span], narrated: Sequence[Span]
) -> list[Flag]:
    """Sets the notes apart, with one flag each, but for what the writer says is narration.

    That is each paragraph in a `told` stretch, and the whole of each note that `narrated` touches.
    """
    starts = {p.start: p for p in paragraphs} if told else {}
    # Whoever tells a whole chapter does not thereby tell the notes that are set into it.
    picked = [span for span in told if not _is_heading(starts.get(span.start))]
    flags = []
    for note in [*_sections(paragraphs), *_labelled(paragraphs)]:
        if any(_touches(narrated, p.start, p.end) for p in note.paragraphs):
            continue
        overruling = told if note.is_chapter else picked
        left = [p for p in note.paragraphs if not _touches(overruling, p.start, p.end)]
        for paragraph in left:
            paragraph.kind = "front"
        if personal := next((p for p in left if words.FIRST_PERSON.search(p.plain)), None):
            flags.append(_flag(personal, 0, note.risk))
        elif left and note.risk == _PREFACE_RISK:  # Its tense or its names might have changed.
            flags.append(_flag(left[0], 0, 0.2))
    for paragraph in paragraphs:
        for found in _NOTE.finditer(paragraph.plain) if paragraph.kind == "prose" else ():
            if _touches([*picked, *narrated], *paragraph.to_source(*found.span())):
                continue
            if found[0] == paragraph.plain:
                paragraph.kind = "front"
            paragraph.quote(*found.span(), "note")
            if words.FIRST_PERSON.search(found[0]):
                flags.append(_flag(paragraph, found.start(), 0.2))
    return flags


def _flag(paragraph: Paragraph, start: int, risk: float) -> Flag:
    reason = "This reads as the author’s own words, not the narrator’s, so it was left as it is."
    return replace(paragraph.flag("An author’s note", reason, risk, start), kind="author-note")


def _touches(spans: Sequence[Span], start: int, end: int) -> bool:
    return any(span.start < end and start < span.end for span in spans)


def _is_heading(paragraph: Paragraph | None) -> bool:
    """Titles such as "MARA" are not yet marked as headings, and are known here by their look."""
    if paragraph is None or _LABEL.fullmatch(paragraph.plain):
        return False
    return paragraph.kind == "heading" or shapes.is_title(paragraph.plain)


def _sections(paragraphs: list[Paragraph]) -> Iterator[_Note]:
    """What stands under a heading such as "Acknowledgments" or "Preface"."""
    for at, heading in enumerate(paragraphs):
        is_preface = shapes.is_preface(heading.plain)
        if heading.kind != "heading" or not (is_preface or shapes.is_author_section(heading.plain)):
            continue
        reach = _LONGEST_PREFACE if is_preface else _LONGEST_NOTE
        body = paragraphs[at + 1 : at + reach + 2]
        ends = (
            n
            for n, p in enumerate(body)
            if p.kind == "heading" or (n and _is_heading(p) if is_preface else p.kind == "break")
        )
        if (end := next(ends, None)) is None:
            # Notes at the back run to the end. One at the front cannot be the whole text.
            told = any(p.kind == "prose" for p in paragraphs[max(at - _LONGEST_NOTE, 0) : at])
            end = len(body) if told and len(body) <= reach else 1
        prose = [p for p in body[:end] if p.kind == "prose"]
        yield _Note(prose, _PREFACE_RISK if is_preface else 0.2, is_chapter=True)


def _labelled(paragraphs: list[Paragraph]) -> Iterator[_Note]:
    """The "Summary:" and "Notes:" of an archive. Blocks in a row are one note."""
    at, in_story = 0, False
    while at < len(paragraphs):
        end = at
        while end < len(paragraphs) and (length := _block_length(paragraphs, end, in_story)):
            end += length
        if end > at:
            yield _Note([p for p in paragraphs[at:end] if p.kind in ("prose", "heading")], 0.3)
        elif paragraphs[at].kind in ("prose", "heading"):
            in_story = not _is_heading(paragraphs[at])
        at = max(end, at + 1)


def _block_length(paragraphs: list[Paragraph], at: int, in_story: bool) -> int:
    """How many paragraphs the block that begins here has, or 0."""
    first = paragraphs[at]
    if first.kind not in ("prose", "heading"):
        return 0
    if _STORY_BEGINS.fullmatch(first.plain) or _SEE_END.fullmatch(first.plain):
        return 1
    if not (label := _LABEL.fullmatch(first.plain)):
        return 0
    body = paragraphs[at + 1 : at + _LONGEST_NOTE + 1]
    end = next((n for n, p in enumerate(body) if _ends_block(p)), len(body))
    if label["rest"]:  # "Summary: I was broke" may be the narrator's aside.
        is_on_top = all(p.kind != "prose" or _is_heading(p) for p in paragraphs[: min(at, 50)])
        return int(is_on_top or bool(label["own"] or _TO_READERS.search(label["rest"])))
    to_readers = any(_TO_READERS.search(p.plain) for p in body[: min(end, 3)])
    closed = end < len(body) and (
        _STORY_BEGINS.fullmatch(body[end].plain) or _SEE_END.fullmatch(body[end].plain)
    )
    if not (closed or label["own"] or to_readers or (label["colon"] and not in_story)):
        return 0  # The narrator takes notes too.
    if closed or (in_story and end < _LONGEST_NOTE):
        return end + 1
    # Nothing marks where the story begins, so the note goes on while it speaks to the readers.
    length = min(end, 1)
    while length < end and _TO_READERS.search(body[length].plain):
        length += 1
    return length + 1


def _ends_block(paragraph: Paragraph) -> bool:
    return paragraph.kind in ("heading", "break") or any(
        line.fullmatch(paragraph.plain) for line in (_STORY_BEGINS, _SEE_END, _LABEL)
    )
