"""Records into rows, and rows into records."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter
from sqlalchemy import bindparam, delete, insert, select, update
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
from pov_assistant.review.state import Draft, Review

T = TypeVar("T")

_PARTS: dict[str, tuple[type[OnSpan], type[Span]]] = {
    "slots": (SlotRow, Slot),
    "choices": (ChoiceRow, Choice),
    "dismissals": (DismissalRow, Span),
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
    parts: dict[str, Any] = {}
    for name, (table, kind) in _PARTS.items():
        query = select(table.record).where(table.story_id == row.id)
        records = session.scalars(query.order_by(table.start, table.end))
        parts[name] = tuple(load(kind, record) for record in records)
    return Side(load(Frame, row.frame), **parts, notices=load(Notices, row.notices))


def describe(row: StoryRow, frame: Frame, review: Review) -> None:
    names = tuple(narrator.name for narrator in frame.settings.narrators)
    row.draft, row.frame = frame.draft, dump(frame)
    row.summary = dump(
        Summary(names, review.draft.words, len(review.doubts), len(review.open_doubts))
    )


def write_parts(session: Session, story: int, change: Change) -> None:
    connection = session.connection()
    for name, (table, _) in _PARTS.items():
        if going := getattr(change.before, name):
            at = (table.start == bindparam("start")) & (table.end == bindparam("end"))
            keys = [{"start": part.start, "end": part.end} for part in going]
            connection.execute(delete(table).where(table.story_id == story, at), keys)
        if coming := getattr(change.after, name):
            rows = [{"start": p.start, "end": p.end, "record": dump(p)} for p in coming]
            connection.execute(insert(table).values(story_id=story), rows)
    if notices := change.after.notices:
        connection.execute(update(StoryRow).where(StoryRow.id == story), {"notices": dump(notices)})
