"""The encoder's output for windows of text. It does not depend on the examples."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import torch
from torch import Tensor

from ner_lab.model.extractor import NEVER, whole_words
from ner_lab.model.network import AdaptedLayers, TrainedLayers
from ner_lab.model.tokens import PIECE, WindowTokens


@dataclass(frozen=True, slots=True)
class WindowEncoding:
    """One window. Each tensor has a row a token, in half precision, on the CPU."""

    tokens: WindowTokens
    h: Tensor
    sense: Tensor
    scores: Tensor

    @property
    def size(self) -> int:
        return self.h.nbytes + self.sense.nbytes + self.scores.nbytes


@torch.no_grad()
def encode_windows(
    encoder: AdaptedLayers | TrainedLayers,
    windows: Sequence[WindowTokens],
    states: Sequence[Tensor],
) -> list[WindowEncoding]:
    flat, lengths = torch.cat(list(states)), [len(window) for window in windows]
    shapes = torch.tensor([s for window in windows for s in window.shapes], device=flat.device)
    h, sense = encoder(flat, shapes, lengths)
    scores = encoder.extractor(h).masked_fill(~whole_words(shapes, lengths), NEVER)
    parts = (part.half().cpu().split(lengths) for part in (h, sense, scores))
    return [
        WindowEncoding(window, *(part.clone() for part in row))
        for window, *row in zip(windows, *parts, strict=True)
    ]


class WindowBatch:
    """Several windows end to end, so that their spans can be scored at once."""

    def __init__(self, encodings: Sequence[WindowEncoding]) -> None:
        self.lengths = [len(encoding.tokens) for encoding in encodings]
        self.offsets = [0, *accumulate(self.lengths)][:-1]
        self.window = torch.repeat_interleave(torch.tensor(self.lengths))
        self.ids = tuple(token for encoding in encodings for token in encoding.tokens.ids)
        self._shapes = [s for encoding in encodings for s in encoding.tokens.shapes]
        self.shapes = torch.tensor(self._shapes)
        self.h = torch.cat([encoding.h for encoding in encodings]).float()
        self.sense = torch.cat([encoding.sense for encoding in encodings]).float()
        self.scores = torch.cat([encoding.scores for encoding in encodings]).float()

    def spellings(self, first: Tensor, last: Tensor) -> list[tuple[int, ...]]:
        return [self.ids[a : b + 1] for a, b in zip(first.tolist(), last.tolist(), strict=True)]

    def words(self, first: int, last: int) -> list[tuple[int, ...]]:
        """The tokens of each word of a span."""
        starts = [at for at in range(first, last + 1) if self._shapes[at] != PIECE]
        return [self.ids[a:b] for a, b in pairwise([*starts, last + 1])]
