"""Judges what becomes of each verb in another tense, with the verbs before and after it in view.

The heads judge each word alone, while an editor treats a flashback or a general truth as a whole.
So a recurrent network runs along a scene's verbs and words of time, and corrects their answers.
"""

import zlib
from collections.abc import Mapping, Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_sequence, unpack_sequence

from pov_assistant.reading.encoder.questions import QUESTIONS
from pov_assistant.reading.encoder.tokens import FACTS

JUDGED = ("to_past", "to_present")
SHORT = "short"
"""One more question: whether the writer would make an ending of it in the present, as in "I'm"."""
_STYLE = ("n't", "not", "'d", "had", "would")
_HEARD = (*JUDGED, "verb", "voice", "auxiliary", "agreement", "sense")
_STOPS = (".?!", ",", ";:—")
_AHEAD = 3
_OWN, _BESIDE, _WIDTH = 128, 32, 96
_ANSWERS = sum(len(QUESTIONS[key]) for key in JUDGED)
_CUES = sum(len(QUESTIONS[key]) for key in _HEARD) + 2 * (len(_STOPS) + 3) + len(_STYLE)
_SCENE, _PARAGRAPH, _KIND, _SPELLING = map(FACTS.index, ("scene", "paragraph", "kind", "spelling"))


def scenes_of(
    states: Tensor, facts: Tensor, chances: Mapping[str, Tensor], verbs: Tensor
) -> list[Tensor]:
    """For each scene, a row of inputs for each of `verbs`. The rest have a row a word."""
    edges = [0, *facts[:, _SCENE].unique_consecutive(return_counts=True)[1].cumsum(0).tolist()]
    heard = torch.cat([chances[key] for key in _HEARD], 1)
    return [
        _rows(states[start:stop], facts[start:stop], heard[start:stop], own - start)
        for start, stop in pairwise(edges)
        if len(own := verbs[(verbs >= start) & (verbs < stop)])
    ]


def _rows(states: Tensor, facts: Tensor, heard: Tensor, verbs: Tensor) -> Tensor:
    """The heads' answers, what lies between a verb and its neighbours, how the scene contracts,
    the verb's own state, and the mean states of the words before it and of the next few."""
    stops = (torch.isin(facts[:, _SPELLING], _spellings(marks)) for marks in _STOPS)
    counted = [*stops, facts[:, _KIND] > 0]
    so_far = torch.stack(counted, 1).cumsum(0)[verbs]
    so_far = torch.cat([so_far, facts[verbs, _PARAGRAPH, None], verbs[:, None]], 1)
    gaps = so_far.diff(dim=0, prepend=so_far[:1], append=so_far[-1:]).log1p()
    since = torch.cat([verbs[:1] * 0, verbs[:-1] + 1]).clamp(min=verbs - 8)
    parts = [
        (heard[verbs] + 1e-4).log(),
        gaps[:-1],
        gaps[1:],
        _style(facts).expand(len(verbs), -1),
        states[verbs],
        _means(states, since, verbs),
        _means(states, verbs + 1, (verbs + 1 + _AHEAD).clamp(max=len(states))),
    ]
    return torch.cat(parts, 1)


def _spellings(words: Sequence[str]) -> Tensor:
    return torch.tensor([zlib.crc32(word.encode()) for word in words])


def _style(facts: Tensor) -> Tensor:
    """The log share of each of `_STYLE` among them, in the narration."""
    found = (facts[:, _SPELLING, None] == _spellings(_STYLE)) & (facts[:, _KIND, None] == 0)
    # The floor grows with the scene, so that a long one reads like a short one of its style.
    counts = found.sum(0) + 0.5 + 0.03 * found.sum()
    return 3 * (len(_STYLE) * counts / counts.sum()).log()


def _means(states: Tensor, starts: Tensor, stops: Tensor) -> Tensor:
    sizes = stops - starts
    offsets = sizes.cumsum(0) - sizes
    rows = torch.arange(int(sizes.sum())) + (starts - offsets).repeat_interleave(sizes)
    return nn.functional.embedding_bag(rows, states, offsets, mode="mean")


class Timeline(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.cues = nn.Linear(_CUES, _OWN)
        self.states = nn.ModuleList(nn.Linear(width, size) for size in (_OWN, _BESIDE, _BESIDE))
        self.along = nn.GRU(_OWN + 2 * _BESIDE, _WIDTH, 2, bidirectional=True, dropout=0.2)
        self.answers = nn.Sequential(
            nn.Dropout(0.2),
            nn.Linear(_OWN + 2 * _BESIDE + 2 * _WIDTH, _WIDTH),
            nn.GELU(),
            nn.Linear(_WIDTH, _ANSWERS + 2),
        )
        self.trust = nn.Parameter(torch.full((_ANSWERS,), 0.7))
        """In the heads' own answers."""

    def forward(self, scenes: Sequence[Tensor]) -> dict[str, Tensor]:
        """Logits for each of `JUDGED` and for `SHORT`, with the scenes' rows end to end."""
        cues, states = (rows := torch.cat(list(scenes)))[:, :_CUES], rows[:, _CUES:]
        own, *beside = (
            linear(part) for linear, part in zip(self.states, states.chunk(3, 1), strict=True)
        )
        x = nn.functional.gelu(torch.cat([own + self.cues(cues / 3), *beside], 1))
        packed = pack_sequence(x.split([len(scene) for scene in scenes]), enforce_sorted=False)
        around = torch.cat(unpack_sequence(self.along(packed)[0]))
        logits, short = self.answers(torch.cat([x, around], 1)).split(_ANSWERS, 1)
        logits = logits + self.trust * cues[:, :_ANSWERS]
        return dict(zip(JUDGED, logits.chunk(len(JUDGED), 1), strict=True)) | {SHORT: short}

    def correct(
        self, chances: Mapping[str, Tensor], states: Tensor, facts: Tensor, verbs: Tensor
    ) -> Tensor:
        """Put its answers in `chances` in place of the heads', and return those for `SHORT`."""
        if not len(verbs):
            return torch.zeros(0)
        logits = self(scenes_of(states, facts, chances, verbs))
        for key in JUDGED:
            chances[key][verbs] = logits[key].softmax(1)
        return logits[SHORT].softmax(1)[:, 1]
