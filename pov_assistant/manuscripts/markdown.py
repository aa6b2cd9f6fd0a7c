"""A Word file's text as Markdown, with its headings, block quotes, italics and bold."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from pov_assistant.manuscripts.formatting import stretches
from pov_assistant.manuscripts.narrowing import narrowed
from pov_assistant.records import Block, Edit, Layout, Mark, Span, apply_edits

_SYNTAX = re.compile(r"[\\`*_\[<]")
_LINE_SYNTAX = re.compile(r"^(?:(?=[#>]|[-+] )|\d{1,9}(?=[.)] ))", re.MULTILINE)
_SIGNS = {"bold": "**", "italic": "*"}


def to_markdown(
    source: str,
    marks: Sequence[Mark],
    levels: Sequence[tuple[Span, int]],
    layout: Layout,
    edits: Sequence[Edit],
) -> str:
    """`levels` has the headings that the file marks. Those known by their look get one "#"."""
    edits = narrowed(source, edits)
    text, moved = apply_edits(source, edits), _mover(edits)
    blocks = [Block(moved(b.start), moved(b.end), b.kind, b.scene) for b in layout.blocks]
    emphasis = [Mark(moved(m.start), moved(m.end), m.kind) for m in marks if m.kind in _SIGNS]
    headings = [(moved(span.start), moved(span.end), level) for span, level in levels]
    paragraphs = []
    for block, parts in stretches(blocks, emphasis):
        plain = text[block.start : block.end]
        if block.kind == "code":
            paragraphs.append(re.sub(r"(?m)^", "    ", plain))
        elif block.kind == "break":
            paragraphs.append("* * *")
        elif block.kind == "heading":
            at = bisect_right(headings, block.start, key=lambda heading: heading[1])
            level = next((n for start, _, n in headings[at : at + 1] if start < block.end), 1)
            paragraphs.append("#" * min(level, 6) + " " + _escaped(" ".join(plain.split())))
        elif plain:
            body = _emphasised([(text[part.start : part.end], kinds) for part, kinds in parts])
            body = _LINE_SYNTAX.sub(r"\g<0>\\", body)
            body = re.sub(r"(?<!\n)\n(?!\n)", "  \n", body)
            paragraphs.append(re.sub(r"(?m)^", "> ", body) if block.kind == "quote" else body)
    return "\n\n".join(paragraphs) + "\n"


def _mover(edits: Sequence[Edit]) -> Callable[[int], int]:
    """From an offset in the source to one in the edited text."""
    ends = [edit.end for edit in edits]
    shifts = list(accumulate((len(e.replacement) - (e.end - e.start) for e in edits), initial=0))

    def moved(offset: int) -> int:
        passed = bisect_right(ends, offset)
        if passed < len(edits) and edits[passed].start < offset:
            return ends[passed] + shifts[passed + 1]
        return offset + shifts[passed]

    return moved


def _emphasised(parts: list[tuple[str, frozenset[str]]]) -> str:
    """The parts with their asterisks, which must nest and hug their words to be read."""
    written: list[str] = []
    opened: list[str] = []
    space = ""
    for text, kinds in parts:
        if not (words := text.strip()):
            space += text
            continue
        while not kinds.issuperset(opened):
            written.append(_SIGNS[opened.pop()])
        opening = sorted(kinds.difference(opened))
        written += [space, text[: text.index(words)], *map(_SIGNS.__getitem__, opening)]
        written.append(_escaped(words))
        opened += opening
        space = text[len(text.rstrip()) :]
    return "".join([*written, *map(_SIGNS.__getitem__, reversed(opened))])


def _escaped(text: str) -> str:
    return _SYNTAX.sub(r"\\\g<0>", text)
