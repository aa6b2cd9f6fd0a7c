"""A change of tense under review: choices, new drafts, and a narrator who looks back."""

import io
import zipfile
from dataclasses import replace

import pytest

from pov_assistant import Choice, rewrite
from pov_assistant.manuscripts import export, read_manuscript
from pov_assistant.records import Span
from pov_assistant.review.choices import with_choice
from pov_assistant.review.corrections import with_settings
from pov_assistant.review.looking_back import hedge_around, places_looking_back, without
from pov_assistant.review.redrafting import redraft
from pov_assistant.review.state import Review
from pov_assistant.runtime import silent

pytestmark = pytest.mark.models
PAST = "I was ten that year. We lived by the weir, and it rained all spring. "


def file(text):
    return read_manuscript(text.encode(), "story.txt")


def reviewed(text, **options):
    return Review.of(file(text), rewrite(text, **options))


def test_a_choice_of_tense_outlives_a_new_draft_and_a_change_of_person():
    text = "I open the shed. It smells of oil.\n\nI lost the key. I force the lock."
    review = reviewed(text, to_person=None, to_tense="past", name="Mara", pronouns="she")
    slot = next(slot for slot in review.result.slots if slot.entity == "smell")
    review = with_choice(review, slot.choice("smells"))
    review = redraft(review, file(f"The dog barks.\n\n{text}"), silent)
    assert review.result.text.startswith("The dog barked.\n\nI opened the shed. It smells of oil.")
    review = with_settings(review, replace(review.result.settings, to_person=3))
    assert "Mara opened the shed. It smells of oil." in review.result.text
    assert not review.lost


def test_a_new_tense_is_tracked_in_word():
    review = reviewed("I walk home.", to_person=None, to_tense="past")
    data = export(review.draft.manuscript, review.result, "docx")
    body = zipfile.ZipFile(io.BytesIO(data)).read("word/document.xml").decode()
    assert ">walk</w:delText>" in body
    assert ">walked</w:t>" in body


def test_a_perfect_gives_way_to_the_writers_own_words():
    text = "I open the shed and look in. I never saw the key."
    review = reviewed(text, to_person=None, to_tense="past")
    review = with_choice(review, review.result.slots[-1].choice("had never seen"))
    at = text.index("never")
    assert with_choice(review, Choice(at, at + 5, "once")).result.text.endswith(
        "I once saw the key."
    )


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("It was June, I think.", "It was June."),
        ("The bridge, I suppose, was already down.", "The bridge was already down."),
        ("I suppose the mill was shut.", "The mill was shut."),
        ("I think my boots were new.", "Her boots were new."),
        ("I think of it often.", None),
    ],
)
def test_a_bare_i_think_can_be_dropped(sentence, expected):
    review = reviewed(PAST + sentence, name="Mara", pronouns="she")
    assert places_looking_back(review.result) == 1
    at = len(PAST) + sentence.index("I ", sentence.startswith("It"))
    hedge = hedge_around(review.result, Span(at, at + 1))
    dropped = hedge and with_choice(review, without(review.result, hedge)).result.text
    assert (dropped and dropped.split("spring. ")[1]) == expected
