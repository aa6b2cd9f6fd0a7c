"""Copies of records, shifted to another place in the text.

A new draft moves nearly every record of a book, and `dataclasses.replace` would take seconds.
"""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any

from pov_assistant.records.reading import Verb
from pov_assistant.records.result import Slot
from pov_assistant.records.spans import S


def moved(span: S, by: int, **changes: Any) -> S:
    """The record `by` characters later, with any other fields changed too."""
    kind: type = type(span)
    names, read = _fields(kind)
    values = dict(zip(names, read(span), strict=True))
    values.update(changes, start=span.start + by, end=span.end + by)
    return kind(**values)


def moved_verb(verb: Verb, by: int) -> Verb:
    if not by:
        return verb
    subject = None if verb.subject is None else verb.subject + by
    return moved(verb, by, subject=subject, main=verb.main and moved(verb.main, by))


def moved_slot(slot: Slot, by: int) -> Slot:
    if not by:
        return slot
    edits = tuple(moved(edit, by) for edit in slot.edits)
    flag, partner = (span and moved(span, by) for span in (slot.flag, slot.partner))
    return moved(slot, by, edits=edits, flag=flag, partner=partner)


@cache
def _fields(kind: type) -> tuple[tuple[str, ...], Callable[[Any], tuple[Any, ...]]]:
    names = tuple(field.name for field in fields(kind))
    return names, attrgetter(*names)
