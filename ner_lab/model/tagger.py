"""Adapting to the examples: a token tagger fitted to them by ridge regression.

The extractor knows names. The tagger is what finds "wand" or "the 1990s" once the examples mark
such words. It has a closed form, so fitting takes milliseconds and needs no seed.
"""

import torch
from torch import Tensor
from torch.nn import functional as F

from ner_lab.model.encodings import WindowBatch
from ner_lab.model.tokens import SHAPES

INSIDE, START, END = range(3)
PENALTY = 0.7
_SHAPE = 0.3


class Ridge:
    """W = (X'X + penalty I)^-1 X'Y, summed a batch at a time, so that memory stays flat.

    With fewer rows than features it is the same W = X'(XX' + penalty I)^-1 Y, which is quicker.
    """

    def __init__(self, penalty: float = PENALTY) -> None:
        self._penalty = penalty
        self._xx = self._xy = self.weights = torch.zeros(())
        self._waiting: list[tuple[Tensor, Tensor]] = []

    def add(self, features: Tensor, targets: Tensor) -> None:
        """Learn from (rows, features) and their targets, (rows, ...)."""
        self._waiting.append((features, targets.flatten(1)))
        if self._xx.ndim or sum(len(x) for x, _ in self._waiting) > features.shape[1]:
            x, y = self._take()
            self._xx, self._xy = self._xx + x.T @ x, self._xy + x.T @ y

    def fit(self) -> None:
        if self._waiting:
            x, y = self._take()
            self.weights = x.T @ self._solve(x @ x.T, y)
        else:
            self.weights = self._solve(self._xx, self._xy)

    def _take(self) -> tuple[Tensor, Tensor]:
        x, y = (torch.cat(part) for part in zip(*self._waiting, strict=True))
        self._waiting = []
        return x, y

    def _solve(self, square: Tensor, values: Tensor) -> Tensor:
        square.diagonal().add_(self._penalty)
        return torch.cholesky_solve(values, torch.linalg.cholesky(square))


class RidgeTagger(Ridge):
    """Its rows are tokens, and its targets their tags, (tokens, types, 3)."""

    def __init__(self, shares: tuple[float, float]) -> None:
        super().__init__()
        self._shares = shares

    def features(self, batch: WindowBatch) -> Tensor:
        middle = self._shares[0] * F.normalize(batch.sense.chunk(2, 1)[0], dim=1)
        trained = self._shares[1] * F.normalize(batch.h, dim=1)
        return torch.cat([middle, trained, _SHAPE * F.one_hot(batch.shapes, SHAPES)], 1)

    def __call__(self, features: Tensor) -> Tensor:
        return (features @ self.weights).unflatten(1, (-1, 3))
