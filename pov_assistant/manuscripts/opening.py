"""From a file's bytes to a manuscript."""

import codecs

from bs4 import UnicodeDammit

from pov_assistant import limits
from pov_assistant.errors import InputError
from pov_assistant.manuscripts.formats import format_of
from pov_assistant.manuscripts.manuscript import Manuscript
from pov_assistant.manuscripts.word import read_word

_WIDE_STARTS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_BARE_STARTS = (b"", codecs.BOM_UTF8, *_WIDE_STARTS)


def read_manuscript(data: bytes, name: str) -> Manuscript:
    """Read a text, Markdown or Word file, or raise `InputError`. No file is opened by `name`."""
    if not data:
        raise _empty(name)
    format = format_of(data, name)
    if len(data) > limits.LARGEST_FILE:
        raise InputError(
            f"{name} is larger than {limits.LARGEST_FILE // 10**6} MB: "
            "split it, or save a copy without its pictures."
        )
    if format == "docx":
        manuscript = read_word(data, name)
    else:
        manuscript = Manuscript(name, format, decode_text(data, name), None, (), data)
    limits.check_size(manuscript.text)
    if not manuscript.text.strip():
        raise _empty(name)
    return manuscript


def decode_text(data: bytes, name: str) -> str:
    """The text of a UTF-8, UTF-16 or Windows-1252 file, with its line ends as they are."""
    if data in _BARE_STARTS:
        return ""
    if b"\0" in data and not data.startswith(_WIDE_STARTS):
        raise _not_text(name)
    if len(data) > 4 * limits.MOST_CHARACTERS:
        raise limits.too_long(f"{limits.MOST_CHARACTERS:,} characters")
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup
    if text is None or "\0" in text or decoded.contains_replacement_characters:
        raise _not_text(name)
    return text


def _empty(name: str) -> InputError:
    return InputError(f"There is no text in {name}: give a story to work on.")


def _not_text(name: str) -> InputError:
    return InputError(
        f"{name} holds bytes that are not text, so it is damaged or another kind of file: "
        "save the story as UTF-8 text or as .docx."
    )
