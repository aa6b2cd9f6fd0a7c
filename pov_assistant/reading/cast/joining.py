"""Which of the chains' people are one: "my sister" turns out to be Joan, and "he" to be Tom.

One such join renames a whole run of pronouns. So it is judged by all the links between the two, and
what doubt is left stays with those pronouns.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from pov_assistant.reading.cast.pairs import BARE, NAMED, Pairs

WEIGHTS = Path(__file__).parents[2] / "weights" / "joining.safetensors"
Weights = Mapping[str, np.ndarray]
Joins = dict[int, tuple[int, float]]
"""For a person, whom they turn out to be, and how surely."""

_BARS = {"bare": 0.15, "described": 0.85, "named": 0.9}
"""A run of bare pronouns has nothing to lose. A noun phrase is already a true name for someone."""


@cache
def load_weights() -> Weights:
    from pov_assistant.runtime.weights import read_weights

    return {name: tensor.numpy() for name, tensor in read_weights(WEIGHTS).items()}


def chances_of(cues: np.ndarray, weights: Weights) -> np.ndarray:
    """(pairs, cues) give the probability that each pair is one person."""
    hidden = np.tanh(cues @ weights["hidden"] + weights["hidden bias"])
    odds = cues @ weights["linear"] + hidden @ weights["out"] + weights["bias"]
    return np.asarray(1 / (1 + np.exp(-odds)))


def join(pairs: Pairs, weights: Weights) -> Joins:
    """The surest pairs first. Whoever is less well known becomes the other."""
    if not (found := list(pairs)):
        return {}
    chances = chances_of(np.array([cues for *_, cues in found], dtype=np.float32), weights)
    joins: Joins = {}
    sizes = {who: (person.known, len(person.phrases), -who) for who, person in pairs.people.items()}
    for at in np.argsort(-chances, kind="stable").tolist():
        (one, sure), (other, also_sure) = (final(joins, who) for who in found[at][:2])
        lesser, greater = sorted((one, other), key=sizes.__getitem__)
        known, chance = sizes[lesser][0], float(chances[at])
        bar = _BARS["bare" if known == BARE else "named" if known == NAMED else "described"]
        is_direct = known != NAMED or all(pairs.people[w].known == NAMED for w in found[at][:2])
        if one != other and chance * sure * also_sure >= bar and is_direct:
            joins[lesser] = greater, chance
            sizes[greater] = sizes[greater][0], sizes[greater][1] + sizes[lesser][1], -greater
    return joins


def final(joins: Joins, who: int) -> tuple[int, float]:
    """Whom a person turns out to be in the end, and how surely."""
    sure = 1.0
    while who in joins:
        who, chance = joins[who]
        sure *= chance
    return who, sure
