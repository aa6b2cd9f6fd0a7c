"""The last word on a span: which type it has, or none. The paper has no way to say none."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

CLUES = 44
_WIDTH = 48


class Judge(nn.Module):
    """Weighs each type's clues alike, so that it serves any number of types, never seen before.

    It is trained by cross-entropy on sentences that the encoder was not trained on, which makes
    its output a probability.
    """

    centre: Tensor
    spread: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(CLUES))
        self.register_buffer("spread", torch.ones(CLUES))
        self.direct = nn.Linear(CLUES, 1)
        self.hidden = nn.Sequential(nn.Linear(CLUES, _WIDTH), nn.Tanh(), nn.Linear(_WIDTH, 1))

    def logits(self, clues: Tensor) -> Tensor:
        standard = ((clues - self.centre) / self.spread).clamp(-8, 8)
        return (self.direct(standard) + self.hidden(standard))[..., 0]

    def forward(self, clues: Tensor) -> Tensor:
        """(spans, types, CLUES) to probabilities, (spans, types). The rest is "no entity"."""
        return F.pad(self.logits(clues), (0, 1)).softmax(1)[:, :-1]
