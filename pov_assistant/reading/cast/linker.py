"""The shipped model: how likely each earlier mention is to be a mention's antecedent.

A link's score is that of fastcoref's head (Otmazgin, Cattan and Goldberg 2022) on frozen states,
plus that of a small network on hand features and on the encoder's attention between the two.
"""

from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, embedding
from transformers import RobertaConfig

from pov_assistant.reading.cast.batches import Batch
from pov_assistant.reading.cast.evidence import EVIDENCE
from pov_assistant.reading.cast.fastcoref_parts import FCoref
from pov_assistant.reading.cast.features import OWN_FEATURES, PAIR_FEATURES, FeatureTable
from pov_assistant.reading.encoder.frozen import HEADS, WIDTH
from pov_assistant.runtime.weights import load_weights

WEIGHTS = Path(__file__).parents[2] / "weights" / "cast.safetensors"
IMPOSSIBLE = -1e4

_HEAD_SIZE, _HIDDEN = 32, 64
_HEAD_DROPOUT, _ATTENTION_DROPOUT = 0.5, 0.1


class Head(FCoref):
    """fastcoref's model without an encoder, and with its mentions given."""

    def __init__(self) -> None:
        config = RobertaConfig(hidden_size=WIDTH, num_hidden_layers=0, vocab_size=3)
        config.coref_head = {
            "ffnn_size": _HEAD_SIZE,
            "dropout_prob": _HEAD_DROPOUT,
            "max_span_length": 1,
            "top_lambda": 1.0,
        }
        super().__init__(config)
        delattr(self, self.base_model_prefix)

    def forward(self, first: Tensor, last: Tensor) -> Tensor:
        """The states at each mention's ends, (mentions, WIDTH), give (mentions, mentions)."""
        first, last = first[None], last[None]
        alone = self._calc_mention_logits(self.start_mention_mlp(first), self.end_mention_mlp(last))
        paired = self._calc_coref_logits(self.start_coref_mlp(first), self.end_coref_mlp(last))
        mention = alone[0].diagonal()
        return paired[0] + mention[:, None] + mention


class Linker(nn.Module):
    mean: Tensor
    spread: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(WIDTH))
        self.register_buffer("spread", torch.ones(WIDTH))
        self.head = Head()
        self.pair = nn.Linear(PAIR_FEATURES + 1, _HIDDEN)
        self.attention = nn.Linear(2 * HEADS, _HIDDEN, bias=False)
        self.later = nn.Linear(OWN_FEATURES, _HIDDEN, bias=False)
        self.earlier = nn.Linear(OWN_FEATURES, _HIDDEN, bias=False)
        self.link = nn.Sequential(nn.ReLU(), nn.Linear(_HIDDEN, 32), nn.ReLU(), nn.Linear(32, 1))
        self.no_link = nn.Sequential(nn.Linear(OWN_FEATURES, 32), nn.ReLU(), nn.Linear(32, 1))
        self.calibration = nn.Linear(EVIDENCE, 1)

    def forward(self, batch: Batch, own: np.ndarray, pairs: np.ndarray) -> Tensor:
        """(rows, REACH + 1) log-probabilities. The last column is for no antecedent.

        `own` holds the features of the batch's members, and `pairs` those of its rows.
        """
        rows = slice(-len(batch.earlier), None)
        earlier, features = torch.from_numpy(batch.earlier), torch.from_numpy(own)
        places = earlier.clamp(min=0)
        states = (torch.from_numpy(batch.states).float() - self.mean) / self.spread
        states = dropout(states, _HEAD_DROPOUT, self.training)
        by_head = self.head(states[:, 0], states[:, 1])[rows].gather(1, places) / 4

        attention = torch.from_numpy(batch.attention).float() / 96
        in_one_window = attention.amax(2, keepdim=True).sign()
        kept = dropout(torch.ones_like(attention[:, :1]), _ATTENTION_DROPOUT, self.training)
        hidden = (
            self.pair(torch.cat([torch.from_numpy(pairs), in_one_window], dim=2))
            + self.attention(attention * kept)
            + self.later(features[rows])[:, None]
            + embedding(places, self.earlier(features))
        )
        scores = (self.link(hidden)[..., 0] + by_head).masked_fill(earlier < 0, IMPOSSIBLE)
        return torch.cat([scores, self.no_link(features[rows])], dim=1).log_softmax(1)

    @torch.no_grad()
    def links(self, table: FeatureTable, batch: Batch) -> np.ndarray:
        """(rows, REACH + 1) probabilities."""
        return self(batch, table.own[batch.members], table.pairs(batch.rows)).exp().numpy()

    @torch.no_grad()
    def confidence(self, evidence: np.ndarray) -> np.ndarray:
        """The probability that a pronoun's character is right, from (pronouns, EVIDENCE)."""
        return self.calibration(torch.from_numpy(evidence))[:, 0].sigmoid().numpy()


@cache
def load_linker(path: Path = WEIGHTS) -> tuple[Linker, str]:
    """The model and its fingerprint."""
    with torch.random.fork_rng(devices=[]):
        linker = Linker()
    fingerprint = load_weights(linker, path)
    return linker.eval(), f"cast@{fingerprint}"
