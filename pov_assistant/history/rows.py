"""Records into rows, and rows into records."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import Any, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import Connection, bindparam, delete, insert, select, update
from sqlalchemy.orm import Session

from pov_assistant.history.changes import Change, Frame, Notices, Side
from pov_assistant.history.tables import (
    ChoiceRow,
    DismissalRow,
    DraftRow,
    OnSpan,
    SlotRow,
    StoryRow,
)
from pov_assistant.manuscripts import Manuscript
from pov_assistant.records import Choice, Reading, Slot, Span
from pov_assistant.records.shifting import moved_slots
from pov_assistant.review.state import Draft, Review

T = TypeVar("T")

_PARTS: dict[str, type[OnSpan]] = {
    "slots": SlotRow,
    "choices": ChoiceRow,
    "dismissals": DismissalRow,
}


@dataclass(frozen=True)
class Summary:
    narrators: tuple[str, ...]
    words: int
    doubts: int
    open_doubts: int


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def dump(record: object) -> str:
    return _adapter(type(record)).dump_json(record).decode()


def load(kind: type[T], data: str | bytes) -> T:
    return _adapter(kind).validate_json(data)


def pack(change: Change) -> bytes:
    return zlib.compress(dump(change).encode(), 1)


def unpack(data: bytes) -> Change:
    return load(Change, zlib.decompress(data))


def draft_row(story: int, number: int, draft: Draft) -> DraftRow:
    return DraftRow(
        story_id=story,
        number=number,
        text=draft.reading.text,
        manuscript=dump(replace(draft.manuscript, text="", data=b"")),
        reading=dump(replace(draft.reading, text="")),
        file=draft.manuscript.data,
    )


def read_draft(session: Session, story: int, number: int) -> Draft:
    row = session.get_one(DraftRow, (story, number))
    return Draft(
        replace(load(Manuscript, row.manuscript), text=row.text, data=row.file),
        replace(load(Reading, row.reading), text=row.text),
    )


def read_side(session: Session, row: StoryRow) -> Side:
    def read(table: type[OnSpan], kind: type[T]) -> Iterator[tuple[int, T]]:
        query = select(table.start, table.record).where(table.story_id == row.id)
        for start, record in session.execute(query.order_by(table.start, table.end)):
            yield start, load(kind, record)

    slots: list[Slot] = []
    for by, run in groupby(read(SlotRow, Slot), key=lambda pair: pair[0] - pair[1].start):
        slots += moved_slots([slot for _, slot in run], by)
    return Side(
        load(Frame, row.frame),
        tuple(slots),
        tuple(choice for _, choice in read(ChoiceRow, Choice)),
        tuple(span for _, span in read(DismissalRow, Span)),
        load(Notices, row.notices),
    )


def describe(row: StoryRow, frame: Frame, review: Review) -> None:
    names = tuple(narrator.name for narrator in frame.settings.narrators)
    row.draft, row.frame = frame.draft, dump(frame)
    row.summary = dump(
        Summary(names, review.draft.words, len(review.doubts), len(review.open_doubts))
    )


def write_parts(session: Session, story: int, change: Change) -> None:
    connection = session.connection()
    for name, table in _PARTS.items():
        if going := getattr(change.before, name):
            at = (table.start == bindparam("start")) & (table.end == bindparam("end"))
            keys = [{"start": part.start, "end": part.end} for part in going]
            connection.execute(delete(table).where(table.story_id == story, at), keys)
    _shift_slots(connection, story, change)
    for name, table in _PARTS.items():
        if coming := getattr(change.after, name):
            rows = [{"start": p.start, "end": p.end, "record": dump(p)} for p in coming]
            connection.execute(insert(table).values(story_id=story), rows)
    if notices := change.after.notices:
        connection.execute(update(StoryRow).where(StoryRow.id == story), {"notices": dump(notices)})


def _shift_slots(connection: Connection, story: int, change: Change) -> None:
    if not change.before.shifted:
        return
    # Rows wait below zero until all have moved, so that no two ever have the same key.
    own, start, end = update(SlotRow).where(SlotRow.story_id == story), SlotRow.start, SlotRow.end
    inside = own.where(start >= bindparam("low"), start < bindparam("high"))
    connection.execute(
        inside.values(start=-1 - (start + bindparam("by")), end=end + bindparam("by")),
        [{"low": was.start, "high": was.end, "by": by} for was, by in change.shifts()],
    )
    connection.execute(own.where(start < 0).values(start=-1 - start))
