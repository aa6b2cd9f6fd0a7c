"""The history's file: where it is, whether it is sound, and transactions on it."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Lock
from typing import ClassVar, Self

import platformdirs
from sqlalchemy import URL, Connection, Float, create_engine, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import DeclarativeBase, Session

from pov_assistant.errors import StorageError
from pov_assistant.history import backups
from pov_assistant.history.checking import check, set_aside_stale_log
from pov_assistant.history.upgrading import copies_of, count_rows, revisions, upgrade

_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",  # a commit outlives a power cut
    "fullfsync=ON",  # on macOS, where a plain fsync stops at the drive's cache
    "foreign_keys=ON",
    "secure_delete=ON",
    "temp_store=MEMORY",  # or VACUUM would copy the manuscripts into a temporary file
)
_WAY_OUT = "put a backup in its place with pov-assistant restore, or move it away to start anew"

_log = logging.getLogger(__name__)


class Base(DeclarativeBase):
    """Every table. A change to one needs a new revision in migrations/versions."""

    type_annotation_map: ClassVar = {float: Float}  # SQLAlchemy 2.0 and 2.1 differ in their default


def default_path() -> Path:
    home = os.environ.get("POV_ASSISTANT_HOME") or platformdirs.user_data_dir("pov-assistant")
    return Path(home).expanduser().absolute() / "history.sqlite3"


class Database:
    """Creates or upgrades the file. One that it cannot use is left exactly as it is."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or default_path()
        url = URL.create("sqlite", database=str(self.path))
        self.engine = create_engine(url, hide_parameters=True, connect_args={"timeout": 20})
        event.listen(self.engine, "connect", _configure)
        event.listen(self.engine, "begin", _begin)
        self._copying = Lock()
        with self._explained("opened"):
            if self.path.exists() and self.path.stat().st_size:
                set_aside_stale_log(self.path)
                check(self.path, _WAY_OUT, may_be_empty=True)
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # SQLite gives its side files the permissions of this one.
            self.path.touch(mode=0o600)
            self.path.chmod(0o600)
        with self._explained("saved"):
            upgrade(self.engine, self.path, revisions()[-1])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with self._explained("read"), Session(self.engine) as session:
            yield session

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """One transaction, which is on the disk when the block ends."""
        engine = self.engine.execution_options(writing=True)
        session = Session(engine, expire_on_commit=False)
        with self._explained("saved"), session, session.begin():
            yield session

    @contextmanager
    def erasing(self) -> Iterator[Session]:
        """`writing`, for a deletion. Call `scrub` after it: until then `needs_scrub` is true."""
        with self.writing() as session:
            yield session
            # In the same transaction, since a full disk would have no room for a separate note.
            session.connection().exec_driver_sql("PRAGMA user_version=1")

    def needs_scrub(self) -> bool:
        with self.reading() as session:
            return bool(session.connection().exec_driver_sql("PRAGMA user_version").scalar())

    def scrub(self) -> None:
        """Erase what was deleted from the log, the file's free space and the app's own copies."""
        with self._copying:
            had_copies = bool(backups.automatic_copies(self.path))
            try:
                self._scrub()
            except (DBAPIError, sqlite3.Error, OSError) as error:
                raise self._not_erased(str(_cause(error)), "make room on the disk") from error
        if had_copies:
            self.look_after()

    def look_after(self) -> None:
        """Finish any erasing, and renew today's copy. Neither is a reason to stop the app."""
        try:
            if self.needs_scrub():
                self.scrub()
            with self._copying:
                with self.reading() as session:
                    rows = count_rows(session.connection())
                # Copies of an empty history would push out those of one that was lost.
                if any(count for name, count in rows.items() if name != "alembic_version"):
                    backups.copy_today(self.path)
        except StorageError as error:
            _log.warning("%s", error)

    def _scrub(self) -> None:
        backups.remove_automatic_copies(self.path)
        for copy in copies_of(self.path):
            copy.unlink()
        with closing(self.engine.raw_connection()) as connection:
            cursor = connection.cursor()

            def empty_the_log() -> None:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                if cursor.fetchall()[0][0]:
                    raise self._not_erased("another program is reading it", "close that program")

            empty_the_log()  # First, as it overwrites the text and needs no room. VACUUM does.
            cursor.execute("VACUUM")
            empty_the_log()
            cursor.execute("PRAGMA user_version=0")

    def _not_erased(self, cause: str, way_out: str) -> StorageError:
        return StorageError(
            f"It is deleted, but some of its text may still be in {self.path} ({cause}): "
            f"{way_out}, then press “Finish erasing” in History."
        )

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error, OSError) as error:
            raise StorageError(
                f"The history at {self.path} could not be {verb} ({_cause(error)}): "
                "check that the disk has room and that you may write there, then try again."
            ) from error


def _cause(error: Exception) -> object:
    return getattr(error, "orig", None) or getattr(error, "strerror", None) or error


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # `_begin` takes over, so that a migration is atomic too
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: Connection) -> None:
    # A writer takes the lock at once: one that began as a reader would fail and not wait.
    writing = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
