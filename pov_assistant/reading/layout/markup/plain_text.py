"""Works out the words that a reader sees in each paragraph, once its markup is known."""

import re
from collections.abc import Iterator, Sequence
from unicodedata import normalize

from pov_assistant.reading.layout.markup.escapes import character_of
from pov_assistant.reading.layout.paragraph import Paragraph
from pov_assistant.records import Mark, Quoted

_UNEVEN = re.compile(
    r"[\s\ufeff\u200b\u2060]{2,}|[^\S ]|[\ufeff\u200b\u2060\xad]|(?P<accented>\w[\u0300-\u036f]+)"
)


def by_paragraph(paragraphs: list[Paragraph], marks: Sequence[Mark]) -> list[list[Mark]]:
    """For each paragraph, the parts of the marks that lie in it. The marks are sorted."""
    parts: list[list[Mark]] = [[] for _ in paragraphs]
    first = 0
    for mark in marks:
        while first < len(paragraphs) and paragraphs[first].end <= mark.start:
            first += 1
        at = first
        while at < len(paragraphs) and paragraphs[at].start < mark.end:
            start, end = max(mark.start, paragraphs[at].start), min(mark.end, paragraphs[at].end)
            if start < end:
                parts[at].append(Mark(start, end, mark.kind))
            at += 1
    return parts


def set_plain_texts(text: str, paragraphs: list[Paragraph], marks: Sequence[Mark]) -> None:
    """Gives each paragraph its plain text and emphasis. The marks are sorted."""
    emphasis = by_paragraph(paragraphs, [m for m in marks if m.kind in ("italic", "bold")])
    hidden = by_paragraph(paragraphs, [m for m in marks if m.kind in ("markup", "escape")])
    for paragraph, own, syntax in zip(paragraphs, emphasis, hidden, strict=True):
        paragraph.emphasis = own
        paragraph.quoted.sort(key=lambda span: span.start)
        paragraph.set_plain(_evened(_visible(text, paragraph, syntax)))


def _visible(text: str, paragraph: Paragraph, markup: list[Mark]) -> Iterator[tuple[int, str]]:
    at = paragraph.start
    spans: list[Mark | Quoted] = [*markup, *paragraph.quoted]
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        yield at, text[at : span.start]
        if isinstance(span, Quoted) and span.start >= at:
            yield span.start, "x"
        elif span.kind == "escape" and span.start >= at:
            paragraph.code_ends[span.start] = span.end
            yield span.start, character_of(text[span.start : span.end])
        at = max(at, span.end)
    yield at, text[at : paragraph.end]


def _evened(pieces: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The pieces, none empty, with one space for each run of them and one letter for "e" + "¨"."""
    after_space = True
    for start, piece in pieces:
        at, parts = 0, []
        for found in _UNEVEN.finditer(piece):
            parts.append((start + at, piece[at : found.start()]))
            if found["accented"]:
                parts.append((start + found.start(), normalize("NFC", found[0])[0]))
            elif any(character.isspace() for character in found[0]):
                parts.append((start + found.start(), " "))
            at = found.end()
        for offset, part in [*parts, (start + at, piece[at:])]:
            if after_space and part.startswith(" "):
                offset, part = offset + 1, part[1:]
            if part:
                after_space = part.endswith(" ")
                yield offset, part
