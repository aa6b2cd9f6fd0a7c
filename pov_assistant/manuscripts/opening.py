"""Reads a file's bytes as a manuscript."""

from dataclasses import replace

from pov_assistant import limits
from pov_assistant.errors import InputError
from pov_assistant.manuscripts.conversion import convert
from pov_assistant.manuscripts.encoding import decode_text
from pov_assistant.manuscripts.formats import format_of
from pov_assistant.manuscripts.manuscript import Manuscript
from pov_assistant.manuscripts.word import read_word
from pov_assistant.runtime.progress import Progress, silent


def read_manuscript(data: bytes, name: str, progress: Progress = silent) -> Manuscript:
    """Read a file in any of the formats, or raise `InputError`. No file is opened by `name`."""
    if not data:
        raise _empty(name)
    format = format_of(data, name)
    if len(data) > limits.LARGEST_FILE:
        raise InputError(
            f"{name} is larger than {limits.LARGEST_FILE // 10**6} MB: "
            "split it, or save a copy without its pictures."
        )
    match format:
        case "text" | "markdown":
            manuscript = Manuscript(name, format, decode_text(data, name), None, (), data)
        case "docx":
            manuscript = read_word(data, name)
        case _:
            converted = read_word(convert(data, format, name, progress), name)
            manuscript = replace(converted, converted_from=format)
    limits.check_size(manuscript.text)
    if not manuscript.text.strip():
        raise _empty(name)
    return manuscript


def _empty(name: str) -> InputError:
    return InputError(f"There is no text in {name}: give a story to work on.")
