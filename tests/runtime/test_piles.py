import numpy as np
import pytest

from pov_assistant.runtime.piles import Pile


@pytest.mark.parametrize("sizes", [(2, 0, 3), (0, 1), (0,)])
@pytest.mark.parametrize("row", [(), (3,)])
def test_a_pile_is_its_rows_joined(sizes, row):
    parts = [np.random.default_rng(n).random((*row, n)).astype(np.float16).T for n in sizes]
    pile = Pile(parts[0])
    for part in parts:
        pile.add(part)
    np.testing.assert_array_equal(pile.array(), np.concatenate(parts), strict=True)
    assert pile.array().flags.writeable
