"""Label files, in and out: JSON Lines, CoNLL columns, and those of Label Studio, spaCy and brat."""

from ner_lab.labels.column_writing import Scheme, write_columns
from ner_lab.labels.formats import LabelFormat, load_labels, open_labels, read_labels, write_labels
from ner_lab.labels.json_writing import Dialect, write_json_lines
from ner_lab.labels.passages import LabelFile, LabelledText

Passage = LabelledText
"""Its name in the first release."""

__all__ = [
    "Dialect",
    "LabelFile",
    "LabelFormat",
    "LabelledText",
    "Passage",
    "Scheme",
    "load_labels",
    "open_labels",
    "read_labels",
    "write_columns",
    "write_json_lines",
    "write_labels",
]
