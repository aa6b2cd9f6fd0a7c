"""The history file that the first release wrote, and the safety of migrations."""

import gzip
import io
import json
import shutil
import sqlite3
import stat
import sys
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import docx
import pytest
from sqlalchemy import create_engine

from pov_assistant.errors import OldReadingError, StorageError
from pov_assistant.history import rows, upgrading
from pov_assistant.history.database import Database
from pov_assistant.history.stories import Stories
from pov_assistant.manuscripts import export
from pov_assistant.records import Narrator, Settings, Span
from pov_assistant.records.reading import READING_VERSION
from pov_assistant.review.corrections import with_settings
from pov_assistant.runtime import silent
from pov_assistant.web.story.adjusting import Adjusting
from pov_assistant.web.story.choosing import Choosing
from pov_assistant.web.story.navigation import Cursor

HERE = Path(__file__).parent
TEXT = (HERE / "released/b9335af.txt").read_text(encoding="utf-8")


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "history.sqlite3"
    path.write_bytes(gzip.decompress((HERE / "released/b9335af.sqlite3.gz").read_bytes()))
    return path


@pytest.fixture
def released(path):
    with Database(path) as database:
        yield Stories(database)


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def counts(path):
    engine = create_engine(f"sqlite:///{path}")
    with engine.connect() as connection:
        found = upgrading.count_rows(connection)
    engine.dispose()
    return found


def test_it_opens_with_its_text_choices_and_steps(released):
    story = released.open(1)
    result = story.review.result
    assert result.text == TEXT
    assert [choice.text for choice in result.choices] == ["The tide is slow to turn.", "The pilot"]
    assert [flag.kind for flag in result.flags] == ["kin-name"]
    story, _ = released.redo(story)
    assert (len(story.review.result.choices), story.redo) == (3, None)
    for _ in range(3):
        story, _ = released.undo(story)
    assert story.undo is None
    assert "They wait for the tide." in story.review.result.text
    assert "The pilot" not in story.review.result.text


def test_its_word_file_has_the_same_text(released):
    review = released.open(1).review
    data = export(review.draft.manuscript, review.result, "docx", tracked=False)
    assert [p.text for p in docx.Document(io.BytesIO(data)).paragraphs] == TEXT.split("\n\n")


def test_its_verbs_follow_new_pronouns_and_a_chosen_name_follows_a_rename(released):
    story = released.open(1)
    first = story.review.result.slots[0]
    cursor = Cursor(1, story.version, selected=Span(first.start, first.end))
    Choosing(released).choose(cursor, "Quinn")
    review = released.open(1).review
    settings = replace(review.result.settings, narrator=Narrator("Nora Blake", "they"))
    text = with_settings(review, settings).result.text
    assert "Blake walks down" in text
    assert "and they let her" in text
    assert "The pilot counts" in text


@pytest.mark.models
def test_a_feature_asks_for_a_new_reading_which_keeps_the_choices(released):
    story = released.open(1)
    old = story.review.result
    with pytest.raises(OldReadingError, match="Read again"):
        with_settings(story.review, replace(old.settings, to_tense="past"))
    actions = Adjusting(released)
    assert actions.settings(1)["is_old_reading"]
    assert actions.read_again(Cursor(1, story.version), "cpu", silent) == {"kept": 2}
    story = released.open(1)
    new = story.review.result
    assert (new.reading.version, new.choices) == (READING_VERSION, old.choices)
    assert new.settings == old.settings
    assert "carry" in {verb.lemma for verb in new.reading.verbs}
    assert released.undo(story)[0].review.result.text == TEXT


@pytest.mark.parametrize("source", ["released", "dumps/0001.sql", "lab/revision_0002.sql"])
def test_no_migration_loses_a_row(path, source, monkeypatch):
    if source != "released":
        path.unlink()
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript((HERE / source).read_text(encoding="utf-8"))
    known = upgrading.revisions()
    for end in range(2, len(known) + 1):
        before = counts(path)
        monkeypatch.setattr("pov_assistant.history.database.revisions", lambda e=end: known[:e])
        with Database(path):
            assert before.items() <= counts(path).items()


def test_a_copy_is_set_aside_until_something_is_deleted(path):
    before = dump(path)
    with Database(path) as database:
        (copy,) = upgrading.copies_of(path)
        assert dump(copy) == before
        assert sys.platform == "win32" or stat.S_IMODE(copy.stat().st_mode) == 0o600
        Stories(database).delete(1)
        assert not copy.exists()
    assert counts(path)["drafts"] == 0


def add_migration(path, monkeypatch, body):
    folder = shutil.copytree(upgrading.MIGRATIONS, path.with_name("migrations"))
    (folder / "versions/9999_test.py").write_text(
        "import sqlalchemy as sa\nfrom alembic import op\n"
        f"revision, down_revision = '9999', '{upgrading.revisions()[-1]}'\n"
        f"def upgrade():\n    {body}\n"
    )
    monkeypatch.setattr(upgrading, "MIGRATIONS", folder)


def test_remaking_the_table_of_stories_keeps_what_hangs_on_it(path, monkeypatch):
    remake = "with op.batch_alter_table('stories', recreate='always') as table: "
    add_migration(path, monkeypatch, remake + "table.add_column(sa.Column('note', sa.Text))")
    with Database(path) as database:
        assert Stories(database).open(1).review.result.text == TEXT


def test_a_migration_that_would_lose_rows_is_not_made(path, monkeypatch):
    before = dump(path)
    add_migration(path, monkeypatch, "op.execute('DELETE FROM choices')")
    with pytest.raises(StorageError, match="would harm its choices"):
        Database(path)
    assert dump(path) == before


def test_a_damaged_record_does_not_stop_the_upgrade(path):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE drafts SET reading = '{'")
    with Database(path) as database, pytest.raises(StorageError, match=r"Harbour.*is damaged"):
        Stories(database).open(1)


def test_a_record_can_gain_a_field_without_a_migration():
    @dataclass(frozen=True, slots=True, kw_only=True)
    class Later(Settings):
        spelling: str = "British"

    stored = rows.dump(Settings(narrator=Narrator("Mara", "she")))
    assert json.loads(rows.dump(rows.load(Later, stored))) == json.loads(stored) | {
        "spelling": "British"
    }
