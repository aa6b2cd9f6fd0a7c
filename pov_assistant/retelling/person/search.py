"""Name or pronoun for all of a paragraph's contenders together."""

from collections.abc import Sequence

import numpy as np

from pov_assistant.records import Mention
from pov_assistant.records.reading import Pronouns
from pov_assistant.retelling.person.contenders import Contender
from pov_assistant.retelling.person.features import MEMORY, features_of
from pov_assistant.retelling.person.ranker import Ranker

WIDTH = 24
"""How many ways to word the paragraph are followed at once."""


def weigh_paragraph(
    ranker: Ranker,
    mentions: Sequence[Mention],
    contenders: Sequence[Contender],
    first: int,
    pronouns: Pronouns,
    shift: float,
) -> list[float]:
    """For each contender from `first` on, the probability that an editor names it.

    Naming one person changes what the others need, so each probability is summed over the
    likeliest ways to word all that comes before it. Those before `first` are settled, and `shift`
    is added to every name's log odds.
    """
    ways = np.zeros((1, MEMORY), dtype=np.float32)
    settled = [bool(c.named) for c in contenders[max(first - MEMORY, 0) : first]]
    ways[0, : len(settled)] = settled[::-1]
    weights, chances = np.ones(1), []
    for at in range(first, len(contenders)):
        contender = contenders[at]
        longer = np.roll(ways, 1, 1)
        longer[:, 0] = bool(contender.named)
        if contender.named is not None:
            chances.append(float(contender.named))
            ways = longer
            continue
        facts, about = features_of(mentions, contenders, at, pronouns)
        odds = ranker.odds(ranker.settled(np.array(facts, np.float32)), np.minimum(ways @ about, 1))
        scale, lean = ranker.blend(contender, pronouns)
        named = weights / (1 + np.exp(-(scale * odds + lean + shift).clip(-20, 20)))
        chances.append(float(named.sum()))
        ways, weights = np.concatenate([longer, longer]), np.concatenate([weights - named, named])
        ways[len(longer) :, 0] = 1
        kept = np.argsort(-weights)[:WIDTH]
        ways, weights = ways[kept], weights[kept] / weights[kept].sum()
    return chances
