"""Saved projects. Each change is one transaction, and one step that can be undone."""

import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from sqlalchemy import delete, func, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import Session

from ner_lab.labels.repeats import spelling
from pov_assistant.errors import InputError
from pov_assistant.history.database import Database
from pov_assistant.history.entries import Entry, clean_title
from pov_assistant.history.errors import ConflictError, MissingError
from pov_assistant.history.lab import rows
from pov_assistant.history.lab.tables import (
    BodyRow,
    FindingsRow,
    LabelRow,
    LabStepRow,
    ProjectRow,
    TextRow,
    TypeRow,
)
from pov_assistant.history.rows import dump, load
from pov_assistant.history.saved import SavedWork
from pov_assistant.lab.accents import without_accents
from pov_assistant.lab.project import Project, applied
from pov_assistant.lab.records import ParagraphFindings, Parts, Place, ProjectChange, TextBody

Bodies = Mapping[int, TextBody]


class Projects(SavedWork):
    def __init__(self, database: Database) -> None:
        super().__init__(database, _row)
        self._recent: Project | None = None

    def create(self, title: str, parts: Parts, bodies: Bodies) -> Project:
        row = ProjectRow(title=clean_title(title), version=0, step=0, serial=1, place="{}")
        row.updated = time.time()
        with self._database.writing() as session:
            session.add(row)
            session.flush()
            session.add_all(rows.body_row(row.id, text, body) for text, body in bodies.items())
            project = _advance(session, row, Parts(), ProjectChange(coming=parts), bodies)
        return self._keep(project)

    def open(self, id: int) -> Project:
        """The project as it was last saved, by this process or another."""
        with self._database.reading() as session:
            row, known = _row(session, id), self._recent
            if known and (known.id, known.version) == (id, row.version):
                same = known.title == row.title
                return known if same else self._keep(replace(known, title=row.title))
            with self._understood(row):
                parts = rows.read_parts(session, id)
                bodies = known.bodies if known and known.id == id else {}
                return self._keep(_project(session, row, parts, bodies))

    def save(
        self, project: Project, name: str, change: ProjectChange, bodies: Bodies | None = None
    ) -> Project:
        """Take a step, unless the project was changed since it was opened."""
        if change.going == change.coming:
            return project
        id, bodies = project.id, bodies or {}
        with self._database.writing() as session:
            row = _row(session, id)
            check_version(project, row.version)
            row.step += 1
            undone = (LabStepRow.project_id == id) & (LabStepRow.number >= row.step)
            session.execute(delete(LabStepRow).where(undone))
            session.add(LabStepRow(project_id=id, number=row.step, name=name, change=dump(change)))
            session.add_all(rows.body_row(id, text, body) for text, body in bodies.items())
            saved = _advance(session, row, project.parts, change, {**project.bodies, **bodies})
        return self._keep(saved)

    def travel(self, project: Project, *, back: bool) -> tuple[Project, Place | None]:
        """The project one step back or forward, and where that step was taken."""
        with self._database.writing() as session:
            row = _row(session, project.id)
            check_version(project, row.version)
            step = session.get(LabStepRow, (project.id, row.step if back else row.step + 1))
            if step is None:
                raise InputError(f"There is nothing to {'undo' if back else 'redo'}.")
            row.step += -1 if back else 1
            with self._understood(row):
                change = load(ProjectChange, step.change)
                change = ProjectChange(change.coming, change.going, change.at) if back else change
                moved = _advance(session, row, project.parts, change, project.bodies)
        return self._keep(moved), change.at

    def findings(self, id: int) -> dict[Place, ParagraphFindings]:
        """By paragraph."""
        with self._database.reading() as session, self._understood(_row(session, id)):
            found = session.scalars(select(FindingsRow).where(FindingsRow.project_id == id))
            return {
                Place(r.text, r.start, r.end): load(ParagraphFindings, r.findings) for r in found
            }

    def note_findings(self, id: int, findings: Mapping[Place, ParagraphFindings]) -> bool:
        """Stores them, unless the project has been deleted."""
        values = [
            {"project_id": id, **at._asdict(), "findings": dump(each)}
            for at, each in findings.items()
        ]
        with self._database.writing() as session:
            if session.get(ProjectRow, id) is None:
                return False
            session.execute(insert(FindingsRow).prefix_with("OR REPLACE"), values)
        return True

    def entries(self, search: str = "") -> list[Entry]:
        wanted = _folded(search)
        with self._database.reading() as session:
            found = session.scalars(select(ProjectRow)).all()
            return [_entry(session, r) for r in found if not wanted or _has(session, r, wanted)]

    def delete(self, id: int) -> None:
        with self._database.erasing() as session:
            session.execute(delete(ProjectRow).where(ProjectRow.id == id))
        self._recent = None
        self._database.scrub()

    def _keep(self, project: Project) -> Project:
        self._recent = project
        return project


def check_version(project: Project, version: int) -> None:
    if version != project.version:
        raise ConflictError(
            "This project was changed in another tab, so your last step was not saved: "
            "look at the page as it is now, and repeat the step if you still want it."
        )


def _row(session: Session, id: int) -> ProjectRow:
    row = session.get(ProjectRow, id) if 0 < id < 2**63 else None
    if row is None:
        raise MissingError("That project is no longer in the history: open another, or start one.")
    return row


def _advance(
    session: Session, row: ProjectRow, parts: Parts, change: ProjectChange, bodies: Bodies
) -> Project:
    rows.write_change(session, row.id, change)
    new = change.coming
    numbers = [*(t.id for t in new.types), *(t.id for t in new.texts)]
    row.serial = max([row.serial - 1, *numbers, *(label.serial for label in new.labels)]) + 1
    row.version += 1
    row.updated = time.time()
    return _project(session, row, applied(parts, change), bodies)


def _project(session: Session, row: ProjectRow, parts: Parts, known: Bodies) -> Project:
    undo, redo = (session.scalar(_step_name(row.id, n)) for n in (row.step, row.step + 1))
    bodies = rows.read_bodies(session, row.id, parts, known)
    return Project(row.id, row.title, row.version, row.serial, parts, bodies, undo, redo)


def _step_name(id: int, number: int) -> Any:
    return select(LabStepRow.name).filter_by(project_id=id, number=number)


def _of_texts(column: Any, id: int) -> Any:
    """A query on the bodies of the texts that are in the project now."""
    present = select(TextRow.id).filter_by(project_id=id)
    return select(column).where(BodyRow.project_id == id, BodyRow.text.in_(present))


def _folded(text: str) -> str:
    return without_accents(spelling(text))


def _has(session: Session, row: ProjectRow, wanted: str) -> bool:
    queries = [
        select(TypeRow.name).filter_by(project_id=row.id),
        select(TextRow.title).filter_by(project_id=row.id),
        _of_texts(BodyRow.content, row.id),
    ]
    fields = (field for query in queries for field in session.scalars(query).all())
    return wanted in _folded(row.title) or any(wanted in _folded(field) for field in fields)


def _entry(session: Session, row: ProjectRow) -> Entry:
    def counted(query: Any, noun: str) -> str:
        number = session.scalar(query) or 0
        return f"{number:,} {noun}{'s' * (number != 1)}"

    words = counted(_of_texts(func.sum(BodyRow.words), row.id), "word")
    types = counted(select(func.count(TypeRow.id)).where(TypeRow.project_id == row.id), "type")
    labels = select(func.count(LabelRow.type)).where(LabelRow.project_id == row.id)
    return Entry(
        tab="lab",
        id=row.id,
        title=row.title,
        details=f"NER lab · {words}",
        updated=row.updated,
        status=f"{counted(labels, 'label')} of {types}",
    )
