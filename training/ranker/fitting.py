"""Fitting the ranker with Chen and Bunescu's loss, calibrating it, and scoring a selector."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import exp

import numpy as np
import torch
from torch import Tensor

from pov_assistant.records import Reading
from pov_assistant.retelling.person.constraints import required_kind
from pov_assistant.retelling.person.context import Selector
from pov_assistant.retelling.person.cues import cues_of
from pov_assistant.retelling.person.neural.network import MARGIN
from pov_assistant.retelling.person.ranker import Ranker
from training.ranker.contexts import contexts_of
from training.ranker.stories import TrainingStory

_KINDS = ("pronoun", "name", "description")
_CUE_DECAY, _STATE_DECAY = 0.01, 10.0


@dataclass(frozen=True)
class RankerRow:
    """One mention, with the choices before it made."""

    cues: dict[str, float]
    state: np.ndarray
    observed: int
    """An index into `_KINDS`."""
    is_free: bool
    """Grammar allows a name. The other constraints are about clarity, which is to be learned."""
    chance: float
    """Of a name or a description, after the constraints."""


def rows_of(stories: Sequence[TrainingStory], selector: Selector | None) -> list[RankerRow]:
    """The earlier choices are the selector's own; without one, they are the author's."""
    return [row for story in stories for row in _rows(story, selector)]


def _rows(story: TrainingStory, selector: Selector | None) -> Iterator[RankerRow]:
    if isinstance(selector, Ranker):
        story = replace(story, reading=_with_leans(story.reading, selector.lean(story.states)))
    own = [m.start for m in story.reading.mentions if m.referent == "narrator"]
    states = dict(zip(own, story.states, strict=True))
    for context in contexts_of(story, selector):
        start = context.mention.start
        cues = {cue: value for cue, value in cues_of(context).items() if cue != "lean"}
        chance = sum(c.probability for c in context.slots[start].candidates if c.kind != "pronoun")
        written = _KINDS.index(story.retelling.observed[start])
        yield RankerRow(cues, states[start], written, required_kind(context) != "pronoun", chance)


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


def _table(rows: Sequence[RankerRow], names: Sequence[str]) -> tuple[Tensor, Tensor, Tensor]:
    cues = torch.tensor([[row.cues.get(name, 0.0) for name in names] for row in rows])
    states = torch.from_numpy(np.stack([row.state for row in rows])).float()
    return cues, states, torch.tensor([row.observed for row in rows])


def fit(rows: Sequence[RankerRow], steps: int = 300, state_decay: float = _STATE_DECAY) -> Ranker:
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


def fit_line(scores: Tensor, named: Tensor) -> tuple[float, float]:
    """The scale and shift that best turn scores into the log-odds of a name."""
    spread = float(scores.std(correction=0)) or 1.0
    # The scale is kept above 0, so that it never turns a ranking upside down.
    line = torch.zeros(2, requires_grad=True)
    optimizer = torch.optim.LBFGS([line], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimizer.zero_grad()
        logits = scores / spread * line[0].exp() + line[1]
        value = torch.nn.functional.binary_cross_entropy_with_logits(logits, named.float())
        value = value + 0.1 * line[0].square() / len(scores)
        value.backward()
        return value

    optimizer.step(loss)
    log_scale, shift = line.tolist()
    return exp(log_scale) / spread, shift


def calibrate(ranker: Ranker, rows: Sequence[RankerRow]) -> Ranker:
    """Scale and shift the scores, so that their softmax is a probability on held-out rows."""
    names = [name for name in ranker.cues if name != "lean"]
    cues, states, observed = _table([row for row in rows if row.is_free], names)
    scores = cues @ torch.tensor([ranker.cues[n] for n in names]) + states @ torch.tensor(
        ranker.state
    )
    scale, shift = fit_line(scores, observed > 0)
    weights = {
        name: round(ranker.cues[name] * scale + shift * (name == "always"), 4) for name in names
    }
    state = [round(weight * scale, 5) for weight in ranker.state]
    return Ranker(weights | {"lean": 1.0}, round(ranker.description, 4), state)


def report(selector: Selector, stories: Sequence[TrainingStory]) -> str:
    """A line for each source of stories, and one for all."""
    rows = {
        source: rows_of([story for story in stories if story.source == source], selector)
        for source in sorted({story.source for story in stories})
    }
    rows["all"] = [row for own in rows.values() for row in own]
    return "\n".join(f"{source}: {summary(own)}" for source, own in rows.items())


def summary(rows: Sequence[RankerRow]) -> str:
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
