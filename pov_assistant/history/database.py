"""The history's file: where it is, whether it is sound, and transactions on it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import ClassVar, Self
from urllib.parse import quote

import platformdirs
from sqlalchemy import URL, Connection, Float, create_engine, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import DeclarativeBase, Session

from pov_assistant.errors import StorageError
from pov_assistant.history.upgrading import copies_of, revisions, upgrade

_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",  # a commit outlives a power cut
    "foreign_keys=ON",
    "secure_delete=ON",
    "temp_store=MEMORY",  # or VACUUM would copy the manuscripts into a temporary file
)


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
        known = revisions()
        with self._explained("opened"):
            if self.path.exists() and self.path.stat().st_size:
                self._check(known)
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            # SQLite gives its side files the permissions of this one.
            self.path.touch(mode=0o600)
            self.path.chmod(0o600)
        with self._explained("saved"):
            upgrade(self.engine, self.path, known[-1])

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

    def scrub(self) -> None:
        """Call after a deletion: the log, and any copy from before an upgrade, still hold it."""
        with self._explained("tidied"), closing(self.engine.raw_connection()) as connection:
            for copy in copies_of(self.path):
                copy.unlink()
            cursor = connection.cursor()
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            if cursor.fetchall()[0][0]:
                raise StorageError(
                    f"Another program is reading {self.path}, so the deleted text is still in "
                    "that file: close the program and restart this app."
                )

    def _check(self, known: list[str]) -> None:
        way_out = "move it away to start a new one, or put a backup in its place"
        # `Path.as_uri` puts the server of a Windows share where SQLite allows no name.
        address = f"file:{quote(os.fsencode(self.path), safe='')}?mode=ro"
        with closing(sqlite3.connect(address, uri=True)) as db:
            try:
                sound = db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
            except sqlite3.OperationalError:
                raise  # locked or unreadable, which is not damage
            except sqlite3.DatabaseError:
                sound = False
            if not sound:
                raise StorageError(f"The history at {self.path} is damaged: {way_out}.")
            tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
            if not tables:
                return
            if "alembic_version" not in tables:
                raise StorageError(f"{self.path} is not a history of this app: {way_out}.")
            found = {name for (name,) in db.execute("SELECT version_num FROM alembic_version")}
        if found - set(known):
            raise StorageError(
                f"The history at {self.path} is from a newer release: upgrade pov-assistant, "
                "or set POV_ASSISTANT_HOME to another folder."
            )

    @contextmanager
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error, OSError) as error:
            cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
            raise StorageError(
                f"The history at {self.path} could not be {verb} ({cause}): "
                "check that the disk has room and that you may write there, then try again."
            ) from error


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # `_begin` takes over, so that a migration is atomic too
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: Connection) -> None:
    # A writer takes the lock at once: one that began as a reader would fail and not wait.
    writing = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
