"""Reads records of a text and its spans: the lab's, Prodigy's, doccano's and Label Studio's."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Any

from ner_lab.examples import Span
from ner_lab.labels.json_records import Record, list_in
from ner_lab.labels.label_studio import UNREAD, from_short_task, from_task, is_task, unread_note
from ner_lab.labels.offsets import COUNTINGS, CountedText, Offsets, cut_note, in_code_points, placed
from ner_lab.labels.passages import (
    LabelFile,
    LabelledText,
    LineError,
    Stretch,
    clean_type,
    overlap_error,
    shown,
    widened,
)
from ner_lab.labels.tags import tagged

# Prodigy's key, then those of spaCy, and of doccano's releases and project kinds.
_SPAN_KEYS = ("spans", "entities", "label", "labels", "annotations")
_TAG_KEYS = ("ner_tags", "tags")
_OWN_KEYS = ("types", "manuscript", "tokenized", "partial", "rejected")
_DOCCANO_KEYS = ("comments", "relations", "annotation_approver")
_HALF_EMOJI = re.compile("[\ud800-\udfff]")
_SHAPE = 'write it as {"start": 0, "end": 4, "label": "person"}'
_NO_TEXT = 'has no "text": give each line the text that its spans are in'


@dataclass(frozen=True, slots=True)
class _ReadRecord:
    """A record whose spans wait until the whole file has shown how it counts characters."""

    line: int
    passage: LabelledText
    counted: CountedText
    labels: Sequence[str | None]
    """For each of the counted spans; None for a rejection."""
    is_question: bool


def read_records(records: Iterable[tuple[int, Record]]) -> LabelFile:
    found: list[_ReadRecord] = []
    types, merges = dict[str, str](), dict[str, str]()
    skipped, has_spans, unread = 0, False, list[str]()
    for line, given in records:
        record = _with_spans(given, line)
        has_spans = has_spans or any(key in record for key in _SPAN_KEYS)
        types |= {clean_type(k, line): v for k, v in _mapping(record, "types", line).items()}
        merges |= _mapping(record, "merges", line)
        unread += record.get(UNREAD, [])
        answer = _answer(record, "accept", line)
        if answer == "ignore" or (answer == "reject" and not _is_question(record)):
            skipped += 1
        else:
            found.append(_read(record, line, answer, is_own=bool(types)))
    if found and not has_spans:
        cause = 'has no "spans" or "label", nor has any other: give a label file'
        raise LineError(found[0].line, cause)
    passages = _passages(found)
    # Only the lab's own files have types, and there such a label was made on purpose.
    notes = (*unread_note(unread), *(() if types else cut_note(passages)))
    return LabelFile(passages, types, skipped, notes, merges)


def _passages(records: Sequence[_ReadRecord]) -> tuple[LabelledText, ...]:
    passages: list[LabelledText] = []
    questions: dict[str, int] = {}
    for each, stretches in zip(records, in_code_points([r.counted for r in records]), strict=True):
        at, text = len(passages), each.passage.text
        if each.is_question:
            at = questions.setdefault(text, at)
        if at == len(passages):
            passages.append(each.passage)
        answers = list(zip(stretches, each.labels, strict=True))
        spans = [Span(*stretch, label) for stretch, label in answers if label]
        rejected = [*each.passage.rejected, *(stretch for stretch, label in answers if not label)]
        passages[at] = _joined(passages[at], spans, rejected, each.line)
    return tuple(passage for passage in passages if passage.text.strip())


def _is_question(record: Record) -> bool:
    """Prodigy's "ner" interface asks yes or no about one span, and repeats the text for each."""
    return record.get("_view_id") == "ner"


def _answer(record: Record, usual: str, line: int) -> str:
    answer = str(record.get("answer") or usual).strip().lower()
    if answer not in ("accept", "reject", "ignore"):
        raise LineError(line, f"has the answer {shown(answer)}: write accept, reject or ignore")
    return answer


def _with_spans(record: Record, line: int) -> Record:
    """The record with a text and spans that count characters, whatever shape it came in."""
    if is_task(record):
        return from_task(record, line)
    if "annotation_id" in record:
        return from_short_task(record)
    if "tokens" in record and record.get("text", record.get("data")) is None:
        return record | _from_tokens(record, line)
    # Prodigy's own "label" is a word shown above the text.
    is_caption = "spans" in record and isinstance(record.get("label"), str)
    return record | {"label": []} if is_caption else record


def _from_tokens(record: Record, line: int) -> Record:
    """Words with a tag each, or with spans that count words."""
    words = list_in(record, "tokens", line)
    if not all(isinstance(word, str) for word in words):
        raise LineError(line, _NO_TEXT)
    text, spans = " ".join(words), list[list[object]]()
    if tags := next(filter(None, (list_in(record, key, line) for key in _TAG_KEYS)), None):
        if len(tags) != len(words) or not all(isinstance(tag, str) for tag in tags):
            raise LineError(line, "needs one tag for each word, such as O or B-PER: mend it")
        sentence = tagged((line, word, tag) for word, tag in zip(words, tags, strict=True))
        text, spans = sentence.text, [[s.start, s.end, s.label] for s in sentence.spans]
    starts = [0, *accumulate(len(word) + 1 for word in words)]
    for item in [] if tags else list_in(record, "spans", line):
        _, first, stop, _ = _offsets(item, line)
        if not 0 <= first < stop <= len(words):
            where = f"from {first} to {stop} in a text of {len(words)} words"
            raise LineError(line, f"has a span {where}: mend its offsets")
        spans.append([starts[first], starts[stop] - 1, _label(item, line)])
    found: Record = {"text": text, "tokenized": True, "offsets": "code points"}
    if "spans" in record or any(key in record for key in _TAG_KEYS):
        found |= {key: [] for key in _SPAN_KEYS} | {"spans": spans}
    return found


def _read(record: Record, line: int, answer: str, *, is_own: bool) -> _ReadRecord:
    text, manuscript = record.get("text", record.get("data")), record.get("manuscript")
    if not isinstance(text, str):
        raise LineError(line, _NO_TEXT)
    manuscript = manuscript if isinstance(manuscript, str) else None
    _check_characters(text + (manuscript or ""), line)
    items = next(filter(None, (list_in(record, key, line) for key in _SPAN_KEYS)), [])
    spans, labels = [], list[str | None]()
    is_question = _is_question(record) or any(isinstance(i, dict) and "answer" in i for i in items)
    for item in items:
        said = _answer(item, answer, line) if isinstance(item, dict) else answer
        if said != "ignore":
            spans.append(_offsets(item, line))
            labels.append(_label(item, line) if said == "accept" else None)

    def stretches(key: str) -> list[Stretch]:
        return sorted(placed(text, _offsets(item, line)) for item in list_in(record, key, line))

    is_partial = is_question or record.get("partial") is True
    passage = LabelledText(
        text,
        rejected=tuple(stretches("rejected")),
        complete=tuple(widened(stretches("complete"), ()) if is_partial else [(0, len(text))]),
        manuscript=manuscript,
        tokenized=record.get("tokenized") is True,
        namesake=int(record["namesake"]) if _is_whole(record.get("namesake")) else 0,
    )
    # A task with unread spans was made partial here, which does not show that the lab wrote it.
    is_own = is_own or (any(key in record for key in _OWN_KEYS) and not record.get(UNREAD))
    counted = _counted(record, CountedText(text, spans), line, is_own=is_own)
    return _ReadRecord(line, passage, counted, labels, _is_question(record))


def _counted(record: Record, counted: CountedText, line: int, *, is_own: bool) -> CountedText:
    """With what the record's keys tell of how it counts characters."""
    if (stated := record.get("offsets")) and isinstance(stated, str):
        usual = next((each for each in COUNTINGS if each == stated.lower()), None)
        if usual is None:
            known = ", ".join(f'"{each}"' for each in COUNTINGS)
            raise LineError(line, f'has {shown(stated)} for "offsets": write one of {known}')
        return replace(counted, usual=usual, is_stated=True)
    if "spans" not in record and any(key in record for key in _DOCCANO_KEYS):
        return replace(counted, usual="doccano")
    # Where the lab does not say otherwise it counts code points, as its first release always did.
    if is_own and "id" not in record:
        return replace(counted, is_stated=True)
    return counted if "spans" in record else replace(counted, usual=None)


def _joined(
    passage: LabelledText, more: Iterable[Span], rejected: Iterable[Stretch], line: int
) -> LabelledText:
    spans = sorted({*passage.spans, *more}, key=lambda s: (s.start, s.end, s.label))
    for one, other in pairwise(spans):
        if other.start < one.end:
            raise overlap_error(passage.text, one, other, line)
    # "Not a person" and "a place" can both be said of one span.
    refused = {*passage.rejected, *rejected} - {(span.start, span.end) for span in spans}
    return replace(passage, spans=tuple(spans), rejected=tuple(sorted(refused)))


def _offsets(item: object, line: int) -> Offsets:
    words = None
    if isinstance(item, dict):
        words = item.get("text") if isinstance(item.get("text"), str) else None
        item = [item.get(key, item.get(f"{key}_offset")) for key in ("start", "end")]
    if not isinstance(item, list) or len(item) < 2 or not all(map(_is_whole, item[:2])):
        raise LineError(line, f"has a span without whole numbers for its start and end: {_SHAPE}")
    return Offsets(line, int(item[0]), int(item[1]), words)


def _is_whole(value: object) -> bool:
    if isinstance(value, str):
        return value.isdecimal() and len(value) < 20
    return type(value) is int or (isinstance(value, float) and value.is_integer())


def _label(item: Record | list[Any], line: int) -> str:
    label = item.get("label", item.get("labels")) if isinstance(item, dict) else item[2:3]
    if isinstance(label, list) and len(label) > 1:
        raise LineError(line, f"has a span with several types ({shown(label)}): keep one")
    label = label[0] if isinstance(label, list) and label else label
    if isinstance(label, int):
        raise LineError(line, f"has the number {label} for a type: export the types' names")
    label = label if isinstance(label, str) else ""
    _check_characters(label, line)
    return clean_type(label, line)


def _mapping(record: Record, key: str, line: int) -> dict[str, str]:
    given = record.get(key)
    found = {str(k): str(v or "") for k, v in given.items()} if isinstance(given, dict) else {}
    _check_characters("".join([*found, *found.values()]), line)
    return found


def _check_characters(text: str, line: int) -> None:
    if _HALF_EMOJI.search(text):
        raise LineError(line, "has half of an emoji: mend it or remove it")
