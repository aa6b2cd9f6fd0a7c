"""Label files, in and out: JSON Lines as Prodigy and doccano write them, and CoNLL columns."""

from ner_lab.labels.columns import Scheme, write_columns
from ner_lab.labels.formats import read_labels
from ner_lab.labels.json_lines import Dialect, write_json_lines
from ner_lab.labels.passages import LabelFile, LabelledText

Passage = LabelledText
"""Its name in the first release."""

__all__ = [
    "Dialect",
    "LabelFile",
    "LabelledText",
    "Passage",
    "Scheme",
    "read_labels",
    "write_columns",
    "write_json_lines",
]
