from dataclasses import replace

import pytest

from pov_assistant import Choice, Narrator, Rename, pipeline
from pov_assistant.manuscripts import read_manuscript
from pov_assistant.records import Settings, Span
from pov_assistant.review.choices import with_choice
from pov_assistant.review.corrections import with_settings
from pov_assistant.review.redrafting import redraft
from pov_assistant.review.state import Review
from pov_assistant.review.who import with_person
from pov_assistant.runtime import silent

pytestmark = pytest.mark.models
TEXT = "I met Helen.\n\nHelen waved.\n\nThen Helen left."


def manuscript(text):
    return read_manuscript(text.encode(), "story.txt")


def renamed(review, new):
    return with_settings(review, replace(review.result.settings, renames=(Rename("Helen", new),)))


@pytest.fixture
def review():
    return Review.of(manuscript(TEXT), pipeline.run(TEXT, Settings(narrator=Narrator("Tom", "he"))))


def test_a_rename_and_its_choices_outlive_a_new_draft_and_another_name(review):
    review = renamed(review, "Ellen")
    first, second, _ = (slot for slot in review.result.slots if slot.kind == "name")
    review = with_choice(with_choice(review, first.choice("Ellen")), second.choice("Helen"))
    review = renamed(redraft(review, manuscript(f"Helen rang.\n\n{TEXT}"), silent), "Ada")
    assert review.result.text == "Ada rang.\n\nTom met Ada.\n\nHelen waved.\n\nThen Ada left."
    assert not review.lost


def test_new_pronouns_follow_the_writers_word_on_who_is_meant():
    text = "I met Helen at noon.\n\nRuth came later, and I saw that she was cold."
    settings = Settings(narrator=Narrator("Mara", "she"))
    review = Review.of(manuscript(text), pipeline.run(text, settings))
    helen = next(each for each in review.result.reading.cast if "Helen" in each.names)
    at = text.index("she")
    review = with_person(review, Span(at, at + 3), helen.id)
    review = with_settings(review, replace(settings, renames=(Rename("Helen", "Alan", "he"),)))
    [slot] = [slot for slot in review.result.slots if slot.start == at]
    assert slot.chosen in ("he", "Alan")


def test_a_rewording_gets_the_new_name_and_a_stretch_left_alone_is_asked_about(review):
    review = with_choice(review, Choice(14, 26, "Helen waved twice."))
    review = renamed(with_choice(review, Choice(28, len(TEXT))), "Ellen")
    assert review.result.text == "Tom met Ellen.\n\nEllen waved twice.\n\nThen Helen left."
    assert ["still has “Helen”" in flag.reason for flag in review.open_questions] == [True]
