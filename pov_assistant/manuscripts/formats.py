"""Tells which kind of file this is, by its first bytes and its name."""

from pathlib import PurePath
from typing import Literal

from pov_assistant.errors import InputError

Format = Literal["text", "markdown", "docx"]
SUFFIXES: dict[Format, str] = {"text": ".txt", "markdown": ".md", "docx": ".docx"}
ConvertedFormat = Literal["odt", "rtf", "epub", "html"]
"""A format that is read by converting it to Word, and is never written."""
CONVERTED: dict[ConvertedFormat, str] = {
    "odt": "an OpenDocument file (.odt)",
    "rtf": "a Rich Text file (.rtf)",
    "epub": "an e-book (.epub)",
    "html": "a web page (.html)",
}

_CONVERTED_SUFFIXES: dict[str, ConvertedFormat] = {
    **{f".{format}": format for format in CONVERTED},
    ".htm": "html",
    ".xhtml": "html",
}
_FORMATS: dict[str, Format] = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".mdown": "markdown",
    ".mkd": "markdown",
    ".docx": "docx",
}
_OTHER_KINDS = {
    ".acsm": "a ticket for an e-book with DRM (.acsm)",
    **{
        suffix: f"a Kindle book ({suffix}), often locked with DRM"
        for suffix in (".azw", ".azw3", ".kfx", ".mobi")
    },
    ".doc": "an old Word file (.doc)",
    ".docm": "a Word file with macros (.docm)",
    ".dotx": "a Word template (.dotx)",
    ".fodt": "an OpenDocument file (.fodt)",
    ".gdoc": "a link to a Google Doc (.gdoc)",
    ".pages": "a Pages file (.pages)",
    ".pdf": "a PDF (.pdf)",
    ".rtfd": "a Rich Text folder (.rtfd)",
    ".scriv": "a Scrivener project (.scriv)",
    ".scrivx": "a Scrivener project (.scrivx)",
    ".wpd": "a WordPerfect file (.wpd)",
}
_ZIP = b"PK\x03\x04"
# Word's older container, which also holds any .docx that has a password.
_COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_SIGNATURES = {_COMPOUND: ".doc", b"%PDF-": ".pdf", b"\xffWPC": ".wpd"}
# OpenDocument and EPUB name their type in the first file of their archive, uncompressed.
_ARCHIVE_TYPES: dict[bytes, ConvertedFormat] = {
    b"mimetypeapplication/vnd.oasis.opendocument.text": "odt",
    b"mimetypeapplication/epub+zip": "epub",
}


def format_of(data: bytes, name: str) -> Format | ConvertedFormat:
    """The format in which to read a file. Its content counts for more than its name."""
    if data.startswith(_COMPOUND) and "EncryptedPackage".encode("utf-16-le") in data:
        raise InputError(
            f"{name} is protected by a password: "
            "open it in Word, remove the password and save it as .docx."
        )
    for signature, suffix in _SIGNATURES.items():
        if data.startswith(signature):
            raise unsupported(name, _OTHER_KINDS[suffix])
    if data.startswith(_ZIP):
        for media_type, format in _ARCHIVE_TYPES.items():
            if media_type in data[:200]:
                return format
        # An e-book that was zipped by hand may have its type anywhere.
        is_book = b"META-INF/container.xml" in data
        return "epub" if is_book and b"[Content_Types].xml" not in data else "docx"
    if data.startswith(b"{\\rtf"):
        return "rtf"
    check_name(name)
    return _CONVERTED_SUFFIXES.get(_suffix(name)) or _FORMATS.get(_suffix(name), "text")


def format_for(name: str) -> Format:
    """The format in which to write a file of this name."""
    converted = _CONVERTED_SUFFIXES.get(_suffix(name))
    if kind := CONVERTED[converted] if converted else _OTHER_KINDS.get(_suffix(name)):
        raise InputError(f"{name} would be {kind}: name the output .docx, .md or .txt.")
    return _FORMATS.get(_suffix(name), "text")


def check_name(name: str) -> None:
    """Raise `InputError` if the name is that of a kind of file that cannot be read."""
    if kind := _OTHER_KINDS.get(_suffix(name)):
        raise unsupported(name, kind)


def unsupported(name: str, kind: str) -> InputError:
    way_out = "open it and save it as .docx"
    if "Scrivener" in kind:
        way_out = "in Scrivener, choose File > Compile and compile it for .docx"
    elif "DRM" in kind:
        way_out = "use your own .docx of the book, or an .epub without DRM"
    return InputError(f"{name} is {kind}, which cannot be read: {way_out}.")


def _suffix(name: str) -> str:
    return PurePath(name).suffix.lower()
