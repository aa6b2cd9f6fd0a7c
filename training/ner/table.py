"""One batch's tokens, embedded once, from which all its views are drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import torch
from torch import Tensor

from ner_lab.model.network import RecognizerNetwork
from ner_lab.model.prototypes import boundary_vectors, span_means
from ner_lab.model.tokens import SYMBOL
from training.ner.episodes import TokenizedSentence
from training.ner.states import StateStore
from training.ner.views import Rows, TokenView


class TokenTable:
    def __init__(
        self,
        network: RecognizerNetwork,
        marks: Tensor,
        store: StateStore,
        items: Sequence[TokenizedSentence],
    ) -> None:
        """`marks` holds the inputs for [MASK] and [SEP]."""
        self.network, self.device = network, marks.device
        windows = [item.tokens for item in items]
        lengths = [len(window) for window in windows]
        self.ids = self.tensor([0] * len(marks) + [i for window in windows for i in window.ids])
        self.shapes = self.tensor([SYMBOL] * len(marks) + [s for w in windows for s in w.shapes])
        # The states are stored in float16, which torch.cat refuses under bf16 autocast on a CPU.
        states = torch.cat([store[window.ids].float() for window in windows]).to(self.device)
        x, sense = network.encoder.embed(states, self.shapes[len(marks) :], lengths)
        self.x = torch.cat([marks, x])
        self.sense = torch.cat([sense.new_zeros(len(marks), sense.shape[1]), sense])
        self.views = [
            TokenView(list(range(at, at + len(item.tokens))), item.spans)
            for item, at in zip(items, accumulate(lengths, initial=len(marks)), strict=False)
        ]

    def tensor(self, values: Sequence[int] | Sequence[Sequence[int]]) -> Tensor:
        return torch.tensor(values, dtype=torch.long, device=self.device)

    def mean_sense(self, bags: Sequence[Rows]) -> Tensor:
        rows = self.tensor([row for bag in bags for row in bag])
        offsets = self.tensor([0, *accumulate(map(len, bags))][:-1])
        return torch.nn.functional.embedding_bag(rows, self.sense, offsets, mode="mean")

    def encode(self, views: Sequence[TokenView]) -> "EncodedViews":
        lengths = [len(view.rows) for view in views]
        rows = self.tensor([row for view in views for row in view.rows])
        h = self.network.encoder.top(self.x.index_select(0, rows), lengths)
        return EncodedViews(self, views, [0, *accumulate(lengths)], h)


@dataclass(frozen=True, slots=True)
class EncodedViews:
    table: TokenTable
    views: Sequence[TokenView]
    offsets: list[int]
    h: Tensor

    def spans(self, spans: Sequence[tuple[int, int, int]]) -> Tensor:
        """Formula 6, for each view's number, first position and last position."""
        ends = self.table.tensor([(self.offsets[v] + a, self.offsets[v] + b) for v, a, b in spans])
        sense = self.table.mean_sense([self.views[v].rows[a : b + 1] for v, a, b in spans])
        return self.table.network.typer(boundary_vectors(self.h, *ends.T), sense)

    def sentences(self, numbers: Sequence[int]) -> Tensor:
        """Formula 7, for each view's number."""
        ends = self.table.tensor([(self.offsets[v], self.offsets[v + 1] - 1) for v in numbers])
        sense = self.table.mean_sense([self.views[v].rows for v in numbers])
        return self.table.network.typer(span_means(self.h, *ends.T), sense)
