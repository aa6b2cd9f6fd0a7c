"""A Word document's formatting, as marks on its text."""

from collections import Counter
from collections.abc import Iterator

from pov_assistant.manuscripts.word.body import BodyParagraph, WordBody
from pov_assistant.manuscripts.word.styles import Styles
from pov_assistant.records import Mark
from pov_assistant.records.layout import MarkKind

_BLOCK_KINDS: dict[str | None, MarkKind] = {"heading": "heading", "quote": "quote", "code": "code"}
_QUOTE_INDENT = 500
"""About a third of an inch, in twentieths of a point."""


def find_marks(body: WordBody, styles: Styles) -> tuple[Mark, ...]:
    indents: Counter[int] = Counter()
    for paragraph in body.paragraphs:
        indents[paragraph.look.indent] += 1 if paragraph.end > paragraph.start else 0
    usual = max(indents, key=lambda indent: (indents[indent], -indent), default=0)
    marks: list[Mark] = []
    for paragraph in body.paragraphs:
        look = paragraph.look
        # Many writers set off a letter or a quotation with the indent button, and no style.
        set_off = look.indent - usual >= _QUOTE_INDENT and not (look.listed or look.hanging)
        if kind := _BLOCK_KINDS.get(look.kind, "quote" if set_off else None):
            marks += _trimmed(body.text, paragraph.start, paragraph.end, kind)
        marks += _inline_marks(body.text, paragraph, styles)
    return tuple(sorted(marks, key=lambda mark: mark.start))


def _inline_marks(text: str, paragraph: BodyParagraph, styles: Styles) -> Iterator[Mark]:
    """One mark for each unbroken stretch, however many runs Word has cut it into."""
    starts: dict[MarkKind, int] = {}
    end = paragraph.start
    for segment in paragraph.segments:
        # Nobody can see whether a space is italic.
        if not text[segment.start : segment.end].strip():
            continue
        look = styles.of_run(segment.element.getparent(), paragraph.look)
        kinds: dict[MarkKind, bool] = {
            "italic": look.italic,
            "bold": look.bold,
            "code": look.kind == "code",
        }
        for kind, is_set in kinds.items():
            if is_set:
                starts.setdefault(kind, segment.start)
            elif kind in starts:
                yield from _trimmed(text, starts.pop(kind), end, kind)
        end = segment.end
    for kind, start in starts.items():
        yield from _trimmed(text, start, end, kind)


def _trimmed(text: str, start: int, end: int, kind: MarkKind) -> Iterator[Mark]:
    stretch = text[start:end]
    if stretch.strip():
        yield Mark(end - len(stretch.lstrip()), start + len(stretch.rstrip()), kind)
