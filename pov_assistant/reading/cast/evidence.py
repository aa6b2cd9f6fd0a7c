"""What speaks for and against a pronoun's likeliest character. Confidence is fitted on this."""

import numpy as np

from pov_assistant.reading.cast.chains import Chains
from pov_assistant.reading.cast.features import NOUN, PRONOUN, THEY, FeatureTable

EVIDENCE = 5
"""More fit worse: mistakes come in runs, so there are few independent ones to learn from."""


def resolved_pronouns(table: FeatureTable, chains: Chains) -> np.ndarray:
    """The places of the narration's pronouns whose character is known from the narration."""
    is_known = (chains.character >= 0) & ~table.spoken[chains.character]
    return np.flatnonzero((table.form == PRONOUN) & ~table.spoken & is_known)


def weigh(table: FeatureTable, chains: Chains, rows: np.ndarray) -> np.ndarray:
    """(rows, EVIDENCE)"""
    who, j = chains.character[rows], table.earlier[rows]
    is_other = (j >= 0) & (table.form[j] != PRONOUN) & (chains.character[j] != who[:, None])
    rivals = is_other & (chains.gender[chains.character[j]] == table.gender[rows, None])
    # Someone of no known gender is a rival too, if nobody has been mentioned since.
    rivals[:, 0] |= is_other[:, 0] & (table.form[j[:, 0]] == NOUN)
    chance = np.clip(chains.chance[rows], 0.005, 0.995)
    columns = [
        np.log(chance / (1 - chance)),
        table.named[who] >= 0,
        chains.gender[who] > 0,
        table.gender[rows] == THEY,
        rivals.any(1),
    ]
    return np.array(columns, dtype=np.float32).T
