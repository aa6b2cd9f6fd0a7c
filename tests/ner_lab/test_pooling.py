"""A name's occurrences vote on its type, with made-up scores."""

import pytest

from ner_lab import Entity, Span
from ner_lab.examples import Nearest
from ner_lab.pooling import NamePool, pool_entities

PLACE = (("place", 0.9), ("character", 0.0))
UNSURE = (("character", 0.4), ("place", 0.3))


def pooled(words, types, *others):
    pool = NamePool()
    for each in ((words, types), *others):
        pool.add(*each)
    return dict(pool.pooled(words, types))


def test_another_occurrence_counts_half():
    found = pooled("Carrow", UNSURE, ("CARROW", PLACE))
    assert list(found) == ["place", "character"]
    assert found == pytest.approx({"place": 0.75 / 1.5, "character": 0.4 / 1.5})


def test_its_own_sentence_keeps_a_third_of_the_say():
    found = pooled("Carrow", UNSURE, *[("Carrow", PLACE)] * 100)
    assert found["character"] == pytest.approx(0.4 / 3)


@pytest.mark.parametrize(
    ("words", "other"),
    [
        ("Carrow", ("Dunmere", PLACE)),
        ("Rose", ("rose", PLACE)),
        ("harbour", ("harbour", PLACE)),
        ("Carrow", ("Carrow", (("place", 0.05), ("character", 0.0)))),
    ],
)
def test_other_names_common_nouns_and_faint_occurrences_have_no_say(words, other):
    assert pooled(words, UNSURE, other) == dict(UNSURE)


def test_a_name_that_changes_its_type_is_shown_an_example_of_the_new_one():
    def entity(start, types):
        return Entity(start, start + 6, *types[0], types, Nearest(0, Span(0, 1, types[0][0])))

    [first], _ = pool_entities(
        ["Carrow slept", "to Carrow"], [[entity(0, UNSURE)], [entity(3, PLACE)]]
    )
    assert (first.label, first.nearest.span.label) == ("place", "place")
