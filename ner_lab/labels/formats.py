"""Reads a label file of any format, told by its content, and writes one in a format by name."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import Literal

from ner_lab.labels.brat import is_brat, read_brat
from ner_lab.labels.column_writing import Scheme, write_columns
from ner_lab.labels.columns import read_columns
from ner_lab.labels.json_lines import read_records
from ner_lab.labels.json_records import find_records, is_json
from ner_lab.labels.json_writing import (
    Dialect,
    write_json_lines,
    write_label_studio,
    write_spacy_pairs,
)
from ner_lab.labels.passages import MOST_CHARACTERS, LabelFile, LineError
from pov_assistant.runtime import InputError

LabelFormat = Dialect | Scheme | Literal["label-studio", "spacy-json", "spacy"]

SUFFIXES: dict[LabelFormat, str] = {
    "prodigy": ".jsonl",
    "doccano": ".jsonl",
    "label-studio": ".json",
    "spacy-json": ".json",
    "spacy": ".spacy",
    "bio": ".conll",
    "bioes": ".conll",
    "io": ".conll",
}
"""Every format that can be written, with the ending of its files."""

_LINE_END = re.compile(r"\r\r?\n|\r")
_ZLIB = b"x\x9c"


def open_labels(path: str | os.PathLike[str]) -> LabelFile:
    """Reads a label file from disk. For brat give the `.ann`, which has its `.txt` beside it."""
    files = {}
    for each in files_for(str(Path(path).expanduser())):
        try:
            with Path(each).open("rb") as stream:
                files[each] = stream.read(4 * MOST_CHARACTERS + 1)
        except OSError as error:
            raise InputError(f"Cannot read {each} ({error.strerror}): check its name.") from error
    return load_labels(files)


def files_for(path: str) -> list[str]:
    """The path and, if it is brat's `.ann`, that of the `.txt` beside it."""
    endings = (".txt", ".TXT") if _suffix(path) == ".ann" else ()
    beside = (path.rpartition(".")[0] + ending for ending in endings)
    return [path, *[each for each in beside if Path(each).is_file()][:1]]


def load_labels(files: Mapping[str, bytes]) -> LabelFile:
    """Reads the bytes of one or more files, by name, as one. An `.ann` needs its `.txt` too."""
    if sum(map(len, files.values())) > 4 * MOST_CHARACTERS:
        raise _too_long(" and ".join(list(files)[:2]))
    texts = {_stem(name): name for name in files if _suffix(name) == ".txt"}
    beside = {name: texts.get(_stem(name)) for name in files if _suffix(name) == ".ann"}
    found, used = [], set(beside.values())
    for name, data in files.items():
        if name in beside:
            if (text := beside[name]) is None:
                raise _no_text(name)
            with _in_file(name):
                annotations = _plain(_decoded(data, name), name)
                found.append(read_brat(annotations, _decoded(files[text], text)))
        elif data.startswith(_ZLIB) or _suffix(name) == ".spacy":
            from ner_lab.labels.doc_bin import doc_records

            with _in_file(name, "Document"):
                found.append(read_records(doc_records(data, name)))
        elif name not in used:
            found.append(read_labels(_decoded(data, name), name))
    joined = LabelFile(
        tuple(passage for file in found for passage in file.passages),
        {name: text for file in found for name, text in file.types.items()},
        sum(file.skipped for file in found),
        tuple(note for file in found for note in file.notes),
        {spelling: row for file in found for spelling, row in file.merges.items()},
    )
    return _checked(joined, next(iter(files), "The file"))


def read_labels(text: str, name: str) -> LabelFile:
    """Reads JSON or columns, or raises an `InputError` that gives the line and the cause."""
    text = _plain(text, name)
    with _in_file(name):
        if is_json(text):
            return _checked(read_records(find_records(text)), name)
        if is_brat(text):
            raise _no_text(name)
        return _checked(read_columns(text), name)


def write_labels(file: LabelFile, format: LabelFormat) -> bytes:
    """The content of a file, which is empty if the format has nothing to hold."""
    match format:
        case "prodigy" | "doccano":
            return write_json_lines(file.passages, file.types, format, file.merges).encode()
        case "bio" | "bioes" | "io":
            return write_columns(file.passages, format).encode()
        case "label-studio":
            return write_label_studio(file).encode()
        case "spacy-json":
            return write_spacy_pairs(file.passages).encode()
        case "spacy":
            from ner_lab.labels.doc_bin import write_doc_bin

            return write_doc_bin(file)
    raise InputError(f"There is no format {format!r}: give one of {', '.join(SUFFIXES)}.")


def _decoded(data: bytes, name: str) -> str:
    from bs4 import UnicodeDammit  # The command's --help imports this module.

    if not data:
        return ""
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup
    if text is None or "\0" in text or decoded.contains_replacement_characters:
        raise InputError(
            f"{name} holds bytes that are not text: save the labels as UTF-8 text, "
            "or a spreadsheet as CSV."
        )
    return text


def _plain(text: str, name: str) -> str:
    if len(text) > MOST_CHARACTERS:
        raise _too_long(name)
    # Files that were joined have a byte-order mark at the start of each.
    return _LINE_END.sub("\n", text).replace("\n\ufeff", "\n").removeprefix("\ufeff")


@contextmanager
def _in_file(name: str, unit: str = "Line") -> Iterator[None]:
    try:
        yield
    except LineError as error:
        raise InputError(f"{unit} {error.line:,} of {name} {error.cause}.") from None


def _checked(file: LabelFile, name: str) -> LabelFile:
    if not file.passages:
        why = ", only texts that were ignored, rejected or never annotated" * bool(file.skipped)
        raise InputError(f"{name} has no labelled text{why}: give a file with labels in it.")
    return file


def _suffix(name: str) -> str:
    return PurePath(name).suffix.lower()


def _stem(name: str) -> str:
    return name.rpartition(".")[0].casefold()


def _too_long(name: str) -> InputError:
    return InputError(f"{name} has more than {MOST_CHARACTERS:,} characters: split it.")


def _no_text(name: str) -> InputError:
    return InputError(
        f"{name} holds brat's offsets without their text: give the .ann file together with the "
        ".txt file of the same name."
    )
