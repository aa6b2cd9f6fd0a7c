from xml.etree import ElementTree

import pytest

from ner_lab import Example, Span
from training.lab import curve
from training.lab.plot import plot


@pytest.mark.models
def test_the_user_labels_from_gold_and_never_in_the_test_sentences(monkeypatch):
    # No recognizer would guess these, so there is something to correct.
    def example(text, word):
        return Example(text, [Span(text.index(word), text.index(word) + len(word), "odd")])

    reading = [
        example("Ann ran home.", "ran"),
        example("Bo is in Vell.", "in"),
        example("It was so.", "so"),
    ]
    monkeypatch.setattr(curve, "CORRECTIONS", (0, 1))
    user = curve.SimulatedUser(reading, [example("Cy ran off.", "ran")])
    assert len(list(user.scores(complete=True))) == 2
    labels = [(label.text, user.project.words(label)) for label in user.project.parts.labels]
    assert {text for text, _ in labels} == {curve.READ} and (curve.READ, "ran") in labels


def test_a_higher_score_is_drawn_higher():
    picture = ElementTree.fromstring(plot((0, 50), {"A & B": {"labels": [40.0, 61.0]}}))
    first, last = (int(dot.attrib["cy"]) for dot in picture.findall(".//{*}circle"))
    assert last < first
