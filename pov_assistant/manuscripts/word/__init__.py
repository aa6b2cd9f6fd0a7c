"""Word files. A rewrite edits the writer's own file, so all that is not an edit survives.

    package -> body (text, and the XML behind each segment of it) -> comments, changes -> package

Text and Markdown are first composed into a new document, and then take the same path.
"""

import io
from collections.abc import Sequence

from docx.document import Document

from pov_assistant.errors import InputError
from pov_assistant.manuscripts.manuscript import Manuscript
from pov_assistant.manuscripts.narrowing import narrowed
from pov_assistant.manuscripts.word.asides import find_asides, flag_asides
from pov_assistant.manuscripts.word.body import WordBody, read_body
from pov_assistant.manuscripts.word.changes import apply_changes
from pov_assistant.manuscripts.word.compose import compose, unwrapped
from pov_assistant.manuscripts.word.marks import find_marks
from pov_assistant.manuscripts.word.notes import note_references, remove_notes, stranded_references
from pov_assistant.manuscripts.word.package import open_document
from pov_assistant.manuscripts.word.styles import Styles
from pov_assistant.records import Edit, Flag, Layout, Span


def read_word(data: bytes, name: str) -> Manuscript:
    document = open_document(data, name)
    styles = Styles(document)
    body = read_body(document, styles)
    asides = find_asides(document, body)
    return Manuscript(
        name=name,
        format="docx",
        text=body.text,
        marks=find_marks(body, styles),
        flags=flag_asides(asides, body.text, person=1),
        data=data,
        second_person_flags=flag_asides(asides, body.text, person=2),
        skips_hidden=True,
        asides=tuple(asides),
    )


def heading_levels(manuscript: Manuscript) -> list[tuple[Span, int]]:
    """Each heading of a Word file with its level, in order."""
    paragraphs = _reopened(manuscript)[1].paragraphs
    return [(Span(p.start, p.end), p.look.level) for p in paragraphs if p.look.kind == "heading"]


def count_notes(manuscript: Manuscript) -> int:
    """How many footnotes and endnotes a Word file has."""
    return len(note_references(_reopened(manuscript)[1]))


def _reopened(manuscript: Manuscript) -> tuple[Document, WordBody]:
    document = open_document(manuscript.data, manuscript.name)
    return document, read_body(document, Styles(document), skip_hidden=manuscript.skips_hidden)


def write_word(
    manuscript: Manuscript,
    layout: Layout,
    edits: Sequence[Edit],
    flags: Sequence[Flag],
    *,
    tracked: bool,
    italics: Sequence[Span] = (),
) -> bytes:
    whole, edits = edits, narrowed(manuscript.text, edits)
    if manuscript.format == "docx":
        document, body = _reopened(manuscript)
        if body.text != manuscript.text:
            raise InputError(
                f"{manuscript.name} does not hold the text that was rewritten: "
                "export as text, or open the file and rewrite it again."
            )
    else:
        document, body = compose(manuscript.text, layout)
        edits = [unwrapped(edit) for edit in edits]
    stranded = stranded_references(body, whole)
    apply_changes(document, body, edits, flags, stranded, italics, tracked=tracked)
    if not tracked:
        remove_notes(document, stranded)
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()
