from dataclasses import replace

import pytest

from pov_assistant import Choice, revise, rewrite
from training.books import count

TEXT = "“I know my way,” I said. I took my bag."


@pytest.fixture(scope="module")
def result():
    return rewrite(TEXT, name="Mara", pronouns="she", selector="rules")


@pytest.mark.models
def test_only_words_of_narration_are_counted(result):
    counts = count(result, "“")
    assert (counts.in_narration, counts.changed, counts.missed, counts.in_speech) == (3, 3, (), ())


@pytest.mark.models
def test_a_word_left_behind_and_an_edit_in_speech_are_found(result):
    assert count(replace(result, slots=result.slots[:-1]), "“").missed == (TEXT.index("my bag"),)
    assert count(revise(result, Choice(1, 2, "She")), "“").in_speech == (1,)
