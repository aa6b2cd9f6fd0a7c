import pytest

from pov_assistant.grammar.times import shifted
from pov_assistant.grammar.usage import Usage


@pytest.mark.parametrize(
    ("book", "lemma", "tag", "expected"),
    [
        ("", "learn", "VBD", "learned"),
        ("“I learnt it young.”", "learn", "VBD", "learnt"),
        ("She dreamt of it.", "lean", "VBD", "leant"),
        ("She dreamt, and he leaped.", "leap", "VBD", "leaped"),
        ("Burnt toast.", "learn", "VBD", "learned"),
        ("A dove.", "dive", "VBD", "dived"),
        ("He dove in.", "dive", "VBD", "dove"),
        ("He dove in.", "dive", "VBN", "dived"),
        ("My neighbour.", "travel", "VBD", "travelled"),
        ("My neighbor.", "travel", "VBD", "traveled"),
        ("My neighbour.", "reveal", "VBD", "revealed"),
        ("My neighbour.", "get", "VBN", "got"),
        ("My neighbor.", "get", "VBN", "gotten"),
        ("", "wake", "VBN", "woken"),
        ("", "spit", "VBD", "spat"),
        ("", "house-sit", "VBD", "house-sat"),
        ("", "unsling", "VBD", "unslung"),
    ],
)
def test_past_forms_follow_the_book(book, lemma, tag, expected):
    assert Usage(book).form(lemma, tag) == expected


@pytest.mark.parametrize(
    ("before", "phrase", "tense", "expected"),
    [
        ("", "Last night", "past", "The night before"),
        ("on ", "last Sunday", "past", "the previous Sunday"),
        ("the ", "last night", "past", None),
        ("", "tomorrow morning", "past", "the next morning"),
        ("", "yesterday’s", "past", "the previous day’s"),
        ("", "THIS MORNING", "past", "THAT MORNING"),
        ("", "now and then", "past", None),
        ("", "this house", "past", None),
        ("two years ", "earlier", "present", "ago"),
        ("an ", "earlier", "present", None),
        ("", "the day before Christmas", "present", None),
        ("it was ", "earlier", "present", None),
        ("an hour ", "earlier than that", "present", None),
        ("Tom's ", "last night", "past", None),
        ("long ", "ago", "past", "before"),
        ("", "the week before", "present", "last week"),
        ("", "the night before the wedding", "present", None),
    ],
)
def test_words_of_time(before, phrase, tense, expected):
    found = shifted(before + phrase, len(before), tense)
    assert (found and (found[0], found[1][0])) == (expected and (len(before + phrase), expected))
