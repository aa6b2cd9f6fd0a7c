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
_TRAINED, _SHAPE = 0.6, 0.3


def token_features(batch: WindowBatch) -> Tensor:
    frozen = F.normalize(batch.sense.chunk(2, 1)[0], dim=1)
    trained = F.normalize(batch.h, dim=1)
    return torch.cat([frozen, _TRAINED * trained, _SHAPE * F.one_hot(batch.shapes, SHAPES)], 1)


class RidgeTagger:
    """W = (X'X + penalty I)^-1 X'Y, summed a batch at a time, so that memory stays flat."""

    def __init__(self) -> None:
        self._xx = self._xy = self._weights = torch.zeros(())

    def add(self, features: Tensor, tags: Tensor) -> None:
        """Learn from tokens, (tokens, features), and their tags, (tokens, types, 3)."""
        self._xx = self._xx + features.T @ features
        self._xy = self._xy + features.T @ tags.flatten(1)

    def fit(self) -> None:
        self._xx.diagonal().add_(PENALTY)
        self._weights = torch.cholesky_solve(self._xy, torch.linalg.cholesky(self._xx))

    def __call__(self, features: Tensor) -> Tensor:
        return (features @ self._weights).unflatten(1, (-1, 3))
