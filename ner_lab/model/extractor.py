"""The span extractor, which scores spans whatever their type.

Scores form a band, (tokens, WIDEST): [i, w] is the span from token i to token j = i + w. The band
includes w = 0, which the paper's sum leaves out, or one-token entities could not be found.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ner_lab.model.tokens import PIECE

WIDEST = 20
NEVER = -1e4
_KEY = 64


def ahead(values: Tensor) -> Tensor:
    """(tokens, ...) to (tokens, ..., WIDEST), where [i, ..., w] is values[i + w]."""
    beyond = values.new_zeros((WIDEST - 1, *values.shape[1:]))
    return torch.cat([values, beyond]).unfold(0, WIDEST, 1)


def whole_words(shapes: Tensor, lengths: Sequence[int]) -> Tensor:
    """The band of spans that start and end with a word, inside one row."""
    sizes = torch.tensor(lengths, device=shapes.device)
    row = torch.repeat_interleave(sizes) + 1
    starts = shapes != PIECE
    return starts[:, None] & ahead(starts.roll(-1)) & (ahead(row) == row[:, None])


def boundary_scores(q: Tensor, k: Tensor, v: Tensor) -> Tensor:
    """f(i, j) = q_i . k_j + W_v (h_i + h_j), given v = W_v h."""
    return (q[:, :, None] * ahead(k)).sum(1) + v[:, None] + ahead(v)


class SpanExtractor(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.q, self.k = nn.Linear(width, _KEY), nn.Linear(width, _KEY)
        self.v = nn.Linear(width, 1)
        self.inside = nn.Linear(width, 1)
        self.length = nn.Parameter(torch.full((WIDEST,), -3.0))

    def forward(self, h: Tensor) -> Tensor:
        scores = boundary_scores(self.q(h) / _KEY**0.5, self.k(h), self.v(h)[:, 0])
        # Not in the paper: two ends alone would take "Mara met Tom" for one name.
        between = ahead(F.logsigmoid(self.inside(h)[:, 0] + 2)).cumsum(1)
        return scores + between + self.length
