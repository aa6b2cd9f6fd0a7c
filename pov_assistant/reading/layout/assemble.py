"""Runs the steps of laying out in their order, and freezes what they found."""

from collections.abc import Iterator, Sequence

from pov_assistant.reading.layout import shapes, words
from pov_assistant.reading.layout.documents.letters import find_letters
from pov_assistant.reading.layout.documents.messages import find_messages
from pov_assistant.reading.layout.markup import inline
from pov_assistant.reading.layout.paragraph import Paragraph
from pov_assistant.reading.layout.quotations.dashes import find_dashed_speech
from pov_assistant.reading.layout.quotations.italics import find_thoughts
from pov_assistant.reading.layout.quotations.speech import find_speech
from pov_assistant.reading.layout.quotations.unmarked import (
    find_cited_phrases,
    find_signs,
    find_unmarked_speech,
)
from pov_assistant.reading.layout.structure import lines
from pov_assistant.reading.layout.structure.author_notes import find_author_notes
from pov_assistant.reading.layout.structure.headings import (
    find_chapters,
    find_numbered_headings,
    find_title_lines,
)
from pov_assistant.reading.layout.structure.title_page import find_title_page
from pov_assistant.records import Block, Flag, Layout, Mark, Passage, Quoted, Span


def lay_out(
    text: str,
    marks: Sequence[Mark] | None = None,
    passages: Sequence[Passage] = (),
    narrated: Sequence[Span] = (),
) -> Layout:
    """Finds the paragraphs and chapters of a text, and what in them is not narration.

    `marks` is a Word file's formatting. Without it, the text is read as Markdown, of which plain
    text is a case. Of the `passages`, one with a narrator is narration even if it reads as the
    author's own words. So is the whole of a note that one of the `narrated` spans touches.
    """
    if marks is None:
        paragraphs, leading = lines.split_markdown(text)
        marks = inline.read_markdown(text, paragraphs, leading)
    else:
        marks = sorted(marks, key=lambda mark: mark.start)
        paragraphs = lines.split_formatted(text)
        inline.read_formatted(text, paragraphs, marks)
    for paragraph in paragraphs:
        if paragraph.kind == "prose" and not paragraph.plain:
            paragraph.kind = "code"  # Markup alone, such as a picture.

    # Each step looks only at what the earlier ones have left as prose. A signature, say, would
    # pass for a title if letters were not found first.
    find_numbered_headings(paragraphs)
    find_title_page(paragraphs)
    flags = find_author_notes(paragraphs, [p for p in passages if p.narrator], narrated)
    flags += find_letters(paragraphs)
    flags += find_messages(paragraphs)
    find_title_lines(paragraphs)
    flags += find_speech(paragraphs)
    flags += find_dashed_speech(paragraphs)
    flags += find_thoughts(paragraphs)
    flags += find_unmarked_speech(paragraphs)
    find_signs(paragraphs)
    find_cited_phrases(paragraphs)
    flags += _first_person_left(paragraphs)

    return Layout(
        blocks=tuple(_blocks(paragraphs)),
        chapters=tuple(find_chapters(paragraphs, len(text))),
        marks=tuple(marks),
        quoted=tuple(_quoted(paragraphs, marks)),
        flags=tuple(sorted(flags, key=lambda flag: flag.start)),
    )


def _blocks(paragraphs: list[Paragraph]) -> Iterator[Block]:
    scene, begun = 0, False
    for paragraph in paragraphs:
        if paragraph.kind in ("heading", "break"):
            scene, begun = scene + begun, False
        elif paragraph.kind != "front":
            begun = True
        yield Block(paragraph.start, paragraph.end, paragraph.kind, scene)


def _quoted(paragraphs: list[Paragraph], marks: Sequence[Mark]) -> Iterator[Quoted]:
    """The quoted spans of the prose, with the markup around them, and merged where they overlap."""
    start_of = {mark.end: mark.start for mark in marks if mark.kind == "markup"}
    end_of = {start: end for end, start in start_of.items()}
    for paragraph in paragraphs:
        if paragraph.kind != "prose":
            continue
        merged: list[Quoted] = []
        for span in sorted(paragraph.quoted, key=lambda span: (span.start, -span.end)):
            start, end = span.start, span.end
            while start > paragraph.start and start_of.get(start, start) < start:
                start = start_of[start]
            while end < paragraph.end and end_of.get(end, end) > end:
                end = end_of[end]
            start, end = max(start, paragraph.start), min(end, paragraph.end)
            if merged and start < merged[-1].end:
                last = merged[-1]
                kind = span.kind if last.kind == "literal" else last.kind
                merged[-1] = Quoted(last.start, max(last.end, end), kind)
            else:
                merged.append(Quoted(start, end, span.kind))
        yield from merged


def _first_person_left(paragraphs: list[Paragraph]) -> Iterator[Flag]:
    """Flags each heading, and each run of block quotes, that keeps a first-person word."""
    quote_flagged = False
    for paragraph in paragraphs:
        quote_flagged = quote_flagged and paragraph.kind == "quote"
        if paragraph.kind == "heading":
            title = shapes.heading_title(paragraph.plain)
            if words.FIRST_PERSON.search(paragraph.plain if title is None else title):
                reason = "This heading is in the first person. Headings are left as they are."
                yield paragraph.flag("First person in a heading", reason, 0.5)
        elif paragraph.kind == "quote" and not quote_flagged:
            quote_flagged = bool(words.FIRST_PERSON.search(paragraph.plain))
            if quote_flagged:
                reason = "This block quote was left in its writer’s own words."
                yield paragraph.flag("A block quote", reason, 0.2)
