from dataclasses import replace

import pytest

from pov_assistant import Choice, revise, rewrite
from pov_assistant.pipeline import with_settings
from pov_assistant.records import Character

pytestmark = pytest.mark.models

STORY = "Agnes had locked the till. I counted the float. She went to the window."


def ranked(text, name="Mara", pronouns="she", **options):
    return rewrite(text, name=name, pronouns=pronouns, **options)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (STORY, "Agnes had locked the till. Mara counted the float. Agnes went to the window."),
        ("Agnes was asleep. I stroked her hair.", "Agnes was asleep. Mara stroked Agnes's hair."),
        ("Agnes was late. I knew she'd come.", "Agnes was late. Mara knew Agnes had come."),
        (
            "My sister was late. I knew she was lost.",
            "Mara's sister was late. Mara knew her sister was lost.",
        ),
        # Nothing here can be taken for the narrator.
        ("Agnes was late. I forgave her.", "Agnes was late. Mara forgave her."),
        ("Agnes saw me. She waved.", "Agnes saw Mara. She waved."),
        ("Tom was late. I knew he was lost.", "Tom was late. Mara knew he was lost."),
    ],
)
def test_another_character_is_named_only_where_needed(text, expected):
    assert ranked(text).text == expected


def test_a_pronoun_with_no_safe_name_is_kept_and_flagged():
    result = ranked("I opened the door. She was waiting.")
    assert result.text == "Mara opened the door. She was waiting."
    [flag] = result.flags
    assert (result.source[flag.start : flag.end], flag.title) == ("She", "Who is meant?")


def test_a_name_from_another_scene_is_not_given_away():
    result = ranked("Agnes left town.\n\n* * *\n\nA woman sat down. I nodded. She smiled.")
    assert "Agnes" not in {c.text for slot in result.slots for c in slot.candidates}


def test_a_whole_name_gives_way_to_the_usual_part_of_it():
    text = "Tom waved. Tom left.\n\n* * *\n\nOne day Tom Reed came by. I saw that he was limping."
    assert ranked(text, "Dan", "he").text.endswith("Dan saw that Tom was limping.")


def test_the_rules_selector_renames_nobody():
    assert ranked(STORY, selector="rules").text.endswith("She went to the window.")


def test_a_rename_can_be_overruled():
    result = ranked(STORY)
    slot = result.slots[-1]
    assert [candidate.text for candidate in slot.candidates] == ["Agnes", "She"]
    assert revise(result, Choice(slot.start, slot.end)).text.endswith("She went to the window.")


def test_a_corrected_name_is_used():
    result = ranked(STORY)
    [agnes] = result.reading.cast
    corrected = replace(result.settings, characters=(Character(agnes.id, ("Aggie",), "she"),))
    assert with_settings(result, corrected).text.endswith("Aggie went to the window.")


def test_the_narrators_pronoun_says_whom_it_could_mean():
    [slot] = ranked("Agnes had locked the till. I counted the float.").slots
    assert [(c.text, c.note) for c in slot.candidates] == [
        ("Mara", ""),
        ("She", "Could mean Agnes"),
    ]
