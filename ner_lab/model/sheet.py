"""What the encoder makes of windows: all that a recognizer needs, whatever its examples."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import torch
from torch import Tensor

from ner_lab.model.extractor import NEVER, whole_words
from ner_lab.model.network import Encoder
from ner_lab.model.tokens import Tokens


@dataclass(frozen=True, slots=True)
class Reading:
    """One window. Each tensor has a row a token, in half precision, on the CPU."""

    tokens: Tokens
    h: Tensor
    sense: Tensor
    scores: Tensor

    @property
    def size(self) -> int:
        return self.h.nbytes + self.sense.nbytes + self.scores.nbytes


@torch.no_grad()
def read_states(
    encoder: Encoder, windows: Sequence[Tokens], states: Sequence[Tensor]
) -> list[Reading]:
    flat, lengths = torch.cat(list(states)), [len(window) for window in windows]
    shapes = torch.tensor([s for window in windows for s in window.shapes], device=flat.device)
    x, sense = encoder.embed(flat, shapes, lengths)
    h = encoder.top(x, lengths)
    scores = encoder.extractor(h).masked_fill(~whole_words(shapes, lengths), NEVER)
    parts = (part.half().cpu().split(lengths) for part in (h, sense, scores))
    return [
        Reading(window, *(part.clone() for part in row))
        for window, *row in zip(windows, *parts, strict=True)
    ]


class Sheet:
    """Several readings end to end, so that their spans can be scored at once."""

    def __init__(self, readings: Sequence[Reading]) -> None:
        self.lengths = [len(reading.tokens) for reading in readings]
        self.offsets = [0, *accumulate(self.lengths)][:-1]
        self.window = torch.repeat_interleave(torch.tensor(self.lengths))
        self.ids = tuple(token for reading in readings for token in reading.tokens.ids)
        self.shapes = torch.tensor([s for reading in readings for s in reading.tokens.shapes])
        self.h = torch.cat([reading.h for reading in readings]).float()
        self.sense = torch.cat([reading.sense for reading in readings]).float()
        self.scores = torch.cat([reading.scores for reading in readings]).float()

    def spellings(self, first: Tensor, last: Tensor) -> list[tuple[int, ...]]:
        return [self.ids[a : b + 1] for a, b in zip(first.tolist(), last.tolist(), strict=True)]
