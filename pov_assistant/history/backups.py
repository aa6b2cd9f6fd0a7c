"""Copies of the history: the writer's own, the automatic ones, and putting one back."""

import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pov_assistant.errors import StorageError
from pov_assistant.history.checking import check, log_of, open_read_only

KEPT_DAYS = 5
_AUTOMATIC = "automatic-????-??-??.sqlite3"
_UNFINISHED = ".unfinished-"


def backup_name() -> str:
    return f"pov-assistant-{time.strftime('%Y-%m-%d')}.sqlite3"


def backups_folder(history: Path) -> Path:
    return history.with_name("backups")


def automatic_copies(history: Path) -> list[Path]:
    """Oldest first."""
    return sorted(backups_folder(history).glob(_AUTOMATIC))


def back_up(history: Path, target: Path) -> None:
    """Write one file that needs no other, whole or not at all. The app may be running."""
    with _explained(f"The history could not be copied to {target}"):
        check(history, "it was not copied, so that it replaces no good backup")
        with _copied(history, target.parent) as copy:
            copy.replace(target)


def backup_bytes(history: Path) -> bytes:
    """What `back_up` would write. It passes through no folder but the history's own."""
    with _explained("The history could not be copied"):
        check(history, "restore an earlier backup")
        with _copied(history, history.parent) as copy:
            return copy.read_bytes()


def copy_today(history: Path) -> None:
    """Make or renew today's automatic copy, and remove those past the last few."""
    folder = backups_folder(history)
    with _explained(f"No automatic copy of the history could be made in {folder}"):
        folder.mkdir(mode=0o700, exist_ok=True)
        today = folder / f"automatic-{time.strftime('%Y-%m-%d')}.sqlite3"
        back_up(history, today)
        earlier = [copy for copy in automatic_copies(history) if copy != today]
        for copy in earlier[: 1 - KEPT_DAYS]:
            copy.unlink()


def remove_automatic_copies(history: Path) -> None:
    """Also what a kill left of a copy that was being made."""
    folders = (history.parent, backups_folder(history))
    unfinished = [file for folder in folders for file in folder.glob(f"{_UNFINISHED}*")]
    for copy in [*automatic_copies(history), *unfinished]:
        copy.unlink(missing_ok=True)


def restore(backup: Path, history: Path) -> Path | None:
    """Put a backup in the history's place, and return where the one that it replaces now is."""
    with _explained(f"{backup} could not be restored to {history}"):
        if not backup.is_file():
            raise StorageError(f"There is no file {backup}: check its name and folder.")
        if history.exists() and backup.samefile(history):
            raise StorageError(f"{backup} is the history itself: give a backup of it.")
        check(backup, "choose another backup")
        history.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _copied(backup, history.parent) as copy:
            replaced = _set_aside(history) if history.exists() else None
            for ending in ("-wal", "-shm", "-journal"):
                history.with_name(history.name + ending).unlink(missing_ok=True)
            copy.replace(history)
    return replaced


def _set_aside(history: Path) -> Path:
    with closing(sqlite3.connect(history, timeout=0)) as db:
        try:
            # In WAL mode even an idle connection of another program stands in the way of this.
            db.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.DatabaseError as error:
            # Any other fault is damage, which is what a backup is for.
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise StorageError(
                    f"The history at {history} is in use: stop the app, then restore it."
                ) from error
    folder = backups_folder(history)
    folder.mkdir(mode=0o700, exist_ok=True)
    aside = _new_file(folder, f"replaced-{time.strftime('%Y-%m-%d-%H%M')}-", ".sqlite3")
    history.replace(aside)
    if log_of(history).exists():
        log_of(history).replace(log_of(aside))
    return aside


@contextmanager
def _copied(source: Path, folder: Path) -> Iterator[Path]:
    """By SQLite's own backup, which includes what is still in the write-ahead log."""
    copy = _new_file(folder, _UNFINISHED)
    try:
        with open_read_only(source) as original, closing(sqlite3.connect(copy)) as target:
            target.execute("PRAGMA fullfsync=ON")
            original.backup(target)
            target.execute("PRAGMA journal_mode=DELETE")
        yield copy
    finally:
        copy.unlink(missing_ok=True)


def _new_file(folder: Path, prefix: str, suffix: str = "") -> Path:
    """Empty, under a name that is free, and readable by its owner alone."""
    descriptor, name = tempfile.mkstemp(suffix, prefix, folder)
    os.close(descriptor)
    return Path(name)


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise StorageError(
            f"{failure} ({getattr(error, 'strerror', None) or error}): "
            "check that the disk has room and that you may read and write there."
        ) from error
