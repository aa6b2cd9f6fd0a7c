"""What Python tells the page to show."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pov_assistant import pipeline, revise, rewrite
from pov_assistant.manuscripts import read_manuscript
from pov_assistant.reading.layout import lay_out
from pov_assistant.reading.layout.sections import sections_of
from pov_assistant.records import Choice, Narrator, Settings, Span
from pov_assistant.records.spans import bounds
from pov_assistant.review.excerpts import excerpt, sentence_around, whole_words
from pov_assistant.review.state import Review
from pov_assistant.web.story.finding import find
from pov_assistant.web.story.navigation import Cursor, doubts_from
from pov_assistant.web.story.prose import paragraphs

pytestmark = pytest.mark.models

SENTENCES = [
    "I walk.",
    "I’m late 😀.",
    "Nessa sees me, and I often smile.",
    "“I know,” I say.",
    "We go\r\nhome.",
    "\n\n",
    "\n\nChapter 2\n\n",
]


@given(st.lists(st.sampled_from(SENTENCES), max_size=8), st.data())
def test_the_runs_spell_both_the_source_and_the_rewrite(sentences, data):
    text = " ".join(["I wake.", *sentences])
    result = pipeline.run(text, Settings(narrator=Narrator("Mara", "she"), selector="rules"))
    slot = data.draw(st.sampled_from(result.slots))
    at = data.draw(st.sampled_from([slot, sentence_around(result, slot)]))
    result = revise(result, Choice(at.start, at.end, data.draw(st.sampled_from([None, "Own"]))))
    review = Review.of(read_manuscript(text.encode(), "a.txt"), result)
    blocks = [p for s in sections_of(result.reading.layout) for p in paragraphs(review, s)]
    for whole, words in ((result.text, "text"), (text, "was")):
        shown = ["".join(run.get(words, run["text"]) for run in p["runs"]) for p in blocks]
        assert " ".join(shown).split() == whole.split()


def test_italics_are_kept_and_their_markup_is_not_shown(review_of):
    (paragraph,) = paragraphs(review_of("I see *the* **end**."), Span(0, 20))
    shown = [(run["text"], run.get("style")) for run in paragraph["runs"]]
    assert shown[-5:] == [(" ", None), ("the", 1), (" ", None), ("end", 2), (".", None)]


def test_a_reworded_sentence_keeps_its_italics(review_of):
    review = review_of("I see *the* end.")
    review = review.with_result(revise(review.result, Choice(0, 16, "Here is *the* end. Yes.")))
    (paragraph,) = paragraphs(review, Span(0, 16))
    assert "".join(run["text"] for run in paragraph["runs"]) == "Here is the end. Yes."
    assert [run["text"] for run in paragraph["runs"] if "style" in run] == ["the"]
    assert {run["state"] for run in paragraph["runs"]} == {"chosen"}


@pytest.mark.parametrize(
    ("heading", "number", "label"),
    [
        ("CHAPTER XIV\n\nTHE END OF LIDDY’S ROPE", 14, "The End of Liddy’s Rope"),
        ("## Chapter 3: Mara", 3, "Mara"),
        ("Chapter 9", 9, "Chapter 9"),
        ("## I Take a House", None, "I Take a House"),
        ("Chapter Seven", None, "Chapter Seven"),
    ],
)
def test_chapters_are_listed_by_number_and_title(heading, number, label):
    last = sections_of(lay_out(f"Prologue\n\nI woke.\n\n{heading}\n\nI slept."))[-1]
    assert (last.number, last.label) == (number, label)


def test_a_book_with_no_chapters_is_sent_in_parts():
    text = "I walked on through the night and the rain.\n\n" * 3000
    sections = sections_of(lay_out(text))
    assert sections[0].label == "The whole text (1 of 4)"
    assert "".join(text[section.start : section.end] for section in sections) == text


@pytest.mark.parametrize(
    ("query", "found"),
    [("rowan WALKS", ["I walk"]), ("tom's dog", ["Tom’s\ndog"]), ("(.*", []), (" ", [])],
)
def test_find_reads_the_rewrite_and_points_into_the_source(review_of, query, found):
    result = review_of("I walk 😀 with Tom’s\ndog.").result
    assert [result.source[slice(*hit["at"])] for hit in find(result, query)["hits"]] == found


def test_an_excerpt_ends_at_words_and_shows_no_markup(review_of):
    result = review_of(
        "Late on a very *cold* night I walk over the long, dark moor to the inn."
    ).result
    shown = excerpt(result, result.slots[0], reach=20)
    assert shown == ["…very cold night ", "Rowan", " walks over the long…"]


def test_a_selection_is_widened_to_whole_words(review_of):
    assert whole_words(review_of("Later I’m gone.").result, Span(2, 7)) == Span(0, 9)


def test_doubts_come_in_reading_order_or_riskiest_first_and_wrap_round(review_of):
    review = review_of("> I am one.\n\nI walked. I think so now.\n\n“Open, he said.\n\nThe end.")
    doubts = list(review.open_doubts)
    assert len({doubt.flags[0].risk for doubt in doubts}) > 1
    last = Span(*bounds(doubts[-1]))
    assert doubts_from(review, Cursor(1, selected=last)) == doubts[:-1]
    risks = [doubt.flags[0].risk for doubt in doubts_from(review, Cursor(1, order="risk"))]
    assert risks == sorted(risks, reverse=True)


@pytest.mark.models
def test_an_excerpt_marks_a_verb_that_is_edited_with_its_subject():
    result = rewrite("I'm late again.", name="Mara", pronouns="she", to_tense="past")
    assert excerpt(result, result.slots[1], reach=20) == ["", "Mara was", " late again."]
