"""Reads brat's standoff format: an `.ann` file of offsets into the `.txt` file beside it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ner_lab.examples import Span
from ner_lab.labels.offsets import CountedText, Offsets, in_code_points
from ner_lab.labels.passages import (
    LabelFile,
    LabelledText,
    LineError,
    clean_type,
    left_out,
    moved,
    nesting_note,
    outermost,
    shown,
    widened,
    within,
)

_ENTITY = re.compile(r"T\d+\s+(\S+)\s+(\d{1,12} \d{1,12}(?:;\d{1,12} \d{1,12})*)(?:\s+(.*))?")
# Relations, events, attributes, normalisations, notes and equivalences.
_OTHER = re.compile(r"(?:[REAMN#]\d+|\*)\s")
_BRAT = re.compile(r"^T\d+\t\S+ \d+ \d+[;\t]", re.MULTILINE)
_PARAGRAPH = re.compile(r"\S(?:[^\r\n]++|(?>\r\n|\n|\r)(?![^\S\r\n]*+[\r\n]))*+")


def is_brat(text: str) -> bool:
    return bool(_BRAT.search(text))


def read_brat(annotations: str, text: str) -> LabelFile:
    """Each paragraph of the text, with the outermost of its entities."""
    rows = [(n, row.strip()) for n, row in enumerate(annotations.split("\n"), 1) if row.strip()]
    entities = [_entity(line, row) for line, row in rows if not _OTHER.match(row)]
    fragments = [fragment for _, each in entities for fragment in each]
    stretches = iter(in_code_points([CountedText(text, fragments)])[0])
    lines = {}
    for label, each in entities:
        own = sorted(next(stretches) for _ in each)
        # brat cuts a name that runs over a line end into two fragments.
        if any(text[end:start].strip() for (_, end), (start, _) in pairwise(own)):
            raise LineError(each[0].line, "has a label with a gap in it: make it one stretch")
        lines[Span(own[0][0], own[-1][1], label)] = each[0].line
    spans = outermost(lines, text)
    others = left_out(len(rows) - len(entities), "line", "of relations, attributes or notes")
    notes = (*nesting_note(len(lines) - len(spans)), *others)
    return LabelFile(tuple(_paragraphs(text, spans)), notes=notes)


def _entity(line: int, row: str) -> tuple[str, list[Offsets]]:
    if not (match := _ENTITY.fullmatch(row)):
        raise LineError(line, f"has {shown(row)}: write an entity as “T1 person 0 3 Ann”")
    label, words, fragments = clean_type(match[1], line), match[3], match[2].split(";")
    found = []
    for fragment in fragments:
        start, end = map(int, fragment.split())
        # The words of several fragments are joined by spaces, so each has its share of them.
        own = words if words is None or len(fragments) == 1 else words[: end - start]
        words = words and words[end - start + 1 :]
        found.append(Offsets(line, start, end, own))
    return label, found


def _paragraphs(text: str, spans: tuple[Span, ...]) -> Iterator[LabelledText]:
    found = ((m.start(), m.start() + len(m[0].rstrip())) for m in _PARAGRAPH.finditer(text))
    for start, end in widened(found, spans):
        own = moved(within(spans, start, end), -start)
        yield LabelledText(text[start:end], own, complete=((0, end - start),))
