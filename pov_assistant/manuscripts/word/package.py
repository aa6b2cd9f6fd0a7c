"""Open a Word file, or say what it is instead."""

import io
import re
import zipfile

import docx
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.part import Part, XmlPart
from docx.oxml import parse_xml

from pov_assistant import limits
from pov_assistant.errors import InputError
from pov_assistant.manuscripts.archives import open_archive, refusing
from pov_assistant.manuscripts.formats import check_name, unsupported
from pov_assistant.manuscripts.word.elements import Element

_TYPES = "[Content_Types].xml"
_OTHER_TYPES = {
    b"macroEnabled.main": "an Office file with macros",
    b"wordprocessingml.template.main": "a Word template",
    b"spreadsheetml.sheet.main": "an Excel workbook",
    b"presentationml.presentation.main": "a PowerPoint presentation",
}
_STRICT = b"purl.oclc.org/ooxml"
_MARKUP = (".xml", ".rels")
_TEXT = re.compile(rb"<w:t(?: [^<>]*)?>([^<]*)")


def open_document(data: bytes, name: str) -> Document:
    with refusing(_damaged(name)):
        with open_archive(data, name, _MARKUP) as archive:
            _check_length(archive)
            _check_kind(archive, name)
        document = docx.Document(io.BytesIO(data))
        if document.element.body is None:
            raise _damaged(name)
        # python-docx leaves these unparsed, so their damage would show only later.
        for relationship in (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES):
            related_xml(document, relationship)
    return document


def related_xml(document: Document, relationship: str) -> list[Element]:
    """The root of each part of one kind, without making one as python-docx would."""
    links = [link for link in document.part.rels.values() if not link.is_external]
    parts = [link.target_part for link in links if link.reltype == relationship]
    return [_root(part) for part in dict.fromkeys(parts)]


def _damaged(name: str) -> InputError:
    return InputError(
        f"{name} is damaged or is not a Word file: open it in Word and save it again as .docx."
    )


def _root(part: Part) -> Element:
    return part.element if isinstance(part, XmlPart) else parse_xml(part.blob)


def _check_length(archive: zipfile.ZipFile) -> None:
    for file in archive.namelist():
        if file.lower().endswith(_MARKUP):
            texts = _TEXT.findall(archive.read(file).replace(b"</w:p>", b"<w:t> "))
            limits.check_size(b"".join(texts).decode(errors="replace"))


def _check_kind(archive: zipfile.ZipFile, name: str) -> None:
    files = archive.namelist()
    if _TYPES not in files:
        if any(file.endswith((".iwa", "Index.zip")) for file in files):
            raise unsupported(name, "a Pages file (.pages)")
        check_name(name)
        raise InputError(
            f"{name} is a zip archive with no Word document in it: "
            "unpack it, or save the manuscript as .docx."
        )
    types = archive.read(_TYPES)
    if b"wordprocessingml.document.main" not in types:
        for media_type, kind in _OTHER_TYPES.items():
            if media_type in types:
                raise unsupported(name, kind)
    if _STRICT in archive.read("_rels/.rels"):
        raise InputError(
            f'{name} is a "Strict Open XML" file: in Word, save it as "Word Document (.docx)".'
        )
