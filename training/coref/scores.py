"""Whether a pronoun got the right character, and the figures made of that."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

_DRAWS = 2000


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


def least_threshold(documents: Sequence[tuple[np.ndarray, np.ndarray]], precision: float) -> float:
    """The lowest threshold, in hundredths, from which on every threshold gives this precision.

    A document is its pronouns' confidences, and whether each is right. Mistakes come in runs, so
    whole documents are drawn again at random, and the precision must hold in 19 draws of 20.
    """
    draws = np.random.default_rng(0).integers(len(documents), size=(_DRAWS, len(documents)))
    for hundredths in range(95, 0, -1):
        chosen = [is_right[confidence >= hundredths / 100] for confidence, is_right in documents]
        counts = np.array([(own.sum(), len(own)) for own in chosen])
        right, count = counts[draws].sum(1).T
        if counts[:, 1].sum() >= 50 and (right < precision * count).mean() > 1 / 20:
            return (hundredths + 1) / 100
    return 0.01


def summary(chosen: np.ndarray, is_right: np.ndarray) -> str:
    right, count = int(is_right[chosen].sum()), int(chosen.sum())
    return (
        f"{count:,} of {len(chosen):,} ({count / max(len(chosen), 1):.1%}), "
        f"{right / max(count, 1):.1%} right"
    )
