import re
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pov_assistant import Choice, revise, rewrite
from pov_assistant.pipeline import run

pytestmark = pytest.mark.models

NARRATION = [
    *"I I'm I’ve I'd i my My me mine myself we us our MINE *my* don't am walk put was go".split(),
    "I walk in and sit down.",
    "Tom and I left.",
    "Ruth took my hat. She smiled.",
]
OTHER = [
    *'she her he Tom Ruth the door and but runs said World War 12" 🙂 𠮷 é İ ß ${x} \\'.split(),
    *". , ! ? ; — -- … ( ) * _ ' ’ \" “ ” # > ` [ ]".split(),
    "“I am here,”",
    "*I must run.*",
    "`my.code`",
    "\u00ad",
    "\u200b",
]
GAPS = st.sampled_from([" ", " ", " ", " ", "", "  ", "\n", "\n\n", "\r\n", "\t", "\u00a0"])


def texts(words):
    pairs = st.lists(st.tuples(st.sampled_from(words), GAPS), min_size=1, max_size=40)
    return pairs.map(lambda pairs: "Then " + "".join(word + gap for word, gap in pairs))


def rules(text, pronouns="she", person=1):
    return rewrite(text, name="Mara Quinn", pronouns=pronouns, person=person, selector="rules")


@given(texts(NARRATION + OTHER), st.sampled_from(["she", "he", "they"]))
def test_the_edits_rebuild_the_output_and_nothing_else_changes(text, pronouns):
    result = rules(text, pronouns)
    assert result.source == text
    assert all(first.end <= second.start for first, second in pairwise(result.edits))
    rest, at = result.text, 0
    for edit in result.edits:
        kept = text[at : edit.start] + edit.replacement
        assert rest.startswith(kept)
        rest, at = rest[len(kept) :], edit.end
    assert rest == text[at:]


@given(texts(NARRATION + OTHER))
def test_edits_cover_single_words_of_narration(text):
    result = rules(text)
    for edit in result.edits:
        assert re.fullmatch(r"[\w'’\u00ad\u200b]+", text[edit.start : edit.end])
        assert not any(quoted.overlaps(edit) for quoted in result.reading.layout.quoted)


@given(texts(NARRATION + OTHER))
def test_candidates_are_ranked_probabilities(text):
    for slot in rules(text).slots:
        chances = [candidate.probability for candidate in slot.candidates]
        assert chances == sorted(chances, reverse=True)
        assert sum(chances) == pytest.approx(1, abs=0.01)
        assert slot.chosen == slot.candidates[0].text


@given(
    texts([word for word in OTHER if "I" not in word and "my" not in word]), st.sampled_from([1, 2])
)
def test_a_text_with_no_narrator_is_untouched(text, person):
    result = rules(text, person=person)
    assert (result.text, result.edits, result.slots) == (text, (), ())


@given(texts(NARRATION + OTHER), st.data())
def test_revising_gives_what_a_fresh_run_with_the_same_choices_gives(text, data):
    result = rules("I sat. " + text)
    for _ in range(3):
        slot = data.draw(st.sampled_from(result.slots))
        words = data.draw(st.sampled_from([None, "Quinn", *(c.text for c in slot.candidates)]))
        result = revise(result, Choice(slot.start, slot.end, words))
    assert result.slots == run(result.source, result.settings, choices=result.choices).slots


@given(texts(NARRATION + OTHER))
def test_keeping_every_original_gives_back_the_source(text):
    result = rules(text)
    assert revise(result, *(Choice(slot.start, slot.end) for slot in result.slots)).text == text
