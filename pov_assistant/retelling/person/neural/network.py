"""What the three models have in common."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from pov_assistant.retelling.person.neural.config import SelectorConfig
from pov_assistant.retelling.person.neural.question import Question

MARGIN = 0.05
"""Of the paper's ranking loss."""


class SelectorNetwork(nn.Module):
    def __init__(self, config: SelectorConfig) -> None:
        super().__init__()
        self.config = config

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def forward(self, questions: Sequence[Question]) -> Tensor:
        """A score for each candidate, those of all the questions end to end."""
        raise NotImplementedError

    def trained(self) -> dict[str, Tensor]:
        """What a checkpoint holds: all but the frozen backbone."""
        return {name: p for name, p in self.named_parameters() if p.requires_grad}


class Scorer(nn.Module):
    """One hidden layer and a linear node, whose unit is the margin."""

    def __init__(self, inputs: int, hidden: int = 100) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(inputs, hidden), nn.Tanh(), nn.Linear(hidden, 1))

    def forward(self, *inputs: Tensor) -> Tensor:
        return MARGIN * self.layers(torch.cat(inputs, 1))[:, 0]
