"""`lstm`: LSTMs over tokens and over mentions, with attention (the paper's 2.1)."""

from collections.abc import Sequence
from itertools import groupby

import torch
from torch import Tensor, nn
from torch.nn.functional import one_hot
from torch.nn.utils.rnn import pad_sequence

from pov_assistant.retelling.person.neural.bert import BertRow, OnBert
from pov_assistant.retelling.person.neural.config import SelectorConfig
from pov_assistant.retelling.person.neural.network import Scorer
from pov_assistant.retelling.person.neural.question import FEATURES, Question
from pov_assistant.runtime.backbones import count_layers

_SIZE = 50
_DROPOUT = 0.3
_ROLES = ("focus", "rival", "bystander")


class ContextSide(nn.Module):
    """An LSTM that reads toward the slot and ends on it, with Luong's concat attention."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(inputs, _SIZE, batch_first=True)
        self.energy = nn.Sequential(
            nn.Linear(2 * _SIZE, _SIZE, bias=False), nn.Tanh(), nn.Linear(_SIZE, 1, bias=False)
        )

    def forward(self, sequences: list[Tensor]) -> tuple[Tensor, Tensor]:
        """The final state and the context vector, each (sequences, _SIZE)."""
        states, _ = self.lstm(pad_sequence(sequences, batch_first=True))
        last = torch.tensor([len(sequence) - 1 for sequence in sequences], device=states.device)
        final = states[torch.arange(len(states)), last]
        energy = self.energy(torch.cat([final[:, None].expand_as(states), states], 2))
        is_padding = torch.arange(states.shape[1], device=states.device) > last[:, None]
        weights = energy.masked_fill(is_padding[..., None], -torch.inf).softmax(1)
        return final, (weights * states).sum(1)


class Level(nn.Module):
    """The left and the right LSTM over one kind of item, and the score of their attention."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.left, self.right, self.scorer = (
            ContextSide(inputs),
            ContextSide(inputs),
            Scorer(2 * _SIZE),
        )

    def forward(self, sequences: Sequence[tuple[Tensor, int]]) -> tuple[Tensor, Tensor]:
        """Each sequence comes with the slot's place in it. Gives the final states and the score."""
        left, left_context = self.left([items[: slot + 1] for items, slot in sequences])
        right, right_context = self.right([items[slot:].flip(0) for items, slot in sequences])
        return torch.cat([left, right], 1), self.scorer(left_context, right_context)


class Lstm(OnBert):
    def __init__(self, config: SelectorConfig) -> None:
        super().__init__(config, count_layers(config.source))
        self.dropout = nn.Dropout(_DROPOUT)
        self.tokens = Level(self.width)
        self.mentions = None if config.token_only else Level(self.width + len(_ROLES))
        self.scorer = Scorer((2 if config.token_only else 4) * _SIZE + FEATURES)

    def forward(self, questions: Sequence[Question]) -> Tensor:
        rows = self.rows(questions)
        states, features = self.inputs(rows)
        # One mask for all, so that noise alone never sets two candidates apart.
        states = states * self.dropout(states.new_ones(self.width))
        pairs = list(zip(states, rows, strict=True))
        levels = [self.tokens([(state[: len(row.ids)], row.last) for state, row in pairs])]
        if self.mentions is not None:
            levels.append(self.mentions([_mentions(state, row) for state, row in pairs]))
        finals, by_attention = zip(*levels, strict=True)
        return self.scorer(*finals, features) + sum(by_attention)


def _mentions(states: Tensor, row: BertRow) -> tuple[Tensor, int]:
    """Each mention's mean state beside its role, and the slot's place among them."""
    means: list[Tensor] = []
    roles, slot = [], 0
    for _, run in groupby(range(len(row.ids)), key=lambda at: id(row.pieces[at])):
        places = list(run)
        if (role := row.pieces[places[0]].role) in _ROLES:
            slot = len(means) if places[-1] == row.last else slot
            means.append(states[places[0] : places[-1] + 1].mean(0))
            roles.append(_ROLES.index(role))
    marks = one_hot(torch.tensor(roles, device=states.device), len(_ROLES))
    return torch.cat([torch.stack(means), marks], 1), slot
