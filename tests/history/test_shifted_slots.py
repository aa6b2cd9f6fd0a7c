"""A new draft shifts slots, which are not stored again for that."""

import random
from dataclasses import replace

import pytest

from pov_assistant.history import changes
from pov_assistant.history.database import Database
from pov_assistant.history.stories import Stories
from pov_assistant.manuscripts import read_manuscript
from pov_assistant.records.shifting import moved_slots
from pov_assistant.review.choices import with_choice
from pov_assistant.review.redrafting import redraft
from pov_assistant.runtime import silent

pytestmark = pytest.mark.models

# The chapters are of one length, so that a slot may land exactly where another was.
CHAPTERS = [
    f"# Day {day}\n\nI wake on day {day}. We sail.\n\n"
    + "".join(f"The tide turned at {day}.{n}. {'It was slow. ' * 30}\n\n" for n in range(10, 20))
    + f"I'm home on day {day}, and I rest.\n\n"
    for day in range(10, 30)
]


def updated(review, chapters):
    return redraft(review, read_manuscript("".join(chapters).encode(), "new.md"), silent)


def test_a_change_near_the_start_holds_no_slot_of_the_rest(review_of):
    old = review_of("".join(CHAPTERS))
    new = updated(old, ["I begin.\n\n", *CHAPTERS])
    change = changes.between(changes.whole(old, 1), changes.whole(new, 2))
    assert max(slot.end for slot in change.after.slots) < len(CHAPTERS[0])
    assert [by for _, by in change.shifts()] == [len("I begin.\n\n")]


def test_a_slot_that_is_also_changed_is_stored(review_of):
    old = changes.whole(review_of("I run. I hop. I sit."), 1)
    first, second, third = moved_slots(old.slots, 7)
    slots = (first, replace(second, chosen="Doc"), third)
    new = replace(old, frame=replace(old.frame, draft=2), slots=slots)
    change = changes.between(old, new)
    assert change.after.slots == slots[1:2]
    assert (changes.applied(old, change), changes.applied(new, change.reversed())) == (new, old)


def test_drafts_and_choices_are_reopened_undone_and_redone_exactly(stories, review_of):
    dice, chapters = random.Random(1), list(CHAPTERS)
    story = stories.create("A log", review_of("".join(chapters)))
    results = [story.review.result]
    for number in range(8):
        at, to = dice.sample(range(len(chapters) - 1), 2)
        if number % 4 == 0:
            chapters.insert(at, f"I pause for {number} hours.\n\n")
        elif number % 4 == 1:
            chapters.insert(to, chapters.pop(at))
        elif number % 4 == 2:
            del chapters[at]
        slot = dice.choice(story.review.result.slots)
        chosen = with_choice(story.review, slot.choice("The mate"))
        story = stories.save(story, updated(chosen, chapters), "updating the draft")
        results.append(story.review.result)
    with Database() as database:
        for step, expected in (("undo", results[-2::-1]), ("redo", results[1:])):
            for result in expected:
                restarted = Stories(database)
                story, _ = getattr(restarted, step)(restarted.open(story.id))
                assert story.review.result == result
        assert Stories(database).open(story.id).review.result == results[-1]
