import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from pov_assistant.errors import StorageError
from pov_assistant.history import backups
from pov_assistant.history.database import Database, default_path
from pov_assistant.history.stories import Stories

pytestmark = pytest.mark.models


def titles(path=None):
    with Database(path) as database:
        return sorted(entry.title for entry in Stories(database).entries())


def everything_in(folder):
    return b"".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())


@pytest.fixture
def backup(review_of, tmp_path):
    """A backup with one story. The history has since been renamed by an app that was killed."""
    with Database() as database:
        Stories(database).create("Old", review_of("I rowed home."))
        backups.back_up(database.path, tmp_path / "backup.sqlite3")  # while it is all in the log
    script = (
        "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]);"
        "db.execute(\"UPDATE stories SET title = 'New'\"); db.commit(); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, default_path()], check=True)
    assert default_path().with_name("history.sqlite3-wal").stat().st_size
    return tmp_path / "backup.sqlite3"


def test_a_restore_after_a_kill_loses_neither_history(backup):
    before = backup.read_bytes()
    replaced = backups.restore(backup, default_path())
    assert (titles(), titles(replaced)) == (["Old"], ["New"])
    assert backup.read_bytes() == before


def test_a_backup_copied_in_by_hand_is_not_overlaid_by_the_old_log(backup, caplog):
    shutil.copyfile(backup, default_path())
    assert titles() == ["Old"]
    assert "belongs to an earlier history" in caplog.text


def test_a_damaged_history_is_not_copied_and_can_be_replaced(backup):
    assert titles() == ["New"]
    backups.copy_today(default_path())
    default_path().write_bytes(b"Chapter one. " * 500)
    with pytest.raises(StorageError, match="is damaged"):
        backups.copy_today(default_path())
    replaced = backups.restore(backups.automatic_copies(default_path())[-1], default_path())
    assert titles() == ["New"]
    assert replaced.read_bytes() == b"Chapter one. " * 500


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged"),
        (lambda path: path.write_bytes(b""), "not a history"),
        (lambda path: path.unlink(), "There is no file"),
    ],
)
def test_a_bad_backup_replaces_nothing(backup, harm, message):
    harm(backup)
    with pytest.raises(StorageError, match=message):
        backups.restore(backup, default_path())
    assert titles() == ["New"]


def test_a_history_in_use_is_not_replaced(backup):
    with Database(), pytest.raises(StorageError, match="stop the app"):
        backups.restore(backup, default_path())
    assert titles() == ["New"]


def test_a_few_dated_copies_are_kept_but_none_of_an_empty_history(database, stories, review_of):
    database.look_after()
    assert backups.automatic_copies(database.path) == []
    stories.create("One", review_of("I rowed home."))
    backups.backups_folder(database.path).mkdir()
    for day in range(1, 8):
        (backups.backups_folder(database.path) / f"automatic-2020-01-0{day}.sqlite3").touch()
    database.look_after()
    *earlier, today = backups.automatic_copies(database.path)
    assert [copy.stem[-1] for copy in earlier] == ["4", "5", "6", "7"]
    assert titles(today) == ["One"]


def test_deleting_covers_the_automatic_copies(database, stories, review_of, history_home):
    stories.create("Kept", review_of("I rowed home."))
    doomed = stories.create("Zanzibar", review_of("I hid the Zanzibar letters."))
    database.look_after()
    (copy,) = backups.automatic_copies(database.path)
    shutil.copy(copy, copy.with_name("automatic-2020-01-01.sqlite3"))
    stories.delete(doomed.id)
    assert b"Zanzibar" not in everything_in(history_home)
    assert [titles(copy) for copy in backups.automatic_copies(database.path)] == [["Kept"]]


def test_erasing_that_a_full_disk_stopped_is_said_and_finished_later(review_of, history_home):
    resource = pytest.importorskip("resource")
    with Database() as database:
        doomed = Stories(database).create("Zanzibar", review_of("I hid the Zanzibar letters."))
    with closing(sqlite3.connect(default_path())) as db:
        db.executescript("CREATE TABLE ballast AS SELECT zeroblob(9000000)")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with Database() as database:
        resource.setrlimit(resource.RLIMIT_FSIZE, (4_000_000, limits[1]))
        try:
            with pytest.raises(StorageError, match=r"It is deleted, but .*Finish erasing"):
                Stories(database).delete(doomed.id)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    with Database() as database:
        assert database.needs_scrub()
        database.look_after()
        assert not database.needs_scrub()
    assert b"Zanzibar" not in everything_in(history_home)


def test_a_commit_asks_the_drive_itself_to_write(database):
    with database.engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
