"""`coref-bert`: frozen BERT with coreference-modulated self-attention (the paper's 2.2)."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, scaled_dot_product_attention

from pov_assistant.errors import ModelError
from pov_assistant.retelling.person.neural.bert import OnBert
from pov_assistant.retelling.person.neural.config import SelectorConfig
from pov_assistant.retelling.person.neural.network import Scorer
from pov_assistant.retelling.person.neural.question import FEATURES, NOBODY, Question
from pov_assistant.runtime.backbones import read_encoder
from pov_assistant.runtime.batches import pad
from pov_assistant.runtime.downloads import fetch
from pov_assistant.runtime.int8 import Layer

_KEY = 64
_FARTHEST = 64
"""Tokens further apart share one embedding of their distance."""
_DROPOUT = 0.1
_FEATURE_SCALE = 8
"""Unscaled, seven features are drowned by the 768 numbers of the state."""


def relations(entities: Tensor) -> Tensor:
    """(rows, tokens) to (rows, i, j): 0 if j is in no mention, 1 if it corefers with i, else 2."""
    corefer = entities[:, :, None] == entities[:, None]
    return (2 - corefer.long()) * (entities != NOBODY)[:, None]


class Modulation(nn.Module):
    """softmax(q k / √d) v, with q = (x_i + relation_ij) Wq, k = distance_ij Wk and v = x_j Wv."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.relation = nn.Embedding(3, width)
        self.distance = nn.Embedding(2 * _FARTHEST + 1, _KEY)
        self.query = nn.Linear(width, _KEY, bias=False)
        self.key = nn.Linear(_KEY, _KEY, bias=False)
        self.value = nn.Linear(width, width, bias=False)
        with torch.no_grad():
            # Training starts from nearly BERT itself, and from keys that are alike at every
            # distance, so that a relation can draw attention from the first step on.
            self.value.weight.mul_(0.1)
            self.distance.weight.mul_(0.3).add_(torch.randn(_KEY))
            self.relation.weight.mul_(3)

    def forward(
        self, asking: Tensor, x: Tensor, related: Tensor, apart: Tensor, seen: Tensor
    ) -> Tensor:
        """`asking` is (rows, i, width), `x` (rows, j, width), and the rest (rows, i, j)."""
        keys = self.key(self.distance.weight).T / _KEY**0.5
        apart = apart.clamp(-_FARTHEST, _FARTHEST) + _FARTHEST
        # The query is a sum, so no tensor of (i, j, width) is ever needed.
        scores = (self.query(asking) @ keys).gather(2, apart)
        scores = scores + (self.query(self.relation.weight) @ keys)[related, apart]
        return self.value(scores.masked_fill(~seen, -torch.inf).softmax(2) @ x)


class CorefBert(OnBert):
    def __init__(self, config: SelectorConfig) -> None:
        bert = read_encoder(fetch(config.source))
        if config.first_layer >= len(bert.encoder.layer):
            raise ModelError(
                f"{config.backbone} has only {len(bert.encoder.layer)} layers: "
                f"modulate from a lower one than {config.first_layer}."
            )
        super().__init__(config, config.first_layer)
        self.heads: int = bert.config.num_attention_heads
        self.frozen = bert.encoder.layer[config.first_layer :]
        self.modulations = nn.ModuleList(Modulation(self.width) for _ in self.frozen)
        self.dropout = nn.Dropout(_DROPOUT)
        self.scorer = Scorer(self.width + FEATURES)

    def forward(self, questions: Sequence[Question]) -> Tensor:
        rows = self.rows(questions)
        x, features = self.inputs(rows)
        entities, mask = pad([[p.entity for p in row.pieces] for row in rows], NOBODY, self.device)
        related, seen = relations(entities), mask.bool()[:, None]
        places = torch.arange(x.shape[1], device=self.device)
        apart = (places - places[:, None]).expand_as(related)
        slot = torch.arange(len(rows))[:, None], torch.tensor([[row.last] for row in rows])
        for layer, modulation in zip(self.frozen, self.modulations, strict=True):
            asking = x
            if layer is self.frozen[-1]:  # Only the candidate's last token is read from here.
                asking, related, apart = x[slot], related[slot], apart[slot]
            added = modulation(asking, x, related, apart, seen)
            x = self._layer(Layer.of(layer), asking, x, seen, added)
        state = x[:, 0] * self.dropout(x.new_ones(self.width))
        return self.scorer(state, features * _FEATURE_SCALE)

    def _layer(
        self, layer: Layer, asking: Tensor, x: Tensor, seen: Tensor, added: Tensor
    ) -> Tensor:
        """BERT's own layer, with `added` on top of its self-attention."""
        query, key, value = (
            projected.unflatten(2, (self.heads, -1)).transpose(1, 2)
            for projected in (layer.query(asking), layer.key(x), layer.value(x))
        )
        attended = scaled_dot_product_attention(query, key, value, seen[:, None])
        x = layer.mixed_norm(asking + layer.mix(attended.transpose(1, 2).flatten(2) + added))
        return layer.norm(x + layer.narrow(gelu(layer.widen(x))))
