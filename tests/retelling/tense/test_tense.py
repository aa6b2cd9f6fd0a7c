"""The change of tense, with the shipped reader. Where it is judgement, a choice is made."""

import random
from dataclasses import replace

import pytest

from pov_assistant import Choice, Narrator, Passage, revise, rewrite
from pov_assistant.errors import OldReadingError
from pov_assistant.records import Meaning
from pov_assistant.records.spans import overlapping
from pov_assistant.retelling.tense.hedges import hedge_at

pytestmark = pytest.mark.models
SCENE = "I open the gate and walk up the path. The house is dark. "
FLASHBACK = (
    "Last winter I came here with Ruth. We took the early train and ate breakfast at the station. "
    "She wore a red hat. The porter knew her."
)


def retold(text, tense="past", **options):
    return rewrite(text, **{"to_person": None, "to_tense": tense, **options})


def choose(result, written, words, note=""):
    """Picks a candidate of the slot that starts at these words of the source."""
    slot = next(s for s in result.slots if s.start == result.source.index(written))
    [candidate] = [c for c in slot.candidates if c.text == words and note in c.note][:1]
    return revise(result, Choice(slot.start, slot.end, words, candidate.meaning))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The dogs bark, and a door slams.", "The dogs barked, and a door slammed."),
        ("Tom's bike is missing. He's furious.", "Tom's bike was missing. He was furious."),
        ("She’s been crying. I’m going to ask why.", "She’d been crying. I was going to ask why."),
        ("“I am cold,” he says, shivering.", "“I am cold,” he said, shivering."),
        ("I stop. *This is a mistake.* I go on.", "I stopped. *This is a mistake.* I went on."),
        ("I've got a knife, and I cut the rope.", "I had a knife, and I cut the rope."),
        ("I lie on the bed and lay the book down.", "I lay on the bed and laid the book down."),
        ("“I dreamt it,” she says. I lean closer.", "“I dreamt it,” she said. I leant closer."),
        ("She's new, and she's got a rule. I sit.", "She was new, and she had a rule. I sat."),
        ("Ben has shut it and gone. I wait.", "Ben had shut it and gone. I waited."),
        ("I wait. We have fed and dressed him.", "I waited. We had fed and dressed him."),
        ("I needn't hurry, so I stroll.", "I needn't hurry, so I strolled."),
    ],
)
def test_to_the_past(text, expected):
    assert retold(text).text == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The bell rang, and the boys ran out.", "The bell rings, and the boys run out."),
        ("I was late. She was waiting.", "I am late. She is waiting."),
        ("I didn’t hurry. It was dark, and I was lost.", "I don’t hurry. It’s dark, and I’m lost."),
        ("I didn't ask. I knew who she was.", "I don't ask. I know who she is."),
        (
            "I sat down. Years ago she had seen it and taken it home. I was tired.",
            "I sit down. Years ago she saw it and took it home. I am tired.",
        ),
        ("He stood up. He looked as if he were ill.", "He stands up. He looks as if he were ill."),
    ],
)
def test_to_the_present(text, expected):
    assert retold(text, "present").text == expected


@pytest.mark.parametrize(
    ("sentence", "written", "words", "expected"),
    [
        ("I never saw the key.", "saw", "had never seen", "I had never seen the key."),
        ("It was always locked.", "was", "had always been", "It had always been locked."),
        ("Ruth didn't write.", "didn't", "hadn't written", "Ruth hadn't written."),
        ("I must go in.", "must", "had to", "I had to go in."),
        ("It must be late.", "must", "must have been", "It must have been late."),
        ("He lies to me.", "lies", "lied", "He lied to me."),
        ("They hang the thief.", "hang", "hanged", "They hanged the thief."),
        ("She's gone.", "'s", "'d", "She'd gone."),
        ("The sale is tomorrow.", "tomorrow", "the next day", "The sale was the next day."),
    ],
)
def test_other_forms_are_offered(sentence, written, words, expected):
    assert choose(retold(SCENE + sentence), written, words).text.endswith(expected)


def with_meaning(sentence, written, tense, *meaning):
    """The sentence, at the end of a scene, with this form chosen for one verb."""
    scene = SCENE if tense == "past" else "I opened the gate. The house was dark. "
    result = retold(scene + sentence, tense)
    slot = next(s for s in result.slots if s.start == len(scene) + sentence.index(written))
    form, which = (*meaning, "")[:2]
    choice = Choice(slot.start, slot.end, "", Meaning(form, which=which))
    return revise(result, choice).text.split("dark. ")[1]


@pytest.mark.parametrize(
    ("sentence", "written", "meaning", "expected"),
    [
        ("I didn't sleep or eat.", "didn't", ["past perfect"], "I hadn't slept or eaten."),
        (
            "I didn't buy milk or bread.",
            "didn't",
            ["past perfect"],
            "I hadn't bought milk or bread.",
        ),
        (
            "I didn't want to sit or eat.",
            "didn't",
            ["past perfect"],
            "I hadn't wanted to sit or eat.",
        ),
        ("Did she stay and hide?", "Did", ["past perfect"], "Had she stayed and hidden?"),
        (
            "He did not drink, smoke or swear.",
            "did",
            ["past perfect"],
            "He had not drunk, smoked or sworn.",
        ),
        ("He was drunk, wasn't he?", "was", ["past perfect"], "He had been drunk, hadn't he?"),
        ("He left, didn't he?", "left", ["past"], "He left, didn't he?"),
        ("He's got a knife, hasn't he?", "'s", ["past", "no got"], "He had a knife, didn't he?"),
        ("He knows, doesn't he?", "knows", ["present"], "He knows, doesn't he?"),
        ("Must I stay?", "Must", ["past", "had to"], "Did I have to stay?"),
        ("What's she want?", "'s", ["past"], "What did she want?"),
    ],
)
def test_the_words_that_hang_on_a_verb_follow_it_to_the_past(sentence, written, meaning, expected):
    assert with_meaning(sentence, written, "past", *meaning) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("He had left, hadn't he?", "He left, didn't he?"),
        ("They had been ill, hadn't they?", "They were ill, weren't they?"),
        ("Mum had cried, and so had I.", "Mum cried, and so did I."),
        ("He had come home, eaten, and gone to bed.", "He came home, ate, and went to bed."),
        ("He had come home, drunk, and gone to bed.", "He came home, drunk, and went to bed."),
        ("He had been drinking and fallen down.", "He was drinking and fell down."),
        ("She hadn't stayed but run off.", "She didn't stay but ran off."),
        ("She hadn't called or written.", "She didn't call or write."),
    ],
)
def test_they_follow_it_out_of_the_perfect(sentence, expected):
    assert with_meaning(sentence, "had", "present", "simple past") == expected


def test_a_tag_follows_both_its_verb_and_its_new_subject():
    result = rewrite("I'm right, aren't I?", name="Mara", pronouns="they", to_tense="past")
    assert result.text == "Mara was right, weren't they?"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I didn't care how old she was in it.", "I don't care how old she is in it."),
        ("Tom and Anna walked in and sat down.", "Tom and Anna walk in and sit down."),
        ("I laughed. So did she.", "I laugh. So does she."),
        ("I snuck out, and he snuck in.", "I sneak out, and he sneaks in."),
    ],
)
def test_the_present_is_grammatical(text, expected):
    assert retold(text, "present").text == expected


def test_a_reading_from_before_the_timeline_is_not_retold_differently_without_a_word():
    result = retold(SCENE)
    old = replace(result, reading=replace(result.reading, version=2))
    with pytest.raises(OldReadingError, match="Read again"):
        choose(old, "open", "open")


def test_a_perfect_is_undone_in_each_verb_that_shares_it():
    result = retold("I looked in the drawer. Someone had come in and taken it.", "present")
    assert choose(result, "had", "came in and took").text.endswith("Someone came in and took it.")


@pytest.mark.parametrize(
    ("sentence", "written", "words", "expected"),
    [
        ("It would have been rude.", "would", "would be", "It would be rude."),
        ("He must have known it.", "must", "must know", "He must know it."),
        (
            "I could have gone and seen it.",
            "could",
            "could go and see",
            "could go and see it.",
        ),
        ("I wouldn't have minded.", "wouldn't", "wouldn't mind", "I wouldn't mind."),
    ],
)
def test_a_modal_may_lose_its_perfect_in_the_present(sentence, written, words, expected):
    result = retold(f"I opened the gate. The house was dark. {sentence}", "present")
    assert choose(result, written, words).text.endswith(expected)


@pytest.mark.parametrize(
    ("sentence", "words", "expected"),
    [
        ("She had bought apples and frozen peas.", "bought", "She bought apples and frozen peas."),
        ("She had been there and seen it.", "was there and saw", "She was there and saw it."),
        ("It had been found and taken.", "was", "It was found and taken."),
        ("She had not eaten or drunk.", "did not eat or drink", "She did not eat or drink."),
        ("I would have felt cold and tired.", "would feel", "I would feel cold and tired."),
    ],
)
def test_only_a_verb_loses_a_shared_perfect(sentence, words, expected):
    result = retold(f"I opened the gate. The house was dark. {sentence}", "present")
    assert choose(result, sentence.split()[1], words).text.endswith(expected)


@pytest.mark.parametrize(
    ("sentence", "dropped"),
    [
        ("I suppose he was right.", "I suppose "),
        ("I believe him and nod.", None),
        ("I think hard and decide.", None),
        ("I believe her when she speaks.", None),
    ],
)
def test_a_hedge_is_followed_by_a_clause(sentence, dropped):
    reading = retold(sentence).reading
    hedge = hedge_at(reading, *reading.verbs[:2])
    assert (hedge and sentence[hedge.start : hedge.end]) == dropped


def test_a_letter_keeps_its_tense():
    letter = "Dear Ruth,\n\nI am well, and the farm is quiet.\n\nYours,\nTom"
    result = retold(f"{SCENE}\n\n{letter}\n\nI fold it up.")
    assert result.text.endswith(f"{letter}\n\nI folded it up.")


def test_a_verb_after_a_relative_clause_shares_no_perfect():
    text = retold("I took the key she had left and opened the door.", "present").text
    assert text in [
        f"I take the key she {left} and open the door." for left in ("has left", "left")
    ]


def test_a_modal_keeps_a_perfect_that_another_verb_needs():
    text = retold("I opened the gate. I could have stood and waited.", "present").text
    assert text.endswith(("could have stood and waited.", "could stand and wait."))


def test_a_book_that_spells_its_verbs_out_gets_no_contractions():
    text = "I did not hurry. It was dark, and I could not see the road. I was not afraid."
    expected = "I do not hurry. It is dark, and I cannot see the road. I am not afraid."
    assert retold(text, "present").text == expected


def test_person_and_tense_together():
    result = retold("I'm late, and I know it.", to_person=3, name="Rowan", pronouns="they")
    assert result.text == "Rowan was late, and they knew it."
    assert result.edits[0].replacement == "Rowan was"


def test_a_flashback_is_one_question():
    result = retold(SCENE + FLASHBACK, thoroughness="careful")
    start = result.source.index("came")
    assert [f.kind for f in result.flags if f.kind != "time-word" and f.end > start] == [
        "flashback"
    ]
    whole = choose(result, "came", "had come", "Past perfect throughout")
    assert "We had taken the early train and eaten breakfast" in whole.text
    assert whole.text.endswith("She had worn a red hat. The porter had known her.")
    assert "flashback" not in [flag.kind for flag in whole.flags]
    ends = choose(result, "came", "had come", "start and end")
    assert ends.text.endswith("She wore a red hat. The porter had known her.")
    assert "had" not in choose(whole, "came", "came", "Simple past throughout").text
    assert "flashback" in [flag.kind for flag in choose(result, "wore", "had worn").flags]


def test_a_chapter_in_the_target_tense_stays():
    past = "I left at dawn. The road was empty, and I walked until noon. Nobody followed me."
    text = f"# One\n\n{SCENE}\n\n# Two\n\n{past}"
    assert retold(text).text.endswith(f"The house was dark. \n\n# Two\n\n{past}")
    assert retold(text, "present").text.startswith(f"# One\n\n{SCENE}\n\n# Two\n\nI leave at dawn.")


def test_a_passage_has_its_own_tense_and_keeps_the_narrator_around_it():
    text = "I wait.\n\nI knock.\n\nI leave."
    passages = [Passage(9, 27, Narrator("Tom", "he")), Passage(9, 17, to_tense="same")]
    result = retold(text, to_person=3, name="Mara", pronouns="she", passages=passages)
    assert result.text in [f"Mara waited.\n\nTom knocks.\n\n{he} left." for he in ("He", "Tom")]
    only = retold(text, None, passages=[Passage(9, 17, to_tense="past")])
    assert only.text == "I wait.\n\nI knocked.\n\nI leave."


def test_a_narrator_who_looks_back_is_flagged_and_then_settled():
    text = "I was ten that year. We lived by the weir, and it rained. I remember the smell of it."
    stranded = rewrite(text, name="Mara", pronouns="she")
    assert "looking-back" in [flag.kind for flag in stranded.flags]
    settled = rewrite(text, name="Mara", pronouns="she", to_tense="past")
    assert settled.text.endswith("remembered the smell of it.")
    assert "had" not in settled.text
    assert "looking-back" not in [flag.kind for flag in settled.flags]


def test_rules_give_a_plain_result():
    result = retold(SCENE + "I lost the key.", selector="rules")
    assert (
        result.text
        == "I opened the gate and walked up the path. The house was dark. I lost the key."
    )
    assert not result.flags


SENTENCES = {
    "past": [
        "I cross the yard.",
        "The pump is frozen, and the hens won't come out.",
        "Ruth has left the gate open.",
        "She's standing by the barn with her arms folded.",
        "We carry the buckets inside and set them by the stove.",
        "A lorry goes past on the top road.",
        "I don't answer.",
    ],
    "present": [
        "I crossed the yard.",
        "The pump was frozen, and the hens stayed in.",
        "She was standing by the barn with her arms folded.",
        "We carried the buckets inside and stood them by the stove.",
        "A lorry went past on the top road.",
        "I didn't answer.",
    ],
}
SPEECH = ["“I am cold, and it was worse yesterday.”", '"He says he went."', "“Don't. It's mine.”"]


@pytest.mark.parametrize("tense", ["past", "present"])
@pytest.mark.parametrize("seed", range(6))
def test_speech_is_untouched_and_a_second_time_changes_nothing(tense, seed):
    chance = random.Random(seed)
    parts = [*chance.sample(SENTENCES[tense], 5), *chance.sample(SPEECH, 2)]
    chance.shuffle(parts)
    result = retold("".join(part + chance.choice([" ", "\n\n"]) for part in parts), tense)
    assert len(result.edits) >= 5
    assert all(said in result.text for said in SPEECH if said in parts)
    quoted = result.reading.layout.quoted
    assert not any(overlapping(quoted, edit.start, edit.end) for edit in result.edits)
    assert retold(result.text, tense).edits == ()
