"""Split and join paragraphs, for a rewording that adds or removes a paragraph break.

In Word a paragraph's format belongs to the mark at its end. So the mark that a split adds ends
the first half, and a join keeps the format of the second paragraph.
"""

from docx.oxml.ns import qn

from pov_assistant.manuscripts.word.body import following_paragraph
from pov_assistant.manuscripts.word.elements import (
    DELETED,
    INSERTED,
    PARAGRAPH_FORMAT,
    RUN_FORMAT,
    Element,
    make,
)
from pov_assistant.manuscripts.word.runs import Annotations

_SECTION = qn("w:sectPr")


def split_paragraphs(breaks: list[Element], notes: Annotations, *, tracked: bool) -> None:
    """Each break is an empty `w:p` inside a paragraph, and takes what stands before it."""
    places = set(breaks)
    for paragraph in {place.getparent(): None for place in breaks}:
        format = paragraph.find(PARAGRAPH_FORMAT)
        before: list[Element] = []
        for child in list(paragraph):
            if child in places:
                paragraph.addprevious(child)
                child.extend([_format_of_first_half(format, notes), *before])
                if tracked:
                    _mark_of(child).insert(0, notes.make("ins"))
                before = []
            elif child is not format:
                before.append(child)


def join_paragraphs(paragraphs: list[Element], notes: Annotations, *, tracked: bool) -> None:
    """Join each to the next, unless it ends a table cell or a section."""
    for paragraph in reversed(paragraphs):
        following = following_paragraph(paragraph)
        if following is None or paragraph.find(f"{PARAGRAPH_FORMAT}/{_SECTION}") is not None:
            continue
        if not tracked:
            at = 0 if following.find(PARAGRAPH_FORMAT) is None else 1
            following[at:at] = [child for child in paragraph if child.tag != PARAGRAPH_FORMAT]
            paragraph.getparent().remove(paragraph)
            continue
        mark = _mark_of(paragraph)
        if not any(child.tag in DELETED for child in mark):
            mark.insert(len(mark.findall(qn("w:ins"))), notes.make("del"))


def _format_of_first_half(format: Element | None, notes: Annotations) -> Element:
    if format is None:
        return make("pPr")
    twin = notes.copy(format)
    for child in list(twin.iter(_SECTION, *INSERTED, *DELETED)):
        child.getparent().remove(child)
    return twin


def _mark_of(paragraph: Element) -> Element:
    """The format of the paragraph's mark, which is where Word tracks it."""
    format = paragraph.get_or_add_pPr()
    if format.find(RUN_FORMAT) is None:
        format.insert_element_before(make("rPr"), "w:sectPr", "w:pPrChange")
    return format.find(RUN_FORMAT)
