"""What speaks for and against a pronoun's likeliest character. Confidence is fitted on this."""

import numpy as np

from pov_assistant.reading.cast.chains import Chains
from pov_assistant.reading.cast.features import PRONOUN, THEY, Table

EVIDENCE = 19

_NEARBY = 120
"""Words."""


def resolved_pronouns(table: Table, chains: Chains) -> np.ndarray:
    """The places of the narration's pronouns whose character is known from the narration."""
    is_known = (chains.character >= 0) & ~table.spoken[chains.character]
    return np.flatnonzero((table.form == PRONOUN) & ~table.spoken & is_known)


def weigh(table: Table, links: np.ndarray, chains: Chains, rows: np.ndarray) -> np.ndarray:
    """(rows, EVIDENCE)"""
    who, chance, j = chains.character[rows], chains.chance[rows], table.earlier[rows]
    is_full = (j >= 0) & (table.form[j] != PRONOUN)
    is_same = (j >= 0) & (chains.character[j] == who[:, None])
    gender = chains.gender[chains.character[j]]
    rivals = is_full & ~is_same & (gender == table.gender[rows, None])
    strangers = is_full & ~is_same & (gender == 0)
    since_named = np.cumsum(is_full & is_same & ~table.spoken[j], axis=1) == 0
    words = table.word[rows, None] - table.word[j]
    sure = np.clip(chance, 0.005, 0.995)
    columns = [
        np.log(sure / (1 - sure)),
        chance,
        chains.runner_up[rows],
        links[rows, -1],
        links[rows].max(1),
        table.named[who] >= 0,
        table.certain[who] > 0,
        chains.gender[who] > 0,
        table.gender[rows] == THEY,
        table.case[rows] == 0,
        table.case[rows] == 1,
        table.tag[rows],
        ~rivals.any(1),
        ~(rivals & (words < _NEARBY)).any(1),
        np.log1p((rivals & since_named).sum(1)),
        np.log1p((strangers & since_named).sum(1)),
        np.log1p((words * since_named * (j >= 0)).max(1, initial=0)) / 2,
        np.log1p((is_full & is_same).sum(1)),
        is_same.sum(1) / np.maximum((j >= 0).sum(1), 1),
    ]
    return np.array(columns, dtype=np.float32).T
