"""The review page's actions in any order, without a browser."""

import random
from contextlib import suppress

import pytest

from pov_assistant import pipeline
from pov_assistant.errors import InputError
from pov_assistant.history.database import Database
from pov_assistant.history.stories import Stories
from pov_assistant.records import Narrator, Span
from pov_assistant.web.story.adjusting import Adjusting
from pov_assistant.web.story.browsing import Browsing
from pov_assistant.web.story.choosing import Choosing
from pov_assistant.web.story.exporting import Exporting
from pov_assistant.web.story.navigation import Cursor
from pov_assistant.web.story.starting import Starting

pytestmark = pytest.mark.models


@pytest.fixture
def stories():
    with Database() as database:
        yield Stories(database)


def cursor_of(view, order="reading"):
    selected = view["item"] and Span(*view["item"]["at"])
    return Cursor(view["id"], view["version"], view["section"], selected, order)


@pytest.mark.parametrize("seed", range(2))
def test_any_run_of_actions_leaves_a_sound_story_and_can_be_undone(stories, review_of, seed):
    text = Starting(stories).sample()["text"]
    first = stories.create("Sample", review_of(text))
    browsing, choosing, adjusting = Browsing(stories), Choosing(stories), Adjusting(stories)
    dice = random.Random(seed)

    def stretch():
        start = dice.randrange(len(text))
        return Span(start, min(start + dice.choice([1, 20, 400]), len(text)))

    def sentence():
        return Span(*browsing.wording(first.id, stretch(), dice.random() < 0.5)["at"])

    def passage():
        return Span(*dice.choice(browsing.passage(first.id, stretch(), True)["extents"])["at"])

    actions = [
        lambda at: browsing.step(at, dice.choice(["doubts", "changes"]), dice.random() < 0.3),
        lambda at: browsing.go(at, to=stretch()),
        lambda at: choosing.choose(at, dice.choice([None, "Own"])),
        lambda at: choosing.replace_stretch(at, sentence(), dice.choice(["", "New words."])),
        lambda at: choosing.replace_stretch(at, passage(), None),
        lambda at: adjusting.mark(at, passage(), Narrator("Tom", "he")),
        lambda at: adjusting.set_rate(at, dice.choice(["less", "more"])),
        choosing.accept,
        choosing.release,
        choosing.undo,
        choosing.redo,
    ]
    view = browsing.open(first.id)
    for _ in range(60):
        with suppress(InputError):
            view = dice.choice(actions)(cursor_of(view, dice.choice(["reading", "risk"])))
        result = stories.open(first.id).review.result
        assert result.text == pipeline.with_settings(result, result.settings).text
        assert view["left"] == sum(section["left"] for section in view["sections"])
    while view["undo"]:
        view = choosing.undo(cursor_of(view))
    assert stories.open(first.id).review.result == first.review.result


def test_accepting_every_doubt_changes_no_word(stories, review_of):
    story = stories.create("Sample", review_of(Starting(stories).sample()["text"]))
    view = Browsing(stories).open(story.id)
    assert view["left"] > 0
    for _ in range(view["left"] + 1):
        view = Choosing(stories).accept(cursor_of(view))
    assert view["left"] == 0
    assert Exporting(stories).text(story.id, view["version"]) == story.review.result.text


def test_a_title_cannot_steer_where_an_export_is_saved(stories, review_of):
    story = stories.create('../a\\b: "c"?', review_of("I walk."))
    name = Exporting(stories).file(story.id, 1, "text", tracked=False, comments=False)["name"]
    assert name == "a b c (third person).txt"
