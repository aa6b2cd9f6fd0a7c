"""JSON Lines: a text and its spans on each line."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import Any, Literal

from ner_lab.examples import Span
from ner_lab.labels.columns import tagged
from ner_lab.labels.passages import (
    LabelFile,
    LabelledText,
    LineError,
    Stretch,
    clean_type,
    shown,
    widened,
)
from ner_lab.windows import find_words

Dialect = Literal["prodigy", "doccano"]
Record = dict[str, Any]

# Prodigy's key, then those of doccano's releases and project kinds.
_SPAN_KEYS = ("spans", "entities", "label", "labels", "annotations")
_TAG_KEYS = ("ner_tags", "tags")
# What stands between records, in JSON Lines or in one long array.
_BETWEEN = re.compile(r"(?:[\s,\[\]]|```\w*)*+")
_TITLE = re.compile(r"(?:[^{}\n]*\n){1,5}")
_HALF_EMOJI = re.compile("[\ud800-\udfff]")
# JSON allows these in a string as they are, but many readers end a line at them.
_LINE_BREAKS = re.compile("[\x85\u2028\u2029]")
_SHAPE = 'write it as {"start": 0, "end": 4, "label": "person"}'


def read_json_lines(text: str) -> LabelFile:
    passages: list[LabelledText] = []
    types: dict[str, str] = {}
    questions: dict[str, int] = {}
    skipped, has_spans, first = 0, False, 0
    for line, record in _records(text):
        first = first or line
        has_spans = has_spans or any(key in record for key in (*_SPAN_KEYS, *_TAG_KEYS))
        types |= _types(record, line)
        # Prodigy's "ner" interface asks yes or no about one span, and repeats the text for each.
        is_question = record.get("_view_id") == "ner"
        answer = _answer(record, "accept", line)
        if answer == "ignore" or (answer == "reject" and not is_question):
            skipped += 1
            continue
        passage = _passage(record, line, is_question, answer)
        if is_question and passage.text in questions:
            at = questions[passage.text]
            passages[at] = _joined(passages[at], passage, line)
        elif passage.text.strip():
            if is_question:
                questions[passage.text] = len(passages)
            passages.append(passage)
    if passages and not has_spans:
        raise LineError(first, 'has no "spans" or "label", nor has any other: give a label file')
    return LabelFile(tuple(passages), types, skipped)


def _records(text: str) -> Iterator[tuple[int, Record]]:
    # A title may stand above the first record.
    title = _TITLE.match(text)
    decoder, line, start, end = json.JSONDecoder(), 1, 0, title.end() if title else 0
    while (gap := _BETWEEN.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            record, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
            raise LineError(line, f"is not JSON ({cause}): mend it or remove it") from None
        except (RecursionError, ValueError):
            raise LineError(line, "is nested too deeply or has a huge number: mend it") from None
        if not isinstance(record, dict):
            raise LineError(line, f"has {shown(record)} where a text should be: remove it")
        yield line, _lower_keys(record)


def _answer(record: Record, usual: str, line: int) -> str:
    answer = str(record.get("answer") or usual).strip().lower()
    if answer not in ("accept", "reject", "ignore"):
        raise LineError(line, f"has the answer {shown(answer)}: write accept, reject or ignore")
    return answer


def _lower_keys(record: Record) -> Record:
    return {key.lower(): value for key, value in record.items()}


def _passage(record: Record, line: int, is_question: bool, answer: str) -> LabelledText:
    text = record.get("text", record.get("data"))
    if text is None and "tokens" in record:
        return _from_tokens(record, line)
    if not isinstance(text, str):
        raise LineError(line, 'has no "text": give each line the text that its spans are in')
    _check_characters(text, line)
    spans, rejected = [], [_stretch(item, text, line) for item in _list(record, "rejected", line)]
    for item in next(filter(None, (_list(record, key, line) for key in _SPAN_KEYS)), []):
        said = _answer(item, answer, line) if isinstance(item, dict) else answer
        is_question = is_question or (isinstance(item, dict) and "answer" in item)
        if said == "accept":
            spans.append(Span(*_stretch(item, text, line), _label(item, line)))
        elif said == "reject":
            rejected.append(_stretch(item, text, line))
    complete = [(0, len(text))]
    if is_question or record.get("partial") is True:
        complete = sorted(_stretch(item, text, line) for item in _list(record, "complete", line))
    manuscript = record.get("manuscript")
    passage = LabelledText(
        text,
        complete=tuple(widened(complete, ())),
        manuscript=manuscript if isinstance(manuscript, str) else None,
        tokenized=record.get("tokenized") is True,
    )
    _check_characters(passage.manuscript or "", line)
    return _joined(passage, LabelledText(text, tuple(spans), tuple(rejected)), line)


def _from_tokens(record: Record, line: int) -> LabelledText:
    """Words with a tag each, or with spans that count words."""
    words = _list(record, "tokens", line)
    if not all(isinstance(word, str) for word in words):
        raise LineError(line, 'has no "text": give each line the text that its spans are in')
    text = " ".join(words)
    _check_characters(text, line)
    if tags := next(filter(None, (_list(record, key, line) for key in _TAG_KEYS)), None):
        if len(tags) != len(words) or not all(isinstance(tag, str) for tag in tags):
            raise LineError(line, "needs one tag for each word, such as O or B-PER: mend it")
        return tagged((line, word, tag) for word, tag in zip(words, tags, strict=True))
    starts, spans = [0, *accumulate(len(word) + 1 for word in words)], []
    for item in _list(record, "spans", line):
        first, stop = _bounds(item, len(words), "words", line)
        spans.append([starts[first], starts[stop] - 1, _label(item, line)])
    return _passage({"text": text, "spans": spans, "tokenized": True}, line, False, "accept")


def _joined(passage: LabelledText, more: LabelledText, line: int) -> LabelledText:
    spans = sorted({*passage.spans, *more.spans}, key=lambda s: (s.start, s.end, s.label))
    for one, other in pairwise(spans):
        if other.start < one.end:
            both = " and ".join(shown(passage.text[s.start : s.end]) for s in (one, other))
            raise LineError(line, f"has labels that overlap ({both}): keep one")
    # "Not a person" and "a place" can both be said of one span.
    rejected = {*passage.rejected, *more.rejected} - {(span.start, span.end) for span in spans}
    return replace(passage, spans=tuple(spans), rejected=tuple(sorted(rejected)))


def _list(record: Record, key: str, line: int) -> list[Any]:
    value = record.get(key) or []
    # Prodigy's own "label" is a word shown above the text.
    if key == "label" and "spans" in record and isinstance(value, str):
        return []
    if not isinstance(value, list):
        raise LineError(line, f'has {shown(value)} for "{key}": give a list of spans')
    return [_lower_keys(item) if isinstance(item, dict) else item for item in value]


def _bounds(item: object, length: int, unit: str, line: int) -> Stretch:
    if isinstance(item, dict):
        item = [item.get(key, item.get(f"{key}_offset")) for key in ("start", "end")]
    if not isinstance(item, list) or len(item) < 2 or not all(map(_is_whole, item[:2])):
        raise LineError(line, f"has a span without whole numbers for its start and end: {_SHAPE}")
    start, end = int(item[0]), int(item[1])
    if not 0 <= start < end <= length:
        where = f"from {start} to {end} in a text of {length} {unit}"
        raise LineError(line, f"has a span {where}: mend its offsets")
    return start, end


def _is_whole(value: object) -> bool:
    if isinstance(value, str):
        return value.isdecimal() and len(value) < 20
    return type(value) is int or (isinstance(value, float) and value.is_integer())


def _stretch(item: object, text: str, line: int) -> Stretch:
    start, end = _bounds(item, len(text), "characters", line)
    words = text[start:end]
    said = item.get("text") if isinstance(item, dict) else None
    if isinstance(said, str) and said.strip() != words.strip():
        cause = f"has a span for {shown(said)} whose offsets point at {shown(words)}"
        raise LineError(line, f"{cause}: mend them, counting an emoji's code points")
    if not find_words(words):
        raise LineError(line, f"has a span with no word in it ({start} to {end}): remove it")
    # A mouse often takes in the space after a word.
    return end - len(words.lstrip()), start + len(words.rstrip())


def _label(item: Record | list[Any], line: int) -> str:
    label = item.get("label") if isinstance(item, dict) else next(iter(item[2:]), None)
    if isinstance(label, int):
        raise LineError(line, f"has the number {label} for a type: export the types' names")
    label = label if isinstance(label, str) else ""
    _check_characters(label, line)
    return clean_type(label, line)


def _types(record: Record, line: int) -> dict[str, str]:
    types = record.get("types")
    if not isinstance(types, dict):
        return {}
    found = {clean_type(name, line): str(text or "") for name, text in types.items()}
    _check_characters("".join([*found, *found.values()]), line)
    return found


def _check_characters(text: str, line: int) -> None:
    if _HALF_EMOJI.search(text):
        raise LineError(line, "has half of an emoji: mend it or remove it")


def write_json_lines(
    passages: Iterable[LabelledText], types: Mapping[str, str], dialect: Dialect = "prodigy"
) -> str:
    """Keys that the other tool does not know are ones that it carries along or ignores."""
    records = [_record(passage, dialect) for passage in passages]
    if records and types:
        records[0]["types"] = dict(types)
    return "".join(map(json_line, records))


def json_line(record: Record) -> str:
    line = json.dumps(record, ensure_ascii=False)
    return _LINE_BREAKS.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n"


def span_record(span: Span, score: float | None = None) -> Record:
    record: Record = {"start": span.start, "end": span.end, "label": span.label}
    return record if score is None else record | {"score": round(score, 4)}


def _record(passage: LabelledText, dialect: Dialect) -> Record:
    record: Record = {"text": passage.text}
    if dialect == "prodigy":
        record["spans"] = [span_record(span) for span in passage.spans]
    else:
        record["label"] = [[span.start, span.end, span.label] for span in passage.spans]
    extras = {
        "suggestions": [span_record(*suggestion) for suggestion in passage.suggestions],
        "rejected": passage.rejected,
        "partial": not passage.is_complete,
        "complete": () if passage.is_complete else passage.complete,
        "manuscript": passage.manuscript,
        "tokenized": passage.tokenized,
    }
    return record | {key: value for key, value in extras.items() if value}
