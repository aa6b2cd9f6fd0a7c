"""Fitting the ranker with Chen and Bunescu's loss, calibrating it, and scoring a selector."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from pov_assistant.records import Choice, Narrator, Reading, Settings, Slot
from pov_assistant.selection.cast import Cast
from pov_assistant.selection.constraints import required_kind
from pov_assistant.selection.context import Context, Selector
from pov_assistant.selection.cues import cues_of
from pov_assistant.selection.ranker import Ranker
from pov_assistant.selection.rules import Rules
from pov_assistant.selection.slots import SlotFiller
from training.ranker.stories import Story

MARGIN = 0.05
_KINDS = ("pronoun", "name", "description")
_STAND_IN = "Name"
_CUE_DECAY, _STATE_DECAY = 0.01, 10.0


@dataclass(frozen=True)
class Row:
    """One mention, with the choices before it made."""

    cues: dict[str, float]
    state: np.ndarray
    observed: int
    """An index into `_KINDS`."""
    is_free: bool
    """Grammar allows a name. The other constraints are about clarity, which is to be learned."""
    chance: float
    """Of a name or a description, after the constraints."""


def rows_of(stories: Sequence[Story], selector: Selector | None) -> list[Row]:
    """The earlier choices are the selector's own; without one, they are the author's."""
    return [row for story in stories for row in _rows(story, selector)]


def _rows(story: Story, selector: Selector | None) -> Iterator[Row]:
    observed, reading = story.retelling.observed, story.reading
    settings = Settings(narrator=Narrator(_STAND_IN, story.retelling.pronouns))
    if isinstance(selector, Ranker):
        reading = _with_leans(reading, selector.lean(story.states))
    own = [(at, m) for at, m in enumerate(reading.mentions) if m.referent == "narrator"]
    choices = [
        Choice(m.start, m.end, settings.narrator.pronouns if kind == "pronoun" else _STAND_IN)
        for _, m in own
        if selector is None and (kind := observed.get(m.start))
    ]
    filled = SlotFiller(reading, settings, choices, selector or Rules()).fill()
    slots: dict[int, Slot] = {slot.start: slot for slot in filled}
    cast = Cast(reading, settings)
    for (at, mention), state in zip(own, story.states, strict=True):
        if mention.start in observed:
            context = Context(reading, at, settings.narrator, cast, slots)
            cues = {cue: value for cue, value in cues_of(context).items() if cue != "lean"}
            candidates = slots[mention.start].candidates
            chance = sum(c.probability for c in candidates if c.kind != "pronoun")
            written = _KINDS.index(observed[mention.start])
            yield Row(cues, state, written, required_kind(context) != "pronoun", chance)


def _with_leans(reading: Reading, leans: np.ndarray) -> Reading:
    values = iter(leans.tolist())
    mentions = (
        replace(m, lean=next(values)) if m.referent == "narrator" else m for m in reading.mentions
    )
    return replace(reading, mentions=tuple(mentions))


def ranking_loss(scores: Tensor, observed: Tensor) -> Tensor:
    """max(0, margin - score(observed) + score(other)), summed over the other candidates.

    `scores` is (mentions, candidates) and `observed` is (mentions,).
    """
    gaps = (MARGIN - scores.gather(1, observed[:, None]) + scores).clamp(min=0)
    return (gaps.sum(1) - MARGIN).mean()


def _table(rows: Sequence[Row], names: Sequence[str]) -> tuple[Tensor, Tensor, Tensor]:
    cues = torch.tensor([[row.cues.get(name, 0.0) for name in names] for row in rows])
    states = torch.from_numpy(np.stack([row.state for row in rows])).float()
    return cues, states, torch.tensor([row.observed for row in rows])


def fit(rows: Sequence[Row], steps: int = 300, state_decay: float = _STATE_DECAY) -> Ranker:
    """The loss is convex and every step sees every row, so the result depends on no seed."""
    rows = [row for row in rows if row.is_free]
    names = sorted({name for row in rows for name in row.cues})
    cues, states, observed = _table(rows, names)
    mean, spread = states.mean(0), states.std(0)
    states = (states - mean) / spread
    of_cues, of_state = (torch.zeros(t.shape[1], requires_grad=True) for t in (cues, states))
    # Naming a character and describing them are one decision, which the pronoun competes with.
    named = (observed > 0).long()
    optimizer = torch.optim.Adam(
        [{"params": [of_cues], "lr": 3e-3}, {"params": [of_state], "lr": 2e-4}]
    )
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, steps)
    for _ in range(steps):
        name = cues @ of_cues + states @ of_state
        loss = ranking_loss(torch.stack([torch.zeros_like(name), name], 1), named)
        optimizer.zero_grad()
        (
            loss + _CUE_DECAY * of_cues.square().sum() + state_decay * of_state.square().sum()
        ).backward()
        optimizer.step()
        schedule.step()
    state = (of_state / spread).detach()
    weights = dict(zip(names, of_cues.tolist(), strict=True)) | {"lean": 1.0}
    weights["always"] -= float(state @ mean)
    description = float(((observed == 2).sum() / (observed == 1).sum()).log())
    return Ranker(weights, description, state.tolist())


def calibrate(ranker: Ranker, rows: Sequence[Row]) -> Ranker:
    """Scale and shift the scores, so that their softmax is a probability on held-out rows."""
    names = [name for name in ranker.cues if name != "lean"]
    cues, states, observed = _table([row for row in rows if row.is_free], names)
    scores = cues @ torch.tensor([ranker.cues[n] for n in names]) + states @ torch.tensor(
        ranker.state
    )
    line = torch.tensor([1.0, 0.0], requires_grad=True)
    optimizer = torch.optim.LBFGS([line], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimizer.zero_grad()
        logits = scores * line[0] + line[1]
        value = torch.nn.functional.binary_cross_entropy_with_logits(logits, (observed > 0).float())
        value.backward()
        return value

    optimizer.step(loss)
    scale, shift = line.tolist()
    weights = {
        name: round(ranker.cues[name] * scale + shift * (name == "always"), 4) for name in names
    }
    state = [round(weight * scale, 5) for weight in ranker.state]
    return Ranker(weights | {"lean": 1.0}, round(ranker.description, 4), state)


def summary(rows: Sequence[Row]) -> str:
    chances = np.array([row.chance for row in rows])
    named = np.array([row.observed > 0 for row in rows])
    right, sureness = (chances > 0.5) == named, np.maximum(chances, 1 - chances)
    least_sure = np.argsort(sureness, kind="stable")[: len(rows) // 4]
    return (
        f"{len(rows)} mentions, accuracy {right.mean():.1%}"
        f" (always the pronoun {1 - named.mean():.1%}), named {(chances > 0.5).mean():.1%},"
        f" doubts {(~right[least_sure]).sum() / max(1, (~right).sum()):.1%},"
        f" overconfidence {100 * (sureness.mean() - right.mean()):.1f}"
    )
