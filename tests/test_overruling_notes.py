"""A note that reads as the author's can be given to the narrator, and stays so."""

from dataclasses import replace

import pytest

from pov_assistant import Narrator, Passage, pipeline, rewrite
from pov_assistant.manuscripts import read_manuscript
from pov_assistant.records import Settings, Span
from pov_assistant.review.redrafting import read_again, redraft
from pov_assistant.review.state import Review
from pov_assistant.runtime import silent

pytestmark = pytest.mark.models

MARA = Narrator("Mara", "she")
SETTINGS = Settings(narrator=MARA, selector="rules")
FILLER = "The tide turned and the boats lay over on the mud for one more night.\n\n" * 400
TEXT = f"# Preface\n\nI was born.\n\nMy aunt wept.\n\n# One\n\n{FILLER}I ran. (A/N: I lied.) Rain."


def notes(result):
    return [Span(flag.start, flag.end) for flag in result.flags if flag.kind == "author-note"]


def left(result):
    return [words for words in ("I was", "My aunt", "I ran", "I lied") if words in result.text]


def test_a_passage_with_a_narrator_overrules_and_can_be_taken_back():
    passages = [Passage(0, TEXT.index("# One"), MARA)]
    result = rewrite(TEXT, name="Mara", pronouns="she", selector="rules", passages=passages)
    assert (left(result), len(notes(result))) == (["I lied"], 1)
    result = pipeline.with_settings(result, SETTINGS)
    assert (left(result), len(notes(result))) == (["I was", "My aunt", "I lied"], 2)


def test_a_passage_that_touches_no_note_reads_nothing_again():
    result, at = pipeline.run(TEXT, SETTINGS), TEXT.index("I ran")
    settings = replace(SETTINGS, passages=(Passage(at, at + 6, Narrator("Tom", "he")),))
    assert pipeline.with_settings(result, settings).reading is result.reading


def test_a_narrated_note_stays_so_in_a_new_draft_or_is_listed_as_lost():
    result = pipeline.run(TEXT, SETTINGS)
    result = pipeline.with_settings(result, replace(SETTINGS, narrated=tuple(notes(result))))
    assert left(result) == notes(result) == []
    review = Review.of(read_manuscript(TEXT.encode(), "a.md"), result)
    assert left(read_again(review, silent).result) == []

    draft = "# A Title\n\n" + TEXT.replace("Rain", "Snow")
    review = redraft(review, read_manuscript(draft.encode(), "a.md"), silent)
    assert (left(review.result), len(notes(review.result))) == (["I lied"], 1)
    assert [each.what for each in review.lost] == ["The narrator says this"]


def test_a_preface_without_first_person_is_flagged_too():
    assert len(notes(pipeline.run("# Preface\n\nIt rains.\n\n# One\n\nI ran.", SETTINGS))) == 1
