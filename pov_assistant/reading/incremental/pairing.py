"""Which paragraphs of one draft are those of the next."""

from collections import Counter
from collections.abc import Hashable, Sequence


def pair_up(old: Sequence[Hashable], new: Sequence[Hashable]) -> dict[int, int]:
    """Heckel's diff (1978), which is linear and follows moves, where difflib is neither.

    A paragraph that each draft has once is the same paragraph. So is one that reads the same
    and stands next to such a pair, or at the same end of both drafts.
    """
    in_old, in_new = Counter(old), Counter(new)
    places = {text: j for j, text in enumerate(new) if in_new[text] == in_old[text] == 1}
    pairs = {i: places[text] for i, text in enumerate(old) if text in places}
    pairs |= {-1: -1, len(old): len(new)}
    taken = set(pairs.values())
    for step, order in ((1, range(len(old))), (-1, range(len(old) - 1, -1, -1))):
        for i in order:
            if i in pairs or i - step not in pairs:
                continue
            j = pairs[i - step] + step
            if j not in taken and old[i] == new[j]:
                pairs[i] = j
                taken.add(j)
    return {i: j for i, j in pairs.items() if 0 <= i < len(old)}
