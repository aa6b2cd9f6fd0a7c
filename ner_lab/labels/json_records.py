"""Finds the records in a JSON file, whether they stand one on a line or in one long list."""

import ast
import json
import re
from collections.abc import Iterator
from typing import Any

from ner_lab.labels.passages import LineError, shown

Record = dict[str, Any]

# A row of columns may start with a bracket too, but then a tag follows it and not a key.
_JSON = re.compile(
    r"""^[ \t\[]*\{\s{0,200}(["'])[\w-]+\1 ?:|["'], ?\{ ?["']entities["'] ?:""",
    re.MULTILINE | re.IGNORECASE,
)
# spaCy's examples are written as Python: TRAIN_DATA = [("Ann ran", {"entities": [(0, 3, "X")]})]
_PYTHON = re.compile(r"""^(?:\w+ ?= ?)?(\[\s*\(\s*["'])""", re.MULTILINE)
_MOST_PYTHON = 5_000_000
_BETWEEN = re.compile(r"(?:[\s,\[\]]|```\w*)*+")
_TITLE = re.compile(r'(?:(?![ \t]*\[[\s\["])[^{}\n]*\n){1,5}')


def is_json(text: str) -> bool:
    return bool(_JSON.search(text))


def find_records(text: str) -> Iterator[tuple[int, Record]]:
    """Each record and its line. spaCy's `[text, {"entities": …}]` is joined into one record."""
    values = _python_values(text) if _is_python(text) else _json_values(text)
    for line, value in values:
        if isinstance(value, str) and isinstance(more := next(values, (0, None))[1], dict):
            value = {"spans": [], "text": value, **more}
        if not isinstance(value, dict):
            raise LineError(line, f"has {shown(value)} where a text should be: remove it")
        record = lower_keys(value)
        # The NER Annotator for spaCy wraps its pairs, with null for a text that was passed over.
        if "classes" in record and isinstance(pairs := record.get("annotations"), list):
            listed = json.dumps([pair for pair in pairs if pair])
            yield from ((line, each) for _, each in find_records(listed))
        else:
            yield line, record


def lower_keys(record: Record) -> Record:
    return {str(key).lower(): value for key, value in record.items()}


def list_in(record: Record, key: str, line: int) -> list[Any]:
    value = record.get(key) or []
    if not isinstance(value, list | tuple):
        raise LineError(line, f'has {shown(value)} for "{key}": give a list')
    items = (list(item) if isinstance(item, tuple) else item for item in value)
    return [lower_keys(item) if isinstance(item, dict) else item for item in items]


def _json_values(text: str) -> Iterator[tuple[int, object]]:
    # A title may stand above the first record.
    title = _TITLE.match(text)
    decoder, line, start, end = json.JSONDecoder(), 1, 0, title.end() if title else 0
    while (gap := _BETWEEN.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
            raise LineError(line, f"is not JSON ({cause}): mend it or remove it") from None
        except (RecursionError, ValueError):
            raise LineError(line, "is nested too deeply or has a huge number: mend it") from None
        yield line, value


def _is_python(text: str) -> bool:
    return bool(_PYTHON.search(text, 0, 2000))


def _python_values(text: str) -> Iterator[tuple[int, object]]:
    """The text and the annotations of each pair. Only literals are read, and nothing is run."""
    if len(text) > _MOST_PYTHON:
        raise LineError(1, f"starts over {_MOST_PYTHON:,} characters of Python: save it as JSON")
    line = 1
    try:
        values = (getattr(statement, "value", None) for statement in ast.parse(text).body)
        for pair in (pair for each in values if isinstance(each, ast.List) for pair in each.elts):
            line = pair.lineno
            words, annotations = ast.literal_eval(pair)
            yield from ((line, words), (line, annotations))
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError) as error:
        line = getattr(error, "lineno", None) or line
        shape = '("Ann ran", {"entities": [(0, 3, "person")]})'
        raise LineError(line, f"is not a pair such as {shape}: mend it") from None
