"""Tells the formats apart by what is in them, since people name these files anything."""

import re

from ner_lab.labels.columns import read_columns
from ner_lab.labels.json_lines import read_json_lines
from ner_lab.labels.passages import LabelFile, LineError
from pov_assistant.runtime import InputError

MOST_CHARACTERS = 50_000_000

_LINE_END = re.compile(r"\r\r?\n|\r")
# A row of columns may start with a bracket too, but then a tag follows it and not a key.
_JSON = re.compile(r"""^[ \t\[]*\{\s{0,200}(["'])\w+\1 ?:""", re.MULTILINE)


def read_labels(text: str, name: str) -> LabelFile:
    """The passages of a label file, or an `InputError` that gives the line and the cause."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"{name} has more than {MOST_CHARACTERS:,} characters: split it.")
    # Files that were joined have a byte-order mark at the start of each.
    text = _LINE_END.sub("\n", text).replace("\n\ufeff", "\n").removeprefix("\ufeff")
    try:
        found = read_json_lines(text) if _JSON.search(text) else read_columns(text)
    except LineError as error:
        raise InputError(f"Line {error.line:,} of {name} {error.cause}.") from None
    if not found.passages:
        raise InputError(f"{name} has no labelled text: give JSON Lines or CoNLL columns.")
    return found
