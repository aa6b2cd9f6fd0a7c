"""Brings a history of an older format up to date, without any risk to what it holds."""

import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, func, inspect, select, table

from pov_assistant.errors import StorageError

MIGRATIONS = Path(__file__).with_name("migrations")


def revisions() -> list[str]:
    """The formats that this release can open, oldest first."""
    return [script.revision for script in ScriptDirectory(str(MIGRATIONS)).walk_revisions()][::-1]


def upgrade(engine: Engine, path: Path, target: str) -> None:
    """Copy the file aside, then migrate it in one transaction, which fails if it loses a row."""
    with engine.execution_options(writing=True).connect() as connection:
        # Alembic alters a table by dropping and remaking it, which with foreign keys on would
        # delete every row that hangs on it. Inside a transaction this pragma does nothing.
        connection.connection.cursor().execute("PRAGMA foreign_keys=OFF")
        try:
            with connection.begin():
                _migrate(connection, path, target)
        finally:
            connection.connection.cursor().execute("PRAGMA foreign_keys=ON")


def copies_of(path: Path) -> list[Path]:
    """The copies that were made before upgrades."""
    return [copy for name in revisions() if (copy := _copy_name(path, name)).exists()]


def count_rows(connection: Connection) -> dict[str, int]:
    return {
        name: connection.execute(select(func.count()).select_from(table(name))).scalar_one()
        for name in inspect(connection).get_table_names()
    }


def _migrate(connection: Connection, path: Path, target: str) -> None:
    current = MigrationContext.configure(connection).get_current_revision()
    if current == target:
        return
    if current is not None:
        _copy(path, _copy_name(path, current))
    before = count_rows(connection)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, target)
    after = count_rows(connection)
    harmed = {name for name, rows in before.items() if after.get(name, 0) < rows}
    harmed.update(row[0] for row in connection.exec_driver_sql("PRAGMA foreign_key_check"))
    if harmed:
        raise StorageError(
            f"Upgrading the history at {path} would harm its {', '.join(sorted(harmed))}, so it "
            "was left as it was: use the release that wrote it, and report this."
        )


def _copy_name(path: Path, revision: str) -> Path:
    return path.with_name(f"{path.name}.format-{revision}")


def _copy(path: Path, copy: Path) -> None:
    """By SQLite's own backup, which includes what is still in the write-ahead log."""
    copy.unlink(missing_ok=True)
    copy.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)
    except sqlite3.Error:
        copy.unlink()
        raise
