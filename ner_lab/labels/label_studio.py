"""Converts Label Studio's tasks to and from the records of JSON Lines."""

from collections.abc import Iterable, Sequence

from ner_lab.labels.json_records import Record, list_in, lower_keys
from ner_lab.labels.passages import LineError, left_out, shown

_OWN = "ner_lab"
"""The key in a task's `meta` for what Label Studio has no place for."""
UNREAD = "UNREAD"
"""The key in a record for the kind of each span left out. A file's own keys are in lower case."""
_PLACE_KEYS = ("start", "end", "text", "startoffset", "endoffset", "globaloffsets")


def is_task(record: Record) -> bool:
    return isinstance(record.get("data"), dict)


def from_task(task: Record, line: int) -> Record:
    """Predictions are not labels. A task that nobody has annotated gets the answer "ignore"."""
    meta = task.get("meta")
    own = meta.get(_OWN) if isinstance(meta, dict) else None
    # Releases before 1.0 say "completions".
    given = list_in(task, "annotations", line) or list_in(task, "completions", line)
    done = [each for each in given if isinstance(each, dict) and not each.get("was_cancelled")]
    values = [_values(each, line) for each in [a for a in done if a.get("ground_truth")] or done]
    versions = [[value for value in each if "labels" in value] for each in values]
    if len({frozenset(map(_identity, spans)) for spans in versions}) > 1:
        cause = f"has a task with {len(versions)} annotations that differ"
        raise LineError(line, f"{cause}: delete all but one, or mark one as the ground truth")
    record = own if isinstance(own, dict) else {}
    if not versions and own is None:
        return {"answer": "ignore", "spans": []}
    spans = versions[0] if versions else []
    record = record | {"text": _text(lower_keys(task["data"]), line), "spans": spans}
    return record | _unread([value for each in values for value in each], spans)


def from_short_task(task: Record) -> Record:
    """JSON-MIN keeps the results under names of the project's choosing."""
    lists = (value for value in task.values() if isinstance(value, list))
    values = [lower_keys(value) for each in lists for value in each if isinstance(value, dict)]
    spans = [value for value in values if "labels" in value]
    return {"text": task.get("text"), "spans": spans} | _unread(values, spans)


def unread_note(kinds: Sequence[str]) -> tuple[str, ...]:
    names = ", ".join(map(shown, sorted(set(kinds))[:5]))
    return left_out(len(kinds), "span", f"marked with {names}, since only “labels” are read")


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


def _values(annotation: Record, line: int) -> list[Record]:
    results = [each for each in list_in(annotation, "result", line) if isinstance(each, dict)]
    values = [lower_keys(r["value"]) for r in results if isinstance(r.get("value"), dict)]
    if any("hypertextlabels" in value or "paragraphlabels" in value for value in values):
        raise LineError(line, "has labels on HTML or a dialogue: export a project of plain text")
    return values


def _unread(values: Iterable[Record], spans: Iterable[Record]) -> Record:
    """Spans of other kinds. A relation or a choice about the whole text has no offsets."""
    found = {
        (_bounds(value), next((key for key in value if key not in _PLACE_KEYS), "nothing"))
        for value in values
        if "start" in value and "labels" not in value
    }
    record: Record = {UNREAD: [kind for _, kind in found]}
    # Words that someone marked must not be taught as no entity.
    is_partial = not {bounds for bounds, _ in found} <= set(map(_bounds, spans))
    return record | {"partial": True, "complete": []} if is_partial else record


def _bounds(value: Record) -> str:
    return repr([value.get("start"), value.get("end")])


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
