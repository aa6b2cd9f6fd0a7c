import pytest

from pov_assistant.reading.narration import read_narration

pytestmark = pytest.mark.models


def verbs_of(text):
    reading = read_narration(text)
    names = {m.start: text[m.start : m.end] for m in reading.mentions if m.case != "determiner"}
    return [(text[v.start : v.end], v.lemma, v.tense, names.get(v.subject)) for v in reading.verbs]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I don’t want to go.", [("don’t", "do", "present", "I")]),
        ("My sister saw it.", [("saw", "see", "past", "My sister")]),
        ("The rain has stopped.", [("has", "have", "present", None)]),
        ("“I am here,” Tom said.", [("said", "say", "past", "Tom")]),
        ("Tom's bike could fall.", [("could", "can", "past", None)]),
        ("She'd gone.", [("'d", "have", "past", "She")]),
        ("I'd've gone.", [("'d", "will", "past", "I")]),
        ("*We*'ll wait.", [("'ll", "will", "present", "We")]),
        ("I sat and ate.", [("sat", "sit", "past", "I"), ("ate", "eat", "past", "I")]),
        (
            "He sighs. They put it back.",
            [("sighs", "sigh", "present", "He"), ("put", "put", "present", "They")],
        ),
    ],
)
def test_each_finite_verb_has_its_lemma_tense_and_subject(text, expected):
    assert verbs_of(text) == expected
