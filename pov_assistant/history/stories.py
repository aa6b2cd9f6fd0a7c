"""Saved stories. Each change is one transaction, and one step that can be undone."""

import json
import time
from dataclasses import dataclass, replace
from threading import Lock

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from pov_assistant.errors import InputError
from pov_assistant.history import changes, rows
from pov_assistant.history.database import Database
from pov_assistant.history.entries import Entry, clean_title
from pov_assistant.history.errors import ConflictError, MissingError
from pov_assistant.history.saved import SavedWork
from pov_assistant.history.tables import DraftRow, StepRow, StoryRow
from pov_assistant.records import Span
from pov_assistant.review.state import Review

KEPT_IN_MEMORY = 3


@dataclass(frozen=True)
class Story:
    id: int
    title: str
    version: int
    draft: int
    review: Review
    undo: str | None
    """The label of the step that an undo would take back."""
    redo: str | None

    def check_version(self, version: int) -> None:
        if version != self.version:
            raise ConflictError(
                "This story was changed in another tab, so your last step was not saved: "
                "look at the page as it is now, and repeat the step if you still want it."
            )


class Stories(SavedWork):
    def __init__(self, database: Database) -> None:
        super().__init__(database, _row)
        self._recent: dict[int, Story] = {}
        self._lock = Lock()

    def create(self, title: str, review: Review) -> Story:
        side = changes.whole(review, draft=1)
        row = StoryRow(title=clean_title(title), updated=time.time(), version=1, step=0, place="{}")
        rows.describe(row, side.frame, review)
        with self._database.writing() as session:
            session.add(row)
            session.flush()
            session.add(rows.draft_row(row.id, 1, review.draft))
            rows.write_parts(session, row.id, changes.Change(changes.Side(side.frame), side))
            story = _story(session, row, review)
        return self._keep(story)

    def open(self, id: int) -> Story:
        """The story as it was last saved, by this process or another. No model is run."""
        with self._database.reading() as session:
            row = _row(session, id)
            known = self._recent.get(id)
            if known and known.version == row.version:
                return replace(known, title=row.title)
            with self._understood(row):
                draft = rows.read_draft(session, id, row.draft)
                review = changes.assemble(draft, rows.read_side(session, row))
            return self._keep(_story(session, row, review))

    def save(self, story: Story, review: Review, label: str, at: Span | None = None) -> Story:
        """Make `review` the story's state, unless the story was changed since it was opened."""
        old = changes.whole(story.review, story.draft)
        with self._database.writing() as session:
            row = _row(session, story.id)
            story.check_version(row.version)
            number = story.draft
            if review.draft is not story.review.draft:
                last = select(func.max(DraftRow.number)).where(DraftRow.story_id == story.id)
                number = (session.scalar(last) or 0) + 1
                session.add(rows.draft_row(story.id, number, review.draft))
            change = changes.between(old, changes.whole(review, number))
            if change.before == change.after:
                return story
            row.step += 1
            undone = (StepRow.story_id == story.id) & (StepRow.number >= row.step)
            session.execute(delete(StepRow).where(undone))
            step = StepRow(story_id=story.id, number=row.step, label=label)
            step.start, step.end = (at.start, at.end) if at else (None, None)
            step.change = rows.pack(change)
            session.add(step)
            saved = _advance(session, row, change, review)
        return self._keep(saved)

    def undo(self, story: Story) -> tuple[Story, Span | None]:
        """The story one step back, and where that step was taken."""
        return self._travel(story, back=True)

    def redo(self, story: Story) -> tuple[Story, Span | None]:
        return self._travel(story, back=False)

    def entries(self, search: str = "") -> list[Entry]:
        wanted = _folded(search)
        with self._database.reading() as session:
            found = session.scalars(select(StoryRow)).all()
            return [_entry(row) for row in found if not wanted or _has(session, row, wanted)]

    def delete(self, id: int) -> None:
        with self._database.erasing() as session:
            session.execute(delete(StoryRow).where(StoryRow.id == id))
        with self._lock:
            self._recent.pop(id, None)
        self._database.scrub()

    def _travel(self, story: Story, *, back: bool) -> tuple[Story, Span | None]:
        with self._database.writing() as session:
            row = _row(session, story.id)
            story.check_version(row.version)
            step = session.get(StepRow, (story.id, row.step if back else row.step + 1))
            if step is None:
                raise InputError(f"There is nothing to {'undo' if back else 'redo'}.")
            change = rows.unpack(step.change).reversed() if back else rows.unpack(step.change)
            side = changes.applied(changes.whole(story.review, story.draft), change)
            draft = story.review.draft
            if side.frame.draft != story.draft:
                draft = rows.read_draft(session, story.id, side.frame.draft)
            row.step += -1 if back else 1
            moved = _advance(session, row, change, changes.assemble(draft, side))
        at = None if step.start is None or step.end is None else Span(step.start, step.end)
        return self._keep(moved), at

    def _keep(self, story: Story) -> Story:
        with self._lock:
            self._recent.pop(story.id, None)
            self._recent[story.id] = story
            for id in list(self._recent)[:-KEPT_IN_MEMORY]:
                del self._recent[id]
        return story


def _row(session: Session, id: int) -> StoryRow:
    row = session.get(StoryRow, id) if 0 < id < 2**63 else None
    if row is None:
        raise MissingError("That story is no longer in the history: open another, or start anew.")
    return row


def _advance(session: Session, row: StoryRow, change: changes.Change, review: Review) -> Story:
    rows.write_parts(session, row.id, change)
    rows.describe(row, change.after.frame, review)
    row.version += 1
    row.updated = time.time()
    return _story(session, row, review)


def _story(session: Session, row: StoryRow, review: Review) -> Story:
    near = (StepRow.story_id == row.id) & StepRow.number.between(row.step, row.step + 1)
    labels = dict(session.execute(select(StepRow.number, StepRow.label).where(near)).all())
    undo, redo = labels.get(row.step), labels.get(row.step + 1)
    return Story(row.id, row.title, row.version, row.draft, review, undo, redo)


def _folded(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").split())


def _has(session: Session, row: StoryRow, wanted: str) -> bool:
    # SQLite's own matching ignores the case of ASCII letters only.
    current = (DraftRow.story_id == row.id) & (DraftRow.number == row.draft)
    text = session.scalars(select(DraftRow.text).where(current)).one()
    names = rows.load(rows.Summary, row.summary).narrators
    return any(wanted in _folded(field) for field in (row.title, *names, text))


def _entry(row: StoryRow) -> Entry:
    summary = rows.load(rows.Summary, row.summary)
    names, left = summary.narrators, summary.open_doubts
    told_by = names if len(names) < 2 else [f"{len(names)} narrators"]
    chapter = json.loads(row.place).get("chapter")
    resume = f"Resume at chapter {chapter}" if chapter else "Resume"
    return Entry(
        tab="rewrite",
        id=row.id,
        title=row.title,
        details=" · ".join([*told_by, f"{summary.words:,} word{'s' * (summary.words != 1)}"]),
        updated=row.updated,
        status=f"{left:,} left to check" if left else "All checked",
        progress=1 - left / summary.doubts if left else 1.0,
        opening=resume if left else "Open",
    )
