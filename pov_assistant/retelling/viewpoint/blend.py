"""Three very small networks that turn a mention's cues into one probability.

`training/viewpoint` makes the weights. Using them needs neither the encoder nor torch.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file

from pov_assistant.errors import ModelError
from pov_assistant.retelling.viewpoint.evidence import Cues, Question

WEIGHTS = Path(__file__).parents[2] / "weights/viewpoint.safetensors"


class Blend:
    """For each question, a linear part and one hidden layer."""

    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        self._weights = weights

    def chance(self, question: Question, cues: Cues) -> float:
        return float(self.chances(question, row_of(cues)))

    def chances(self, question: Question, rows: np.ndarray) -> np.ndarray:
        """(mentions, cues) give (mentions,)."""
        linear, hidden, out = (
            self._weights[f"{question}.{k}"] for k in ("linear", "hidden", "out")
        )
        return np.asarray(1 / (1 + np.exp(-(rows @ linear + np.tanh(rows @ hidden) @ out))))


def row_of(cues: Cues) -> np.ndarray:
    """The cues in their order, and a 1 for the bias."""
    return np.array([*(cues[name] for name in sorted(cues)), 1], dtype=np.float32)


@cache
def load_blend() -> Blend:
    try:
        return Blend(load_file(WEIGHTS))
    except (SafetensorError, OSError) as error:
        raise ModelError(
            f"The weights file {WEIGHTS} is missing or damaged: install pov-assistant again."
        ) from error
