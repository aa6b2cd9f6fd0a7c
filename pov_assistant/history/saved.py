"""What stories and lab projects have in common."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError
from sqlalchemy.orm import Mapped, Session, mapped_column

from pov_assistant.errors import StorageError
from pov_assistant.history.database import Database
from pov_assistant.history.entries import clean_title


class SavedRow:
    # A tab left open on deleted work must not find other work under its id.
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    title: Mapped[str]
    updated: Mapped[float]
    version: Mapped[int]
    """Counts every change, undo and redo, so that a tab can tell that it is behind."""
    step: Mapped[int]
    """The last step in force. Those after it can be redone."""
    place: Mapped[str]
    """Where the writer was, as JSON that the page describes."""


class SavedWork:
    def __init__(self, database: Database, find: Callable[[Session, int], SavedRow]) -> None:
        self._database, self._find = database, find

    def place(self, id: int) -> dict[str, Any]:
        with self._database.reading() as session:
            return json.loads(self._find(session, id).place)

    def remember(self, id: int, place: dict[str, Any]) -> None:
        with self._database.writing() as session:
            self._find(session, id).place = json.dumps(place)

    def rename(self, id: int, title: str) -> None:
        with self._database.writing() as session:
            self._find(session, id).title = clean_title(title)

    @contextmanager
    def _understood(self, row: SavedRow) -> Iterator[None]:
        try:
            yield
        except ValidationError as error:
            raise StorageError(
                f"“{row.title}” in {self._database.path} is damaged or from a newer release: "
                "upgrade pov-assistant, or put a backup of that file in its place."
            ) from error
