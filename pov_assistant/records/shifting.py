"""Copies of records, shifted to another place in the text."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from itertools import islice, repeat
from operator import attrgetter
from typing import Any

from pov_assistant.records.reading import Verb
from pov_assistant.records.result import Slot
from pov_assistant.records.spans import S


def moved(span: S, by: int) -> S:
    """The record `by` characters later."""
    return replace(span, start=span.start + by, end=span.end + by)


def all_moved(spans: Sequence[S], by: int, **columns: Iterable[Any]) -> list[S]:
    """Records of one class, `by` characters later. A column has each one's new value of a field.

    A new draft moves nearly every record of a book. Filling the copies a field at a time, without
    their constructor, is several times as fast as `moved`.
    """
    if not spans:
        return []
    kind = type(spans[0])
    columns["start"] = [span.start + by for span in spans]
    columns["end"] = [span.end + by for span in spans]
    copies = list(map(object.__new__, repeat(kind, len(spans))))
    for name in (field.name for field in fields(kind)):
        values = columns[name] if name in columns else map(attrgetter(name), spans)
        deque(map(getattr(kind, name).__set__, copies, values), maxlen=0)
    return copies


def moved_verbs(verbs: Sequence[Verb], by: int) -> Sequence[Verb]:
    if not by:
        return verbs
    subjects = [None if verb.subject is None else verb.subject + by for verb in verbs]
    return all_moved(verbs, by, subject=subjects, main=_with_gaps([v.main for v in verbs], by))


def moved_slots(slots: Sequence[Slot], by: int) -> Sequence[Slot]:
    if not by:
        return slots
    edits = iter(all_moved([edit for slot in slots for edit in slot.edits], by))
    return all_moved(
        slots,
        by,
        edits=[tuple(islice(edits, len(slot.edits))) for slot in slots],
        flag=_with_gaps([slot.flag for slot in slots], by),
        partner=[slot.partner and moved(slot.partner, by) for slot in slots],
    )


def _with_gaps(spans: Sequence[S | None], by: int) -> list[S | None]:
    copies = iter(all_moved([span for span in spans if span], by))
    return [span and next(copies) for span in spans]
