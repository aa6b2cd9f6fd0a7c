"""What a release stored must open in every later one. Never make a dump again: add another."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pov_assistant.history.database import Database
from pov_assistant.history.stories import Stories
from pov_assistant.records import Span
from pov_assistant.web.story.browsing import Browsing
from pov_assistant.web.story.choosing import Choosing
from pov_assistant.web.story.exporting import Exporting
from pov_assistant.web.story.navigation import Cursor

TEXT = """\
# Chapter 1

Mara Quinn walks to the *old* gate. {} late, and Nessa waves. \
Nessa has Mara’s key, and she hides it.

> I am a letter.

# Chapter 2

{}
"""
FIRST = TEXT.format("She’s", "“Wait,” Mara says. They go in.")
SAVED = TEXT.format("The doctor is", "“Wait,” Tom says. Both go in.\n\nHe rests.")


@pytest.fixture(
    params=sorted(Path(__file__).with_name("dumps").glob("*.sql")), ids=lambda p: p.stem
)
def old(request, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite3")) as connection:
        connection.executescript(request.param.read_text(encoding="utf-8"))
    with Database(tmp_path / "old.sqlite3") as database:
        yield Stories(database)


def test_it_opens_as_it_was_left(old):
    (entry,) = old.entries("nessa")
    assert (entry.title, entry.status) == ("The Gate", "All checked")
    view = Browsing(old).open(entry.id)
    assert (view["section"], view["place"].view) == (1, "sides")
    assert Exporting(old).text(entry.id, old.open(entry.id).version) == SAVED
    assert old.open(entry.id).review.result.settings.characters[0].names[0] == "Nessa Reddy"


def test_its_steps_are_redone_and_undone(old):
    story, _ = old.redo(old.open(1))
    assert story.review.result.text == SAVED.replace("He rests", "I rest")
    while story.undo:
        story, _ = old.undo(story)
    assert story.review.result.text == FIRST


def test_the_review_can_go_on(old):
    story = old.open(1)
    at = story.review.result.source.index("I walk")
    Choosing(old).choose(Cursor(1, story.version, selected=Span(at, at + 1)), "The guest")
    text = Exporting(old).text(1, old.open(1).version)
    assert "The guest walks to the *old* gate. The doctor is late" in text
