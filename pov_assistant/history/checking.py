"""Whether a file is a sound history that this release can open."""

import logging
import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from pov_assistant.errors import StorageError
from pov_assistant.history.upgrading import revisions

_log = logging.getLogger(__name__)
_HEADER = b"SQLite format 3\0"
_WITHOUT_A_LOG = b"\x01\x01"
"""Bytes 18 and 19 of the header of a file that is not in WAL mode."""


def open_read_only(path: Path) -> closing[sqlite3.Connection]:
    # `Path.as_uri` puts the server of a Windows share where SQLite allows no name.
    address = f"file:{quote(os.fsencode(path), safe='')}?mode=ro"
    return closing(sqlite3.connect(address, uri=True, timeout=20))


def check(path: Path, way_out: str, *, may_be_empty: bool = False) -> None:
    """Raise `StorageError` if it is damaged, another program's or too new. It is only read."""
    with open_read_only(path) as db:
        try:
            sound = db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
        except sqlite3.OperationalError:
            raise  # locked or unreadable, which is not damage
        except sqlite3.DatabaseError:
            sound = False
        if not sound:
            raise StorageError(f"The history at {path} is damaged: {way_out}.")
        tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
        if may_be_empty and not tables:
            return
        if "alembic_version" not in tables:
            raise StorageError(f"{path} is not a history of this app: {way_out}.")
        found = {name for (name,) in db.execute("SELECT version_num FROM alembic_version")}
    if found - set(revisions()):
        raise StorageError(
            f"The history at {path} is from a newer release: upgrade pov-assistant, "
            "or set POV_ASSISTANT_HOME to another folder."
        )


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def set_aside_stale_log(path: Path) -> None:
    """Keep the log of a killed app from being laid over a backup that was copied in by hand.

    Backups are written without WAL mode, so a log beside one cannot be its own.
    """
    log = log_of(path)
    if not log.exists() or not log.stat().st_size:
        return
    with path.open("rb") as file:
        header = file.read(20)
    if header.startswith(_HEADER) and header[18:] == _WITHOUT_A_LOG:
        aside = log.replace(path.with_name(f"stale-log-{time.strftime('%Y-%m-%d-%H%M%S')}"))
        _log.warning("%s belongs to an earlier history, so it was moved to %s.", log, aside)
