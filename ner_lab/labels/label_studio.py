"""Converts Label Studio's tasks to and from the records of JSON Lines."""

from collections.abc import Iterable

from ner_lab.labels.json_records import Record, list_in, lower_keys
from ner_lab.labels.passages import LineError

_OWN = "ner_lab"
"""The key in a task's `meta` for what Label Studio has no place for."""


def is_task(record: Record) -> bool:
    return isinstance(record.get("data"), dict)


def from_task(task: Record, line: int) -> Record:
    """Predictions are not labels. A task that nobody has annotated gets the answer "ignore"."""
    meta = task.get("meta")
    own = meta.get(_OWN) if isinstance(meta, dict) else None
    # Releases before 1.0 say "completions".
    given = list_in(task, "annotations", line) or list_in(task, "completions", line)
    done = [each for each in given if isinstance(each, dict) and not each.get("was_cancelled")]
    versions = [_spans(each, line) for each in [a for a in done if a.get("ground_truth")] or done]
    if len({frozenset(map(_identity, spans)) for spans in versions}) > 1:
        cause = f"has a task with {len(versions)} annotations that differ"
        raise LineError(line, f"{cause}: delete all but one, or mark one as the ground truth")
    record = own if isinstance(own, dict) else {}
    if not versions and own is None:
        return {"answer": "ignore", "spans": []}
    spans = versions[0] if versions else []
    return record | {"text": _text(lower_keys(task["data"]), line), "spans": spans}


def to_task(record: Record) -> Record:
    """A task for a project with `<Labels name="label" toName="text">` and `<Text name="text">`."""
    own = dict(record)
    text, spans, suggestions = own.pop("text"), own.pop("spans"), own.pop("suggestions", [])
    task: Record = {"data": {"text": text}, "meta": {_OWN: own}}
    is_annotated = spans or not own.get("partial")
    task["annotations"] = [{"result": _results(text, spans)}] if is_annotated else []
    if suggestions:
        task["predictions"] = [{"model_version": _OWN, "result": _results(text, suggestions)}]
    return task


def _spans(annotation: Record, line: int) -> list[Record]:
    """Other results, such as a relation or a choice about the whole text, have no offsets."""
    results = [each for each in list_in(annotation, "result", line) if isinstance(each, dict)]
    values = [lower_keys(r["value"]) for r in results if isinstance(r.get("value"), dict)]
    if any("hypertextlabels" in value or "paragraphlabels" in value for value in values):
        raise LineError(line, "has labels on HTML or a dialogue: export a project of plain text")
    return [value for value in values if "labels" in value]


def _identity(span: Record) -> str:
    return repr([span.get(key) for key in ("start", "end", "labels")])


def _text(data: Record, line: int) -> str:
    """A project may give the field any name."""
    fields = [key for key, value in data.items() if isinstance(value, str)]
    if "text" not in fields and len(fields) != 1:
        raise LineError(line, 'has no "text" in its "data": give that name to the labelled field')
    return data["text" if "text" in fields else fields[0]]


def _results(text: str, spans: Iterable[Record]) -> list[Record]:
    return [
        {
            "from_name": "label",
            "to_name": "text",
            "type": "labels",
            "value": {
                "start": span["start"],
                "end": span["end"],
                "text": text[span["start"] : span["end"]],
                "labels": [span["label"]],
            },
            **({"score": span["score"]} if "score" in span else {}),
        }
        for span in spans
    ]
