"""Gives a candidate span a probability for each type and for none, which the paper lacks."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

FEATURES = {1: 44, 2: 50}
"""How many of them each version of checkpoint reads."""
_WIDTH = 48


class SpanClassifier(nn.Module):
    """Weighs each type's features alike, so that it serves any number of types, never seen before.

    It is trained by cross-entropy on sentences that the encoder was not trained on, which makes
    its output a probability.
    """

    centre: Tensor
    spread: Tensor

    def __init__(self, features: int) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(features))
        self.register_buffer("spread", torch.ones(features))
        self.direct = nn.Linear(features, 1)
        self.hidden = nn.Sequential(nn.Linear(features, _WIDTH), nn.Tanh(), nn.Linear(_WIDTH, 1))

    def logits(self, features: Tensor) -> Tensor:
        standard = ((features[..., : len(self.centre)] - self.centre) / self.spread).clamp(-8, 8)
        return (self.direct(standard) + self.hidden(standard))[..., 0]

    def forward(self, features: Tensor) -> Tensor:
        """(spans, types, FEATURES) to probabilities, (spans, types). The rest is "no entity"."""
        return F.pad(self.logits(features), (0, 1)).softmax(1)[:, :-1]
