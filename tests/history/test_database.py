import sqlite3
import stat
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

import pov_assistant.web.server  # noqa: F401 (it imports every table)
from pov_assistant.errors import StorageError
from pov_assistant.history.database import Base, Database, default_path


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def test_the_migrations_build_the_tables_that_the_code_expects(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_it_is_created_in_the_home_folder_in_wal_mode(database, history_home):
    assert database.path == history_home / "history.sqlite3"
    with database.reading() as session:
        assert session.scalar(text("PRAGMA journal_mode")) == "wal"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no mode bits")
def test_only_its_owner_can_read_it(database, history_home):
    files = [history_home, *history_home.iterdir()]
    assert len(files) == 4  # the folder, the file, its log and the log's index
    assert [stat.S_IMODE(file.stat().st_mode) & 0o077 for file in files] == [0] * 4


@pytest.mark.parametrize("folder", ["100% mine", "a?b#c", "Ünï çode"])
def test_any_folder_name_will_do(tmp_path, folder):
    if sys.platform == "win32" and "?" in folder:
        pytest.skip("Windows has no such names")
    path = tmp_path / folder / "history.sqlite3"
    for _ in range(2):
        with Database(path):
            assert path.stat().st_size > 0


def overwrite_the_middle(path):
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * 8192 + data[4096 + 8192 :])


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        (lambda path: path.write_bytes(b"Chapter one. " * 500), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged"),
        (overwrite_the_middle, "is damaged"),
        (lambda path: run_sql(path, "UPDATE alembic_version SET version_num='9999'"), "newer"),
        (lambda path: run_sql(path, "DROP TABLE alembic_version"), "not a history"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_untouched(harm, message):
    with Database():
        path = default_path()
    harm(path)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=message) as raised:
        Database()
    assert str(path) in str(raised.value)
    assert path.read_bytes() == before


def test_a_home_that_is_a_file_is_explained(history_home):
    history_home.write_text("")
    with pytest.raises(StorageError, match="could not be opened"):
        Database()
