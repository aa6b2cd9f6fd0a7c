from dataclasses import replace

import pytest

from pov_assistant import pipeline, revise
from pov_assistant.errors import InputError
from pov_assistant.history.corrections import with_settings
from pov_assistant.history.redrafting import redraft
from pov_assistant.history.review import Review
from pov_assistant.manuscripts import read_manuscript
from pov_assistant.records import Character, Choice, Narrator, Passage, Settings
from pov_assistant.runtime import silent

pytestmark = pytest.mark.models

A, B, C, NOD = "At dawn I walk.", "At noon I eat my bread.", "At dusk I rest.", "Then I nod."


def updated(review, text):
    return redraft(review, read_manuscript(text.encode(), "new.txt"), silent)


def numbered(review):
    """Each "I" is given a wording of its own: N0, N1 and so on."""
    slots = [s for s in review.result.slots if review.result.source[s.start : s.end] == "I"]
    choices = [Choice(slot.start, slot.end, f"N{at}") for at, slot in enumerate(slots)]
    return review.with_result(revise(review.result, *choices))


@pytest.mark.parametrize(
    ("old", "new", "kept", "lost"),
    [
        ([A, B, C], [A, B, C], "N0 N1 N2", 0),
        ([A, B, C], ["😀 A new start.", A, B, C], "N0 N1 N2", 0),
        ([A, B, C], [C, A, B], "N2 N0 N1", 0),
        ([A, B, C], [A, "At noon I eat my soup.", C], "N0 N2", 1),
        ([A, B, C], [A, " At  noon I\u00a0eat my bread. ", C], "N0 N1 N2", 0),
        ([A, NOD, B, NOD, C], [B, NOD, C], "N2 N3 N4", 2),
        ([NOD, NOD], [NOD, NOD], "N0 N1", 0),
    ],
)
def test_choices_follow_their_paragraphs(review_of, old, new, kept, lost):
    review, missed = updated(numbered(review_of("\n\n".join(old))), "\n\n".join(new))
    result = review.result
    assert " ".join(choice.text for choice in result.choices) == kept
    assert {result.source[choice.start : choice.end] for choice in result.choices} == {"I"}
    assert len(missed) == lost


def test_a_reworded_sentence_and_a_dismissed_doubt_are_kept(review_of):
    review = review_of(f"{A}\n\n{B}\n\n> I am a letter.")
    review = review.with_result(revise(review.result, Choice(0, len(A), "Dawn came.")))
    review = replace(review, dismissed=(review.open_doubts[-1],))
    review, lost = updated(review, f"{C}\n\n{review.result.source}")
    assert "\n\nDawn came.\n\n" in review.result.text
    assert not review.doubts[-1].is_open
    assert lost == []


def test_a_chapter_keeps_its_narrator_when_it_is_renumbered_and_rewritten_in_part(review_of):
    old = f"Chapter 1\n\n{A}\n\nChapter 2\n\n{B}\n\n{C}"
    passage = Passage(old.index("Chapter 2"), len(old), Narrator("Tom", "he"))
    new = f"Chapter 1\n\n{A}\n\nChapter 2\n\n{NOD}\n\nChapter 3\n\nI wake.\n\n{B}"
    review, lost = updated(review_of(old, passages=(passage,)), new)
    assert "Then Mara" in review.result.text
    assert "Chapter 3\n\nTom wakes." in review.result.text
    assert lost == []


def test_a_marked_passage_that_was_rewritten_is_listed(review_of):
    review = review_of(f"{A}\n\n{B}", passages=(Passage(0, len(A), Narrator("Tom", "he")),))
    assert [each.what for each in updated(review, f"{C}\n\n{B}")[1]] == ["Told by Tom"]


def test_a_correction_follows_its_character_whose_number_has_changed():
    text = "I met Robin at the gate. Robin smiled at me.\n\nI liked Robin."
    result = pipeline.run(text, Settings(narrator=Narrator("Mara", "she")))
    review = Review.of(read_manuscript(text.encode(), "old.txt"), result)
    robin = next(character for character in result.reading.cast if "Robin" in character.names)
    corrected = replace(result.settings, characters=(replace(robin, pronouns="they"),))
    first = "Anna came. Anna sat. Anna spoke. I let Anna talk, and Anna left.\n\n"
    review, lost = updated(with_settings(review, corrected), first + text)
    (correction,) = review.result.settings.characters
    (found,) = [c for c in review.result.reading.cast if c.id == correction.id]
    assert (found.names[0], correction.pronouns, lost) == ("Robin", "they", [])


def test_a_character_that_the_writer_added_is_kept(review_of):
    review = review_of(A, characters=(Character(7, ("Ysolde",), None),))
    (kept,) = updated(review, B)[0].result.settings.characters
    assert kept.names == ("Ysolde",)


def test_the_rewritten_text_is_not_taken_for_a_draft(review_of):
    review = review_of(A)
    with pytest.raises(InputError, match="revised original"):
        updated(review, review.result.text)
