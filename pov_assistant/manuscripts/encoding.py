"""Turns the bytes of a text file into text."""

import codecs

import ftfy
import webencodings
from bs4 import UnicodeDammit

from pov_assistant import limits
from pov_assistant.errors import InputError

_WIDE_STARTS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_BARE_STARTS = (b"", codecs.BOM_UTF8, *_WIDE_STARTS)
# ftfy's Windows-1252, which has a character for every byte.
_WINDOWS = "sloppy-windows-1252"


def decode_text(data: bytes, name: str, declared: str | None = None) -> str:
    """The text of a UTF-8, UTF-16 or Windows-1252 file, with its line ends as they are.

    `declared` is the encoding that a web page names.
    """
    if data in _BARE_STARTS:
        return ""
    if b"\0" in data and not data.startswith(_WIDE_STARTS):
        raise _not_text(name)
    if len(data) > 4 * limits.MOST_CHARACTERS:
        raise limits.too_long(f"{limits.MOST_CHARACTERS:,} characters")
    decoded = UnicodeDammit(data, user_encodings=["utf-8", _web_name(declared), _WINDOWS])
    text = decoded.unicode_markup
    if text is None or "\0" in text:
        raise _not_text(name)
    # One bad byte makes a whole UTF-8 file read as Windows-1252; ftfy puts the rest of it right.
    return ftfy.fix_encoding(text) if decoded.original_encoding == _WINDOWS else text


def _web_name(declared: str | None) -> str:
    """The encoding that a browser takes a name to mean, for which Latin-1 is Windows-1252."""
    encoding = webencodings.lookup(declared or "")
    return _WINDOWS if not encoding or encoding.name == "windows-1252" else encoding.codec_info.name


def _not_text(name: str) -> InputError:
    return InputError(
        f"{name} holds bytes that are not text, so it is damaged or another kind of file: "
        "save the story as UTF-8 text or as .docx."
    )
