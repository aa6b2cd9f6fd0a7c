"""The `ranker`: one small network that says how much any contender's pronoun needs a name.

The reader's opinion of the words around a pronoun does not depend on any choice, so reading boils
it down to `Mention.leans`. Ranking again after an override needs neither the encoder nor torch.
`training/ranker` makes the weights.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load

from pov_assistant.errors import ModelError
from pov_assistant.records import Mention
from pov_assistant.records.reading import NARRATOR, Pronouns
from pov_assistant.retelling.person.contenders import Contender
from pov_assistant.retelling.person.features import CHOICES, FACTS

WEIGHTS = Path(__file__).parents[2] / "weights/ranker.safetensors"
_LEANS = {"she": 0, "he": 1, "they": 2}


@dataclass(frozen=True, eq=False)
class Ranker:
    weights: Mapping[str, np.ndarray]
    """`facts`, `choices` and `bias` make the hidden layer, and `out` and `offset` the log odds.
    `blend` has a row for rivals and one for the narrator: how much the network and the reader's
    lean count, and a constant."""
    fingerprint: str = "ranker"

    def settled(self, facts: np.ndarray) -> np.ndarray:
        """(pronouns, len(FACTS)) give the part of the hidden layer that no choice changes."""
        return facts @ self.weights["facts"] + self.weights["bias"]

    def odds(self, settled: np.ndarray, choices: np.ndarray) -> np.ndarray:
        """Log odds for a name, one for each row of `choices`, (ways, len(CHOICES))."""
        hidden = np.maximum(settled + choices @ self.weights["choices"], 0)
        return hidden @ self.weights["out"] + self.weights["offset"]

    def blend(self, contender: Contender, pronouns: Pronouns) -> tuple[float, float]:
        """By what to multiply the odds and what to add, in the light of the reader's lean."""
        if not contender.mention.leans:
            return 1.0, 0.0
        scale, trust, shift = self.weights["blend"][int(contender.who == NARRATOR)].tolist()
        return scale, trust * lean_of(contender.mention, pronouns) + shift


def lean_of(mention: Mention, pronouns: Pronouns) -> float:
    return mention.leans[_LEANS[pronouns]]


@cache
def load_ranker(path: Path = WEIGHTS) -> Ranker:
    try:
        data = path.read_bytes()
        weights = load(data)
        fits = (len(weights["facts"]), len(weights["choices"])) == (len(FACTS), len(CHOICES))
    except OSError as error:
        raise ModelError(
            f"The weights file {path} is missing: install pov-assistant again."
        ) from error
    except (SafetensorError, KeyError):
        fits = False
    if not fits:
        raise ModelError(
            f"The weights file {path} is cut off or another model's: install pov-assistant again."
        )
    return Ranker(weights, f"ranker@{crc32(data):08x}")
