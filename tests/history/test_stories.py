import random
from dataclasses import replace

import pytest
from sqlalchemy import event

from pov_assistant import revise
from pov_assistant.errors import InputError, StorageError
from pov_assistant.history.database import Database
from pov_assistant.history.errors import ConflictError, MissingError
from pov_assistant.history.stories import Stories
from pov_assistant.manuscripts import read_manuscript
from pov_assistant.records import Choice, Narrator, Passage, Span
from pov_assistant.review.corrections import with_settings
from pov_assistant.review.redrafting import redraft
from pov_assistant.runtime import silent

pytestmark = pytest.mark.models

TEXT = (
    "I walk to the Zanzibar café. I’m early, and Tom waves to me.\n\n"
    "Nessa takes my arm 😀. She smiles, and I let her. We go in.\n"
)


def choose(review, index, text):
    slot = review.result.slots[index]
    return review.with_result(revise(review.result, Choice(slot.start, slot.end, text)))


def state(story):
    review = story.review
    return review.result, review.dismissed, review.draft.manuscript


def reopened(id):
    with Database() as database:
        return Stories(database).open(id)


def test_a_story_reopens_exactly_as_it_was_saved(stories, review_of):
    story = stories.create("Café", review_of(TEXT))
    story = stories.save(story, choose(story.review, 1, "The doctor"), "a choice")
    assert "The doctor" in story.review.result.text
    assert state(reopened(story.id)) == state(story)


def test_any_run_of_steps_is_undone_and_redone_exactly_after_a_restart(stories, review_of):
    dice = random.Random(5)
    story = stories.create("Café", review_of(TEXT))
    states = [state(story)]
    for number in range(24):
        review, settings = story.review, story.review.result.settings
        if number % 6 == 3:
            review = with_settings(
                review, replace(settings, narrator=Narrator(f"N{number}", "they"))
            )
        elif number % 6 == 4:
            review = replace(review, dismissed=(*review.dismissed, Span(200 + number, 300)))
        elif number % 6 == 5:
            text = f"It is day {number}.\n\n{review.result.source}"
            review = redraft(review, read_manuscript(text.encode(), "new.txt"), silent)
        else:
            review = choose(review, dice.randrange(len(review.result.slots)), f"Name{number}")
        story = stories.save(story, review, f"step {number}")
        states.append(state(story))
    with Database() as database:
        restarted = Stories(database)
        story = restarted.open(story.id)
        for expected in reversed(states[:-1]):
            story, _ = restarted.undo(story)
            assert state(story) == state(reopened(story.id)) == expected
        assert (story.undo, story.redo) == (None, "step 0")
        for expected in states[1:]:
            story, _ = restarted.redo(story)
            assert state(story) == expected


def test_a_new_step_ends_what_could_be_redone(stories, review_of):
    story = stories.create("Café", review_of(TEXT))
    story, _ = stories.undo(stories.save(story, choose(story.review, 0, "A"), "first"))
    story = stories.save(story, choose(story.review, 0, "B"), "second")
    assert (story.undo, story.redo) == ("second", None)
    with pytest.raises(InputError, match="nothing to redo"):
        stories.redo(story)


def test_a_step_that_changes_nothing_is_not_kept(stories, review_of):
    story = stories.create("Café", review_of(TEXT))
    story = stories.save(story, choose(story.review, 0, "A"), "first")
    assert stories.save(story, choose(story.review, 0, "A"), "again").undo == "first"


def test_the_second_of_two_writers_is_refused(stories, review_of):
    mine = stories.create("Café", review_of(TEXT))
    with Database() as database:
        other = Stories(database)
        theirs = other.open(mine.id)
        other.save(theirs, choose(theirs.review, 0, "Theirs"), "a choice")
    with pytest.raises(ConflictError):
        stories.save(mine, choose(mine.review, 0, "Mine"), "a choice")
    assert stories.open(mine.id).review.result.text.startswith("Theirs walks")


def test_a_full_disk_is_reported_and_loses_nothing(database, stories, review_of):
    story = stories.create("Café", review_of(TEXT))
    event.listen(database.engine, "checkout", lambda db, *_: db.execute("PRAGMA max_page_count=1"))
    with pytest.raises(StorageError, match="disk is full"):
        stories.save(story, choose(story.review, 0, "Long " * 9000), "a choice")
    assert state(stories.open(story.id)) == state(reopened(story.id)) == state(story)


def test_deleted_text_is_gone_from_every_file(stories, review_of, history_home):
    def stored():
        return b"".join(file.read_bytes() for file in history_home.iterdir())

    kept = stories.create("Kept", review_of("I stay."))
    story = stories.create("Secret title", review_of(TEXT * 30))
    stories.save(story, choose(story.review, 0, "Quillfeather"), "a choice")
    secrets = [b"Zanzibar", b"Secret title", b"Quillfeather"]
    assert all(secret in stored() for secret in secrets)
    stories.delete(story.id)
    assert not any(secret in stored() for secret in secrets)
    assert [entry.id for entry in stories.entries()] == [kept.id]
    assert stories.create("Next", review_of("I come.")).id != story.id
    with pytest.raises(MissingError):
        stories.open(story.id)


@pytest.mark.parametrize(
    ("search", "titles"),
    [
        ("CAFÉ", ["One"]),
        ("i'm early", ["One"]),
        ("quinn", ["One", "100%"]),
        ("%", ["100%"]),
        ("_", []),
    ],
)
def test_search(stories, review_of, search, titles):
    stories.create("One", review_of(TEXT))
    stories.create("100%", review_of("I stay."))
    assert [entry.title for entry in stories.entries(search)] == titles


def test_a_corrected_name_is_corrected_in_choices_but_own_wording_stays(review_of):
    review = review_of("I run. Then I walk. At last I rest.")
    review = choose(choose(choose(review, 0, "Mara"), 1, "she"), 2, "the doctor")
    settings = replace(review.result.settings, narrator=Narrator("Rowan Vale", "they"))
    text = with_settings(review, settings).result.text
    assert text == "Rowan runs. Then they walk. At last the doctor rests."


def test_a_passage_left_alone_has_no_edit_even_where_a_name_was_chosen(review_of):
    review = choose(review_of("I run. Then I walk."), 0, "Mara")
    settings = replace(review.result.settings, passages=(Passage(0, 6, None),))
    assert with_settings(review, settings).result.text.startswith("I run. Then ")
