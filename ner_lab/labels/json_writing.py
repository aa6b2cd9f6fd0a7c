"""Writes labels as JSON: for the lab and Prodigy, doccano, Label Studio and spaCy."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Literal

from ner_lab.examples import Span
from ner_lab.labels.json_records import Record
from ner_lab.labels.label_studio import to_task
from ner_lab.labels.offsets import COUNTINGS, Ruler
from ner_lab.labels.passages import LabelFile, LabelledText
from ner_lab.labels.sentences import labelled_sentences

Dialect = Literal["prodigy", "doccano"]

# JSON allows these in a string as they are, but many readers end a line at them.
_LINE_BREAKS = re.compile("[\x85\u2028\u2029]")


def write_json_lines(
    passages: Iterable[LabelledText],
    types: Mapping[str, str],
    dialect: Dialect = "prodigy",
    merges: Mapping[str, str] | None = None,
) -> str:
    """Keys that the other tool does not know are ones that it carries along or ignores."""
    records = to_records(LabelFile(tuple(passages), types, merges=merges or {}))
    return "".join(map(json_line, map(_for_doccano, records) if dialect == "doccano" else records))


def write_label_studio(file: LabelFile) -> str:
    return _json_list(map(to_task, to_records(file)))


def write_spacy_pairs(passages: Iterable[LabelledText]) -> str:
    """Whole texts that are complete, and of the others the sentences that have something to say.

    spaCy takes every other word of a pair for no entity, and refuses keys that it does not know.
    """
    return _json_list(
        [text.text, {"entities": [[s.start, s.end, s.label] for s in text.spans]}]
        for passage in passages
        for text in ([passage] if passage.is_complete else labelled_sentences(passage))
    )


def to_records(file: LabelFile) -> list[Record]:
    """The lab's own record of each text. The first also holds what belongs to the whole file."""
    records = [_record(passage) for passage in file.passages]
    for key, value in (("types", file.types), ("merges", file.merges)):
        if records and value:
            records[0][key] = dict(value)
    return records


def json_line(record: object) -> str:
    line = json.dumps(record, ensure_ascii=False)
    return _LINE_BREAKS.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n"


def span_record(span: Span, score: float | None = None) -> Record:
    record: Record = {"start": span.start, "end": span.end, "label": span.label}
    return record if score is None else record | {"score": round(score, 4)}


def _json_list(items: Iterable[object]) -> str:
    lines = ",\n".join(json_line(item).rstrip("\n") for item in items)
    return lines and f"[\n{lines}\n]\n"


def _record(passage: LabelledText) -> Record:
    extras = {
        "suggestions": [span_record(*suggestion) for suggestion in passage.suggestions],
        "rejected": passage.rejected,
        "partial": not passage.is_complete,
        "complete": () if passage.is_complete else passage.complete,
        "manuscript": passage.manuscript,
        "namesake": passage.namesake,
        "tokenized": passage.tokenized,
    }
    record = {"text": passage.text, "spans": [span_record(span) for span in passage.spans]}
    return record | {key: value for key, value in extras.items() if value}


def _for_doccano(record: Record) -> Record:
    """Only the labels count as doccano does. The keys that it merely carries stay as they are."""
    rest = dict(record)
    text, spans = rest.pop("text"), rest.pop("spans")
    counted = Ruler(text, "doccano").counted
    labels = [[counted(span["start"]), counted(span["end"]), span["label"]] for span in spans]
    stated = {"offsets": "doccano"} if COUNTINGS["doccano"].search(text) else {}
    return {"text": text, "label": labels, **stated, **rest}
