"""Whether a pronoun got the right character, and the figures made of that."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np


def are_right(
    entities: np.ndarray, characters: np.ndarray, forms: Sequence[str] | np.ndarray
) -> np.ndarray:
    """For each mention, whether its character's name would point at its gold entity.

    A character stands for the entity that most of its names have; lacking names, its noun phrases.
    An unlabelled mention, such as "she" for a ship, is never right.
    """
    votes: dict[tuple[int, str], Counter[int]] = defaultdict(Counter)
    for entity, character, form in zip(entities, characters, forms, strict=True):
        votes[character, form][entity] += 1
    meant = {
        character: counts.most_common(1)[0][0]
        for character in set(characters) - {-1}
        if (counts := votes[character, "name"] or votes[character, "noun"])
    }
    return (entities >= 0) & (entities == [meant.get(character, -1) for character in characters])


def surest(confidence: np.ndarray, is_right: np.ndarray, precision: float) -> np.ndarray:
    """Those at or above the lowest confidence, in thousandths, that gives this precision."""
    choices = (confidence >= thousandths / 1000 for thousandths in range(1, 1001))
    good = (chosen for chosen in choices if is_right[chosen].sum() >= precision * chosen.sum())
    return next(good, confidence > 1)


def summary(chosen: np.ndarray, is_right: np.ndarray) -> str:
    right, count = int(is_right[chosen].sum()), int(chosen.sum())
    return (
        f"{count:,} of {len(chosen):,} ({count / max(len(chosen), 1):.1%}), "
        f"{right / max(count, 1):.1%} right"
    )
