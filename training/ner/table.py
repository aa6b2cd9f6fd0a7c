"""One batch's tokens, from which all its views are drawn and encoded."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import torch
from torch import Tensor

from ner_lab.model.network import RecognizerNetwork, TrainedLayers
from ner_lab.model.tokens import SYMBOL
from training.ner.episodes import TokenizedSentence
from training.ner.packing import PackedPass, send
from training.ner.states import StateStore
from training.ner.views import TokenView


class TokenTable:
    def __init__(
        self,
        network: RecognizerNetwork,
        marks: Tensor,
        store: StateStore,
        backbone: PackedPass | None,
        items: Sequence[TokenizedSentence],
    ) -> None:
        """`backbone` is for a network with adapters. For others, `marks` are [MASK] and [SEP]."""
        self.network, self.device = network, marks.device
        self._marks, self._store, self._backbone = marks, store, backbone
        self._windows = [item.tokens for item in items]
        tokenizer = store.frozen.tokenizer
        special = [tokenizer.mask_token_id, tokenizer.sep_token_id]
        self.ids = special + [i for window in self._windows for i in window.ids]
        self.shapes = [SYMBOL] * len(special) + [s for w in self._windows for s in w.shapes]
        self._shaped = special + [i for w in self._windows for i in store.frozen.shaped(w)]
        starts = accumulate(map(len, self._windows), initial=len(special))
        self.views = [
            TokenView(list(range(at, at + len(item.tokens))), item.spans)
            for item, at in zip(items, starts, strict=False)
        ]

    def tensor(self, values: Sequence[int] | Sequence[Sequence[int]]) -> Tensor:
        return send(torch.tensor(values, dtype=torch.long), self.device)

    def encode(self, views: Sequence[TokenView]) -> "EncodedViews":
        encoder, lengths = self.network.encoder, [len(view.rows) for view in views]
        if self._backbone:
            sentences = [[self._shaped[row] for row in view.rows] for view in views]
            shapes = self.tensor([self.shapes[row] for view in views for row in view.rows])
            h, sense = encoder(self._backbone(encoder.adapters, sentences), shapes, lengths)
        else:
            assert isinstance(encoder, TrainedLayers)
            # The states are stored in float16, which torch.cat refuses under a CPU's bf16 autocast.
            states = torch.cat([self._store[w.ids].float() for w in self._windows]).to(self.device)
            shapes = self.tensor(self.shapes[len(self._marks) :])
            x, sense = encoder.embed(states, shapes, [len(window) for window in self._windows])
            rows = self.tensor([row for view in views for row in view.rows])
            h = encoder.top(torch.cat([self._marks, x]).index_select(0, rows), lengths)
            sense = torch.cat([sense.new_zeros(len(self._marks), sense.shape[1]), sense])
            sense = sense.index_select(0, rows)
        return EncodedViews(self, views, [0, *accumulate(lengths)], h.float(), sense.float())


@dataclass(frozen=True, slots=True)
class EncodedViews:
    table: TokenTable
    views: Sequence[TokenView]
    offsets: list[int]
    h: Tensor
    sense: Tensor

    def spans(self, spans: Sequence[tuple[int, int, int]]) -> Tensor:
        """Formula 6, for each view's number, first position and last position."""
        ends = self.table.tensor([(self.offsets[v] + a, self.offsets[v] + b) for v, a, b in spans])
        both = self.h.index_select(0, ends.flatten()).unflatten(0, (-1, 2)).sum(1)
        return self.table.network.typer(both, self._shares(ends) @ self.sense)

    def sentences(self, numbers: Sequence[int]) -> Tensor:
        """Formula 7, for each view's number."""
        shares = self._whole(numbers)
        return self.table.network.typer(shares @ self.h, shares @ self.sense)

    def names(self, numbers: Sequence[int]) -> Tensor:
        return self.table.network.typer.names(self._whole(numbers) @ self.sense)

    def _whole(self, numbers: Sequence[int]) -> Tensor:
        ends = [(self.offsets[v], self.offsets[v + 1] - 1) for v in numbers]
        return self._shares(self.table.tensor(ends))

    def _shares(self, ends: Tensor) -> Tensor:
        """(spans, tokens): what each token weighs in each span's mean."""
        places, (first, last) = torch.arange(len(self.h), device=ends.device), ends.split(1, 1)
        return ((first <= places) & (places <= last)) / (last - first + 1)
