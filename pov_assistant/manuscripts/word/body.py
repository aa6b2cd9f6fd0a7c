"""The text of a Word document, and the element behind each segment of it.

A stored rewrite is exported by reading its file again, so the text that a given file yields
must never change.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from docx.document import Document
from docx.oxml.ns import qn

from pov_assistant.manuscripts.word.elements import (
    DELETED,
    INSERTED,
    PARAGRAPH,
    PARAGRAPH_FORMAT,
    RUN,
    RUN_FORMAT,
    TEXT,
    Element,
)
from pov_assistant.manuscripts.word.styles import Look, Styles

PARAGRAPH_BREAK = "\n\n"
_CHARACTERS = {
    qn("w:tab"): "\t",
    qn("w:ptab"): "\t",
    qn("w:br"): "\n",
    qn("w:cr"): "\n",
    qn("w:noBreakHyphen"): "\N{NON-BREAKING HYPHEN}",
    qn("w:softHyphen"): "",
    # Mostly an ornament, at a code point that means something only in its own font.
    qn("w:sym"): "\N{BLACK DIAMOND}",
}
_FIELD = qn("w:fldChar")
_EMOJI = f"{{*}}Fallback/{TEXT}"
_WRAPPERS = {*INSERTED, *map(qn, ["w:sdt", "w:sdtContent", "w:customXml"])}
_AROUND_PARAGRAPHS = {*_WRAPPERS, *map(qn, ["w:tbl", "w:tr", "w:tc"])}
_AROUND_RUNS = {
    *_WRAPPERS,
    *map(qn, ["w:hyperlink", "w:smartTag", "w:fldSimple", "w:dir", "w:bdo"]),
}
_SILENT = {RUN_FORMAT, *map(qn, ["w:lastRenderedPageBreak", "w:instrText"])}


@dataclass(frozen=True, slots=True)
class Segment:
    """A stretch of the text. Its element is a child of a run or, for a break, a paragraph."""

    start: int
    end: int
    element: Element

    @property
    def is_break(self) -> bool:
        return self.element.tag == PARAGRAPH


@dataclass(frozen=True, slots=True)
class BodyParagraph:
    start: int
    end: int
    look: Look
    segments: list[Segment]


@dataclass
class WordBody:
    text: str = ""
    segments: list[Segment] = field(default_factory=list)
    """In order. Each paragraph ends in a break, which is empty where it joins the next."""
    paragraphs: list[BodyParagraph] = field(default_factory=list)
    objects: list[Segment] = field(default_factory=list)
    """Empty segments for what stands in the text without being text: a note's number, a picture."""
    hidden: list[Segment] = field(default_factory=list)
    """Empty segments for text that Word does not show."""


def read_body(document: Document, styles: Styles, *, skip_hidden: bool = True) -> WordBody:
    body, texts, at = WordBody(), [], 0
    fields: list[bool] = []
    for paragraph in _within(document.element.body, PARAGRAPH, _AROUND_PARAGRAPHS):
        look, start, segments = styles.of_paragraph(paragraph), at, []
        for element, text in _contents(paragraph, fields):
            # Word writes the table of contents itself, and its lines would pass for headings.
            if look.kind == "contents":
                continue
            if text is None:
                body.objects.append(Segment(at, at, element))
            elif skip_hidden and styles.of_run(element.getparent(), look).hidden:
                body.hidden.append(Segment(at, at, element))
            else:
                segments.append(Segment(at, at + len(text), element))
                texts.append(text)
                at += len(text)
        if look.kind != "contents":
            body.paragraphs.append(BodyParagraph(start, at, look, segments))
            texts.append("" if look.drop_cap or _is_joined(paragraph) else PARAGRAPH_BREAK)
            body.segments += [*segments, Segment(at, at + len(texts[-1]), paragraph)]
            at += len(texts[-1])
    if body.segments:
        last = body.segments.pop()
        body.segments.append(Segment(last.start, last.start, last.element))
    body.text = "".join(texts[:-1])
    return body


def _within(parent: Element, tag: str, wrappers: set[str]) -> Iterator[Element]:
    for child in parent:
        if child.tag == tag:
            yield child
        elif child.tag in wrappers:
            yield from _within(child, tag, wrappers)


def _contents(paragraph: Element, fields: list[bool]) -> Iterator[tuple[Element, str | None]]:
    """Each visible child of a run, with its text if it has any.

    `fields` holds, for each field that is open, whether its result has begun.
    """
    for run in _within(paragraph, RUN, _AROUND_RUNS):
        for child in run:
            tag = child.tag
            if tag == _FIELD:
                _follow_field(child.get(qn("w:fldCharType")), fields)
            elif tag in _SILENT or (fields and not fields[-1]):
                continue
            elif tag == TEXT:
                # Word shows a line end inside `w:t` as a space.
                yield child, (child.text or "").replace("\n", " ").replace("\r", " ")
            elif (emoji := child.find(_EMOJI)) is not None:
                yield child, emoji.text
            else:
                yield child, _CHARACTERS.get(tag)


def _follow_field(step: str | None, fields: list[bool]) -> None:
    if step == "begin":
        fields.append(False)
    elif step == "separate" and fields:
        # A field inside another's instruction shows nothing.
        fields[-1] = len(fields) == 1 or fields[-2]
    elif step == "end" and fields:
        fields.pop()


def _is_joined(paragraph: Element) -> bool:
    """Whether an earlier tracked change has deleted the end of this paragraph."""
    mark = paragraph.find(f"{PARAGRAPH_FORMAT}/{RUN_FORMAT}")
    if mark is None or not any(child.tag in DELETED for child in mark):
        return False
    return following_paragraph(paragraph) is not None


def following_paragraph(paragraph: Element) -> Element | None:
    """The paragraph that this one can be joined to: not one across the edge of a table cell."""
    following = next(paragraph.itersiblings(PARAGRAPH, *_AROUND_PARAGRAPHS), None)
    return following if following is not None and following.tag == PARAGRAPH else None
