import pytest

from pov_assistant import rewrite

pytestmark = pytest.mark.models

PAST = "The train left. The rain came. The town slept. The clock struck. The lamps went out. "


def flagged(text, person=1):
    result = rewrite(text, name="Mara", pronouns="she", person=person, thoroughness="careful")
    return [
        (text[flag.start : flag.end], flag.title)
        for flag in result.flags
        if flag.kind != "name-or-pronoun"
    ]


@pytest.mark.parametrize(
    ("text", "words", "title"),
    [
        (PAST + "I remember it well.", "I", "Present tense in a past-tense story"),
        (PAST + "I saw him yesterday.", "yesterday", "Tied to the narrator"),
        ("I left it out of this book.", "this book", "Tied to the narrator"),
        ("I sat. Father came in. Then Father left.", "Father", "Tied to the narrator"),
        ("It was cold, believe me.", "me", "To the reader"),
        ("I lost. Let's leave it there.", "Let's", "Left as it was"),
        ("My name is Mara.", "My", "Named twice"),
        ("I cut the rope.", "cut", "Past or present?"),
        ("I take my keys. Lock the door.", "Lock", "Does this verb agree?"),
    ],
)
def test_is_flagged_once(text, words, title):
    assert [words in own for own, its in flagged(text) if its == title] == [True]


def test_the_present_is_no_aside_in_a_present_tense_story():
    assert flagged("The train leaves. We wait. I remember it well.") == []


def test_first_person_in_a_second_person_story_is_flagged():
    assert ("I", "Left as it was") in flagged("You waited. I know that now.", person=2)


def test_a_question_in_the_present_is_a_thought_in_a_past_tense_story():
    text = PAST + "I stared at the empty safe. What am I going to do? I sat down."
    assert "What am I going to do?" in rewrite(text, name="Mara", pronouns="she").text
