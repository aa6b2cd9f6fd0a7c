"""The small networks that read the encoder's states: words, subjects, and who is meant."""

from collections import OrderedDict
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding

from pov_assistant.reading.encoder.questions import (
    QUESTIONS,
    REACH,
    SUBJECT_AFTER,
    SUBJECT_BEFORE,
)
from pov_assistant.reading.encoder.tokens import MARKS, SPEAKER

IMPOSSIBLE = -1e4
FASTCOREF_WIDTH = 128

_HIDDEN, _POINTER, _PAIR = 384, 128, 128
_STEPS = (1, 2, 3, 4, 6, 9, 14, 22, 35, 55, 90, 150, 250, 400)
"""Distances are told apart this finely."""
_FORMS = SPEAKER + 2


class Links(NamedTuple):
    """Logits. Column k is the mention k + 1 places back; NEW and NARRATOR follow."""

    antecedent: Tensor
    """(mentions, REACH + 2): any earlier mention of the same person."""
    naming: Tensor
    """(mentions, REACH + 2): an earlier name or noun phrase for them, which no chain can lose."""
    member: Tensor
    """(mentions, REACH): each by itself, whether that person is one of this "they" or "we"."""


class TrainedFastcoref(nn.Module):
    """Runs the weights of fastcoref's head. Training uses fastcoref itself, whose import would
    add seconds to every start."""

    def __init__(self, width: int) -> None:
        super().__init__()
        for end in ("start", "end"):
            parts = OrderedDict(
                dense=nn.Linear(width, FASTCOREF_WIDTH),
                activation=nn.GELU(),
                layer_norm=nn.LayerNorm(FASTCOREF_WIDTH, eps=1e-12),
            )
            self.add_module(f"{end}_coref_mlp", nn.Sequential(parts))
        for way in ("s2s", "s2e", "e2s", "e2e"):
            linear = nn.Linear(FASTCOREF_WIDTH, FASTCOREF_WIDTH)
            self.add_module(f"antecedent_{way}_classifier", linear)

    def forward(self, first: Tensor, last: Tensor) -> Tensor:
        """The states at each mention's ends, (mentions, width), give (mentions, mentions)."""
        part = self.get_submodule
        ends = {"s": part("start_coref_mlp")(first), "e": part("end_coref_mlp")(last)}
        ways = (
            part(f"antecedent_{a}2{b}_classifier")(ends[a]) @ ends[b].T for a in "se" for b in "se"
        )
        return torch.stack(list(ways)).sum(0) / 4


class Heads(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.marks = nn.Embedding(MARKS, width)
        nn.init.zeros_(self.marks.weight)
        self.hidden = nn.Sequential(nn.Dropout(0.1), nn.Linear(width, _HIDDEN), nn.GELU())
        self.answers = nn.Linear(_HIDDEN, sum(map(len, QUESTIONS.values())))
        self.verb, self.subject = nn.Linear(width, _POINTER), nn.Linear(width, _POINTER)
        self.nearness = nn.Parameter(torch.zeros(SUBJECT_BEFORE + SUBJECT_AFTER + 1))
        self.fastcoref: nn.Module | None = TrainedFastcoref(width)
        self.ends = nn.Sequential(nn.Dropout(0.1), nn.Linear(2 * width + _HIDDEN, 4 * _PAIR))
        self.distances = nn.ModuleList(nn.Embedding(len(_STEPS) + 1, _PAIR) for _ in range(3))
        self.forms = nn.Embedding(_FORMS**2, _PAIR)
        self.likeness = nn.Linear(7, _PAIR)
        for table in (*self.distances, self.forms):
            nn.init.normal_(table.weight, std=0.1)
        self.pair = nn.Sequential(nn.GELU(), nn.Linear(_PAIR, 64), nn.GELU(), nn.Linear(64, 3))
        self.alone = nn.Sequential(nn.GELU(), nn.Linear(4 * _PAIR, 4))
        self.temperatures = nn.Parameter(torch.ones(len(QUESTIONS) + 2), requires_grad=False)
        """One for each question and for two kinds of link, fitted on held-out text."""

    def words(self, states: Tensor) -> dict[str, Tensor]:
        """Logits, (words, answers), for each question."""
        logits = self.answers(self.hidden(states)).float()
        sizes = [len(answers) for answers in QUESTIONS.values()]
        parts = zip(QUESTIONS, logits.split(sizes, 1), self.temperatures, strict=False)
        return {key: own / temperature for key, own, temperature in parts}

    def subjects(self, states: Tensor, facts: Tensor, verbs: Tensor) -> Tensor:
        """Logits, (verbs, SUBJECT_BEFORE + 1 + SUBJECT_AFTER), for the words around each verb."""
        steps = torch.arange(-SUBJECT_BEFORE, SUBJECT_AFTER + 1, device=verbs.device)
        wanted = verbs[:, None] + steps
        near = wanted.clamp(0, len(states) - 1)
        subjects = embedding(near, self.subject(states))
        scores = (subjects @ self.verb(states[verbs])[..., None])[..., 0].float() / 8
        is_apart = (near != wanted) | (facts[near, 0] != facts[verbs, :1]) | (steps == 0)
        return (scores + 4 * self.nearness).masked_fill(is_apart, IMPOSSIBLE)

    def links(self, states: Tensor, facts: Tensor, first: Tensor, last: Tensor) -> Links:
        """`first` and `last` are the mentions' first and last words, sorted by the last."""
        back = torch.arange(1, REACH + 1, device=last.device)
        wanted = torch.arange(len(last), device=last.device)[:, None] - back
        earlier = wanted.clamp(min=0)
        scene, paragraph, kind, pronoun, capital, spelling = facts[last].unbind(1)
        opening = facts[first, 5]
        form = torch.where(pronoun > 0, pronoun + 1, capital)
        # The word heads' hidden layer knows who is present, and each one's gender.
        ends = self.ends(torch.cat([states[first], states[last], self.hidden(states[last])], 1))
        later, later_gate, before, before_gate = ends.chunk(4, 1)
        steps = torch.tensor(_STEPS, device=last.device)
        gaps = [back - 1, last[:, None] - last[earlier], paragraph[:, None] - paragraph[earlier]]
        likeness = [
            spelling[:, None] == spelling[earlier],
            opening[:, None] == opening[earlier],
            (spelling[:, None] == opening[earlier]) | (opening[:, None] == spelling[earlier]),
            first[:, None] <= last[earlier],
            kind[earlier] > 0,
            (kind[:, None] > 0).expand_as(earlier),
            (kind[:, None] > 0) & (kind[earlier] > 0),
        ]
        hidden = (
            later[:, None]
            + embedding(earlier, before)
            + later_gate[:, None] * embedding(earlier, before_gate)
            + self.forms(form[:, None] * _FORMS + form[earlier])
            + self.likeness(torch.stack(likeness, 2).to(ends.dtype))
        )
        for table, gap in zip(self.distances, gaps, strict=True):
            hidden = hidden + table(torch.bucketize(gap, steps, right=True))
        antecedent, naming, member = self.pair(hidden).float().unbind(2)
        if self.fastcoref is not None:
            paired = self.fastcoref(states[first], states[last]).float().gather(1, earlier)
            antecedent, naming = antecedent + paired, naming + paired
        is_apart = (wanted < 0) | (scene[:, None] != scene[earlier])
        alone = self.alone(ends).float() / self.temperatures[-2:].repeat_interleave(2)
        antecedent, naming = antecedent / self.temperatures[-2], naming / self.temperatures[-1]
        naming = naming.masked_fill(is_apart | (pronoun[earlier] > 0), IMPOSSIBLE)
        return Links(
            torch.cat([antecedent.masked_fill(is_apart, IMPOSSIBLE), alone[:, :2]], 1),
            torch.cat([naming, alone[:, 2:]], 1),
            member.masked_fill(is_apart, IMPOSSIBLE),
        )
