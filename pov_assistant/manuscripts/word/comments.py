"""Flags as Word comments."""

from collections.abc import Sequence

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn

from pov_assistant.manuscripts.word.elements import ID, Element, make, make_content
from pov_assistant.manuscripts.word.package import related_xml
from pov_assistant.manuscripts.word.runs import Annotations, Segments
from pov_assistant.records import Flag


def add_comments(
    document: Document, segments: Segments, flags: Sequence[Flag], notes: Annotations
) -> list[Element]:
    """Add a comment for each flag, and return the elements that now anchor them in the body.

    python-docx's `add_comment` reads every earlier comment each time, which a novel would feel.
    """
    if not flags:
        return []
    document.comments  # noqa: B018 - makes the part if there is none
    root = related_xml(document, RELATIONSHIP_TYPE.COMMENTS)[0]
    anchors = []
    for flag in flags:
        words = make("r", *make_content(flag.reason))
        comment = notes.make("comment", make("p", make("r", make("annotationRef")), words))
        comment.set(qn("w:initials"), "POV")
        root.append(comment)
        number = comment.get(ID)
        start, end = make("commentRangeStart", id=number), make("commentRangeEnd", id=number)
        runs = [p.element.getparent() for p in segments.within(flag) if not p.is_break]
        if runs:
            runs[0].addprevious(start)
            runs[-1].addnext(end)
        else:
            segments.put_at(flag.start, start)
            start.addnext(end)
        reference = make("r", make("commentReference", id=number))
        end.addnext(reference)
        anchors += [start, end, reference]
    return anchors
