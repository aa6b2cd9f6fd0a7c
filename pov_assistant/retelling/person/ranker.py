"""The `ranker` selector: the cues and the encoder's state at the mention, with learned weights.

The state does not depend on any choice, so reading boils it down to one number, `Mention.lean`.
Ranking again after an override therefore needs neither the encoder nor torch.
`training/ranker` makes the weights.
"""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import Field, TypeAdapter, ValidationError

from pov_assistant.errors import ModelError
from pov_assistant.retelling.person.context import Context, Option
from pov_assistant.retelling.person.cues import weigh

WEIGHTS = Path(__file__).parents[2] / "weights/ranker.json"


@dataclass(frozen=True)
class Ranker:
    cues: dict[str, float]
    description: float
    """What a description scores beside the name."""
    state: Annotated[list[float], Field(min_length=768, max_length=768)]

    @cached_property
    def fingerprint(self) -> str:
        return f"ranker@{hashlib.sha256(repr(self).encode()).hexdigest()[:12]}"

    def lean(self, states: np.ndarray) -> np.ndarray:
        """(mentions, 768) to (mentions,)."""
        return states.astype(np.float32) @ np.array(self.state, dtype=np.float32)

    def score(self, context: Context, options: Sequence[Option]) -> Sequence[float]:
        return weigh(context, options, self.cues, self.description)


@cache
def load_ranker(path: Path = WEIGHTS) -> Ranker:
    try:
        return TypeAdapter(Ranker).validate_json(path.read_bytes())
    except (OSError, ValidationError) as error:
        state = "missing" if isinstance(error, OSError) else "cut off or another model's"
        raise ModelError(
            f"The weights file {path} is {state}: install pov-assistant again."
        ) from error
