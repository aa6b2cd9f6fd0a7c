"""A project's parts into rows, and rows into parts."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import bindparam, delete, insert, select
from sqlalchemy.orm import Session

from pov_assistant.history.lab.tables import PART_TABLES, BodyRow
from pov_assistant.history.rows import dump, load
from pov_assistant.lab.project import KEYS
from pov_assistant.lab.records import Outline, Parts, ProjectChange, TextBody

_PARTS = TypeAdapter(Parts)


def _table(name: str) -> Any:
    return PART_TABLES[name].__table__


def read_parts(session: Session, id: int) -> Parts:
    found = {}
    for name, key in KEYS.items():
        table = _table(name)
        query = select(table).where(table.c.project_id == id).order_by(*(table.c[k] for k in key))
        found[name] = [dict(row) for row in session.execute(query).mappings()]
    return _PARTS.validate_python(found)


def write_change(session: Session, id: int, change: ProjectChange) -> None:
    for name, key in KEYS.items():
        table = _table(name)
        if going := getattr(change.going, name):
            same = (table.c[column] == bindparam(column) for column in key)
            keys = [{column: getattr(part, column) for column in key} for part in going]
            session.execute(delete(table).where(table.c.project_id == id, *same), keys)
        if coming := getattr(change.coming, name):
            session.execute(insert(table), [{"project_id": id, **asdict(part)} for part in coming])


def read_bodies(
    session: Session, id: int, parts: Parts, known: Mapping[int, TextBody]
) -> dict[int, TextBody]:
    def read(text: int) -> TextBody:
        row = session.get_one(BodyRow, (id, text))
        return TextBody(row.content, load(Outline, row.outline))

    return {text.id: known.get(text.id) or read(text.id) for text in parts.texts}


def body_row(id: int, text: int, body: TextBody) -> BodyRow:
    outline = dump(body.outline)
    return BodyRow(
        project_id=id, text=text, words=body.words, outline=outline, content=body.content
    )
