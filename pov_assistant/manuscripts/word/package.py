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
_ENCRYPTED = 0b1
_TEXT = re.compile(rb"<w:t(?: [^<>]*)?>([^<]*)")


def open_document(data: bytes, name: str) -> Document:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_size(archive, name)
            _check_kind(archive, name)
        document = docx.Document(io.BytesIO(data))
        if document.element.body is None:
            raise _damaged(name)
        # python-docx leaves these unparsed, so their damage would show only later.
        for relationship in (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES):
            related_xml(document, relationship)
    except (InputError, MemoryError):
        raise
    except Exception as error:
        # zipfile, zlib, lxml and python-docx each have errors of their own for a broken file.
        raise _damaged(name) from error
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


def _check_size(archive: zipfile.ZipFile, name: str) -> None:
    """Refuse before parsing, which takes seconds and gigabytes past the limits."""

    def limit(amount: int, most: int, words: str) -> None:
        if amount > most:
            raise InputError(f"{name} holds more than {words}: split it into smaller files.")

    files = archive.infolist()
    limit(len(files), limits.MOST_PARTS, f"{limits.MOST_PARTS:,} pictures and other parts")
    most = limits.LARGEST_UNPACKED
    limit(sum(file.file_size for file in files), most, f"{most // 10**6} MB when unpacked")
    files = [file for file in files if file.filename.lower().endswith((".xml", ".rels"))]
    most = limits.LARGEST_XML
    limit(sum(f.file_size for f in files), most, f"{most // 10**6} MB of text and formatting")
    if any(file.flag_bits & _ENCRYPTED for file in files):
        raise InputError(f"{name} is protected by a password: save it as .docx without one.")
    # This reads in small steps, so a file that understates its size fails here, cheaply.
    if archive.testzip() is not None:
        raise _damaged(name)
    parts = [archive.read(file) for file in files]
    tags = sum(part.count(b"<") for part in parts)
    limit(tags, limits.MOST_TAGS, f"{limits.MOST_TAGS:,} XML tags")
    for part in parts:
        texts = _TEXT.findall(part.replace(b"</w:p>", b"<w:t> "))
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
