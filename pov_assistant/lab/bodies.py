"""Cuts a manuscript or a label file's texts into the paragraphs and pages of a project."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from ner_lab import Span
from ner_lab.labels import LabelledText
from ner_lab.labels.passages import Stretch
from ner_lab.windows import cut_windows
from pov_assistant.lab.records import Outline, OutlineParagraph, Page, Style, TextBody
from pov_assistant.manuscripts import Manuscript
from pov_assistant.reading.layout import lay_out
from pov_assistant.reading.layout.sections import sections_of
from pov_assistant.records import Block, Chapter, Layout

LONGEST_PARAGRAPH = 3000
"""In characters. A paragraph is read and drawn as one, so a longer one is cut between sentences."""
GAP = "\n\n"
_STYLES = ("italic", "bold", "markup")


def manuscript_body(manuscript: Manuscript) -> TextBody:
    layout = lay_out(manuscript.text, manuscript.marks)
    paragraphs = [
        OutlineParagraph(block.start + start, block.start + end, block.kind)
        for block in layout.blocks
        for start, end in pieces(manuscript.text[block.start : block.end])
    ]
    return _body(manuscript.text, paragraphs, layout)


def passages_body(passages: Sequence[LabelledText]) -> tuple[TextBody, list[int]]:
    """One text made of the passages, and where each starts in it."""
    content = GAP.join(passage.text for passage in passages)
    starts = [0, *accumulate(len(passage.text) + len(GAP) for passage in passages)][:-1]
    # What the lab exported as a manuscript gets its chapters and italics back.
    layout = lay_out(content) if passages[0].manuscript else None
    kinds = {block.start: block.kind for block in layout.blocks} if layout else {}
    paragraphs = [
        OutlineParagraph(at + start, at + end, kinds.get(at, "prose") if layout else "example")
        for at, passage in zip(starts, passages, strict=True)
        for start, end in pieces(passage.text, [*passage.rejected, *map(_bounds, passage.spans)])
    ]
    body = _body(content, paragraphs, layout)
    tokenized = all(passage.tokenized for passage in passages)
    return TextBody(content, replace(body.outline, tokenized=tokenized)), starts


def pieces(text: str, whole: Iterable[Stretch] = ()) -> Iterator[Stretch]:
    """Stretches that cover the text, and cut none of those that must stay `whole`."""
    start = 0
    if len(text) > LONGEST_PARAGRAPH:
        inside = {at for first, last in whole for at in range(first + 1, last)}
        # The windows of a very long sentence overlap, so only their starts are used.
        for cut in (window.start for window in cut_windows(text)):
            if cut not in inside and cut - start >= LONGEST_PARAGRAPH // 2:
                yield start, start + len(text[start:cut].rstrip())
                start = cut
    yield start, len(text)


def _bounds(span: Span) -> Stretch:
    return span.start, span.end


def _body(content: str, paragraphs: Sequence[OutlineParagraph], layout: Layout | None) -> TextBody:
    paragraphs = paragraphs or [OutlineParagraph(0, len(content))]
    chapters = layout.chapters if layout else (Chapter(0, len(content), ""),)
    styles = [Style(m.start, m.end, m.kind) for m in layout.marks] if layout else []
    styles = [style for style in styles if style.kind in _STYLES]
    return TextBody(
        content, Outline(tuple(paragraphs), _pages(paragraphs, chapters), tuple(styles))
    )


def _pages(paragraphs: Sequence[OutlineParagraph], chapters: Iterable[Chapter]) -> tuple[Page, ...]:
    """Each page starts with a paragraph."""
    blocks = tuple(Block(start, end, "prose", 0) for start, end, _ in paragraphs)
    sections = iter(sections_of(Layout(blocks, tuple(chapters), (), (), ())))
    section, pages = next(sections), list[Page]()
    for paragraph in paragraphs:
        is_first = not pages
        while paragraph.start >= section.end:
            section, is_first = next(sections), True
        if is_first:
            is_named = section.number is not None and not section.label.startswith("Chapter ")
            pages.append(Page(paragraph.start, f"{section.number}. " * is_named + section.label))
    return tuple(pages)
