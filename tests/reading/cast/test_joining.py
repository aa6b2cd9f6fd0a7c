from types import SimpleNamespace

import numpy as np
import pytest

from pov_assistant.reading.cast.joining import final, join
from pov_assistant.reading.cast.pairs import BARE, DESCRIBED, NAMED, Person

AS_GIVEN = {
    "linear": np.ones(1),
    "bias": np.zeros(1),
    "hidden": np.zeros((1, 1)),
    "hidden bias": np.zeros(1),
    "out": np.zeros(1),
}


class Pairs(SimpleNamespace):
    def __iter__(self):
        return ((one, other, [np.log(p / (1 - p))]) for one, other, p in self.chances)


def joined(known, *chances):
    people = {who: Person([who], [who] * (how != BARE), how) for who, how in enumerate(known)}
    joins = join(Pairs(people=people, chances=chances), AS_GIVEN)
    return [final(joins, who) for who in people]


def test_bare_pronouns_take_the_likeliest_person_and_keep_the_doubt():
    first, *others = joined([BARE, NAMED, NAMED], (0, 1, 0.3), (0, 2, 0.6))
    assert first == (2, pytest.approx(0.6)) and others == [(1, 1), (2, 1)]


def test_a_description_joins_a_name_only_if_that_is_nearly_certain():
    assert joined([DESCRIBED, NAMED], (0, 1, 0.7))[0] == (0, 1)
    assert joined([DESCRIBED, NAMED], (0, 1, 0.95))[0] == (1, pytest.approx(0.95))


def test_two_names_do_not_join_through_a_description():
    people = joined([NAMED, DESCRIBED, NAMED], (0, 1, 0.99), (1, 2, 0.98))
    assert [who for who, _ in people] == [0, 0, 2]


def test_doubts_multiply_along_a_chain_of_joins():
    first, *_ = joined([BARE, DESCRIBED, NAMED], (0, 1, 0.95), (1, 2, 0.9))
    assert first == (2, pytest.approx(0.95 * 0.9))
