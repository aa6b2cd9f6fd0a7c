from dataclasses import replace

import pytest

from pov_assistant import Choice, InputError, Narrator, Passage, revise, rewrite

pytestmark = pytest.mark.models


def rules(text, name="Mara", pronouns="she", **options):
    return rewrite(text, name=name, pronouns=pronouns, selector="rules", **options)


def choice(result, number, text):
    return Choice(result.slots[number].start, result.slots[number].end, text)


def test_a_slot_covers_the_mention_alone():
    result = rules("I'm late.")
    [slot] = result.slots
    assert (slot.start, slot.end) == (0, 1)
    assert [candidate.text for candidate in slot.candidates] == ["Mara", "She"]


def test_verbs_follow_a_choice():
    result = rules("I wake, stretch and yawn. I'm late.", "Rowan", "they")
    assert result.text == "Rowan wakes, stretches and yawns. They're late."
    assert revise(result, choice(result, 1, "Rowan")).text.endswith("Rowan's late.")
    assert revise(result, choice(result, 0, "They")).text.startswith("They wake, stretch and yawn.")


def test_own_wording_can_be_plural():
    result = rules("I am late.")
    assert revise(result, choice(result, 0, "Mara and Tom")).text == "Mara and Tom are late."


def test_keeping_the_original_keeps_its_verb():
    result = rules("I walk. I sing.")
    assert revise(result, choice(result, 1, None)).text == "Mara walks. I sing."


def test_a_choice_changes_how_later_mentions_are_ranked():
    result = rules("I sat. " + "The clock ticked on the wall. " * 30 + "I stood. I left.")
    named, unnamed = (revise(result, choice(result, 1, words)) for words in ("Mara", "She"))
    assert named.slots[2].candidates != unnamed.slots[2].candidates
    assert named.slots[0] is result.slots[0]


def test_a_stretch_can_be_reworded_or_left_alone():
    result = rules("I walk. I sing. I rest.")
    assert revise(result, Choice(8, 15, "A song.")).text == "Mara walks. A song. She rests."
    assert revise(result, Choice(0, 7)).text == "I walk. Mara sings. She rests."
    assert revise(result, Choice(10, 14)).text == "Mara walks. She sing. She rests."


def test_a_new_choice_replaces_those_it_overlaps():
    result = revise(rules("I walk."), Choice(0, 7, "Gone."))
    assert revise(result, Choice(0, 1, "Quinn")).text == "Quinn walks."


def test_passages_have_their_own_narrator_or_none():
    text = "I sat. I rose.\n\nI ran. I fell.\n\nI wept."
    passages = [Passage(16, 30, Narrator("Tom", "he")), Passage(32, 39, None)]
    assert (
        rules(text, passages=passages).text == "Mara sat. She rose.\n\nTom ran. He fell.\n\nI wept."
    )


def test_the_name_rate_shifts_how_often_the_name_is_used():
    text = "\n\n".join(
        ["I crossed the yard. The gate was stiff, and the rain had not let up."] * 12
    )
    less, more = (rules(text, name_rate=rate).text.count("Mara") for rate in ("less", "more"))
    assert 1 <= less < more


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (" \n", {}, "empty"),
        (b"I sat.", {}, "bytes, not text"),
        ("I sat.", {"name": "  "}, "no name"),
        ("I sat.", {"name": "x" * 201}, "201 characters"),
        ("I sat.", {"pronouns": "xe"}, "'xe'.*she, he, they"),
        ("I sat.", {"pronouns": "she/they"}, "'she/they'"),
        ("I sat.", {"person": 4}, "person 4"),
        ("I sat.", {"to_tense": "future"}, "tense 'future'"),
        ("I sat.", {"to_person": None}, "both stay as they are"),
        ("I sat.", {"to_person": 1}, "both stay as they are"),
        ("I sat.", {"name": None}, "no name"),
        ("I sat.", {"name_rate": "lots"}, "less, usual, more"),
        ("I sat.", {"selector": "dice"}, "'dice'.*rules"),
        ("I sat.", {"passages": [Passage(2, 99, None)]}, "outside the text"),
    ],
)
def test_bad_input_names_its_cause(text, options, cause):
    with pytest.raises(InputError, match=cause):
        rewrite(text, **{"name": "Mara", "pronouns": "she", "selector": "rules", **options})


def test_choices_must_not_overlap():
    with pytest.raises(InputError, match="overlap"):
        revise(rules("I sat down."), Choice(0, 5), Choice(4, 9))


def test_pronouns_may_be_typed_as_people_write_them():
    assert rules("I hurt myself.", pronouns="He/Him").text == "Mara hurt himself."


def test_progress_can_cancel():
    def cancel(step, done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rules("I have never been read before.", progress=cancel)
    assert rules("I have never been read before.").text == "Mara has never been read before."


def test_a_long_text_without_punctuation_is_rewritten_to_its_end():
    result = rules("i walk to the shop and then " * 400)
    assert len(result.slots) == 400
    assert result.text.count(" walks ") == 400


def test_a_choice_never_reaches_into_another_scene():
    result = rules("I sat. I rose.\n\n* * *\n\nI ran. I fell.")
    older = [replace(slot, candidates=slot.candidates[::-1]) for slot in result.slots]
    revised = revise(replace(result, slots=tuple(older)), choice(result, 1, "Mara"))
    assert revised.slots[2:] == tuple(older[2:])


def test_none_stands_for_no_aliases_passages_or_progress():
    assert rules("I sat.", aliases=None, passages=None, progress=None).text == "Mara sat."


@pytest.mark.parametrize("given", [{"aliases": [None]}, {"passages": [(0, 3)]}, {"progress": True}])
def test_an_argument_of_the_wrong_type_is_named(given):
    with pytest.raises(InputError, match=next(iter(given))):
        rules("I sat.", **given)
