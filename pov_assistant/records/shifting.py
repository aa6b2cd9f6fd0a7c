"""Copies of records, shifted to another place in the text.

A new draft moves nearly every record of a book, and `dataclasses.replace` would take seconds.
"""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any

from pov_assistant.records.reading import Mention
from pov_assistant.records.result import Slot
from pov_assistant.records.spans import S


def moved(span: S, by: int, **changes: Any) -> S:
    """The record `by` characters later, with any other fields changed too."""
    kind: type = type(span)
    names, read = _fields(kind)
    values = dict(zip(names, read(span), strict=True))
    values.update(changes, start=span.start + by, end=span.end + by)
    return kind(**values)


def moved_mention(mention: Mention, by: int, **changes: Any) -> Mention:
    verbs = tuple(moved(verb, by) for verb in mention.verbs)
    contraction = mention.contraction and moved(mention.contraction, by)
    return moved(mention, by, verbs=verbs, contraction=contraction, **changes)


def moved_slot(slot: Slot, by: int) -> Slot:
    if not by:
        return slot
    edits = tuple(moved(edit, by) for edit in slot.edits)
    return moved(slot, by, edits=edits, doubt=slot.doubt and moved(slot.doubt, by))


@cache
def _fields(kind: type) -> tuple[tuple[str, ...], Callable[[Any], tuple[Any, ...]]]:
    names = tuple(field.name for field in fields(kind))
    return names, attrgetter(*names)
