"""Deletes the footnotes and endnotes of a deleted sentence along with it."""

import re
from collections.abc import Sequence

from docx.document import Document
from docx.opc.oxml import serialize_part_xml
from docx.oxml import parse_xml

from pov_assistant.manuscripts.word.asides import NOTES
from pov_assistant.manuscripts.word.body import WordBody
from pov_assistant.manuscripts.word.elements import ID, Element
from pov_assistant.records import Edit
from pov_assistant.records.spans import overlapping

_ENDS_SENTENCE = re.compile(r"[.!?…]\W*$")


def note_references(body: WordBody) -> list[tuple[int, Element]]:
    """Each footnote's or endnote's number, with its offset."""
    found = ((segment.start, segment.element) for segment in body.objects)
    return [(at, e) for at, e in found if e.tag in NOTES and NOTES[e.tag][0] != "comment"]


def stranded_references(body: WordBody, edits: Sequence[Edit]) -> list[Element]:
    """Those that stand in a deleted sentence or at its end."""
    sentences = [
        edit
        for edit in edits
        if not edit.replacement and _ENDS_SENTENCE.search(body.text[edit.start : edit.end][-20:])
    ]
    return [element for at, element in note_references(body) if overlapping(sentences, at - 1, at)]


def remove_notes(document: Document, references: Sequence[Element]) -> None:
    """Take their notes out of the file, where the text would otherwise stay unseen."""
    for link in document.part.rels.values():
        ids = {each.get(ID) for each in references if NOTES[each.tag][1] == link.reltype}
        if ids:
            root = parse_xml(link.target_part.blob)
            root[:] = [note for note in root if note.get(ID) not in ids]
            # python-docx keeps the parts that it does not know as bytes, and has no setter.
            link.target_part._blob = serialize_part_xml(root)
