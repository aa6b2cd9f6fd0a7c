import re

from training.fiction.drills import read_drill
from training.fiction.numbering import number
from training.fiction.sheets import read_sheet
from training.reader.fiction import label_passage
from training.reader.retellings import in_the_past

TEXT = (
    "Nora shut the door Tom built. She had lost the key. He had seen it. "
    "They met at school. She had a cold."
)
SHEET = """
V she: Nora
T he present: Tom
p: 1She=V 2He=T 3They=V+T 4She=V
earlier: s4
s1: built>built
s2: had>has
"""
TAGS = {"shut": "VBD", "built": "VBD", "had": "VBD", "lost": "VBN", "seen": "VBN", "met": "VBD"}


def labelled():
    labels, faults = read_sheet(SHEET, number(TEXT), to_present=True)
    assert not faults
    tags = {m.start(): TAGS[m[0]] for m in re.finditer(r"\w+", TEXT) if m[0] in TAGS}
    return label_passage({"text": TEXT, "labels": labels, "source": "third"}, tags).words


def test_each_past_verb_takes_the_present_but_for_the_exceptions():
    verbs = [(word.text, word.labels["to_present"]) for word in labelled() if word.text in TAGS]
    assert verbs == [
        *[("shut", "simple"), ("built", "keep"), ("had", "simple"), ("lost", "keep")],
        *[("had", "perfect"), ("seen", "keep"), ("met", "keep"), ("had", "simple")],
    ]


def test_the_viewpoint_character_is_marked_alone_and_in_a_group():
    own = [word.text for word in labelled() if word.labels.get("viewpoint") == "yes"]
    assert own == ["Nora", "She", "They", "She"]


def test_a_sheet_names_a_sentence_that_is_not_there():
    _, faults = read_sheet("earlier: s9", number("It rained."), to_present=True)
    assert faults == ["earlier: no sentence s9"]


def test_an_edit_may_have_a_curly_apostrophe():
    labels, faults = read_sheet("s1: didn’t>didn’t", number("It didn’t rain."), to_present=True)
    assert (labels["present"], faults) == ([[3, 9, "didn’t"]], [])


def in_the_past_of(drill):
    text, labels = read_drill(drill)
    words = label_passage({"text": text, "labels": labels, "source": "tense"}, {}).words
    return in_the_past(words)


def test_a_modal_carries_the_label_of_the_perfect_that_it_gains():
    words = in_the_past_of("I [wait]. It [would be>would have been] rude.")
    changing = [(w.text, w.labels["to_present"]) for w in words if w.labels["to_present"] != "keep"]
    assert changing == [("waited", "simple"), ("would", "perfect")]


def test_a_verb_that_was_an_ending_is_labelled_so():
    words = in_the_past_of("[I'm>I was] late. She [is>was] not.")
    assert [word.labels["short"] for word in words if word.text == "was"] == [True, False]
