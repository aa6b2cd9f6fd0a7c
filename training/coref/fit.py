"""Fitting the linker, and then its confidence."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn

from pov_assistant.reading.cast.features import PRONOUN, REACH, THEY
from pov_assistant.reading.cast.linker import IMPOSSIBLE, Linker
from training.coref.examples import CorefExample
from training.seeding import seed_torch

_RATE, _HEAD_RATE, _DECAY = 3e-3, 1e-3, 0.05
_OTHER_WEIGHT = 0.5
"""Of any mention but a "he" or "she" in the narration, which are the ones that get renamed."""


def fit_linker(examples: Sequence[CorefExample], epochs: int, seed: int) -> Linker:
    """Maximise the chance of the right antecedents together, as fastcoref does."""
    seed_torch(seed)
    linker = Linker()
    steps = [(example, batch) for example in examples for batch in example.batches]
    sample = torch.cat([torch.from_numpy(b.states[:, 1]) for _, b in steps[:200]]).float()
    linker.mean, linker.spread = sample.mean(0), sample.std(0, correction=0) + 1e-3
    _start_head(linker.head)
    rest = [p for name, p in linker.named_parameters() if not name.startswith("head.")]
    optimizer = torch.optim.AdamW(
        [{"params": rest, "lr": _RATE}, {"params": linker.head.parameters(), "lr": _HEAD_RATE}],
        weight_decay=_DECAY,
        fused=True,
    )
    total = epochs * len(steps)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (0.1 * total), (total - step) / (0.9 * total))
    )
    linker.train()
    for _ in range(epochs):
        for number in torch.randperm(len(steps)).tolist():
            example, batch = steps[number]
            table, rows = example.table, batch.rows
            chances = linker(batch, table.own[batch.members], example.pairs[rows])
            wrong = torch.from_numpy(~example.right[rows])
            renamed = (table.form == PRONOUN) & ~table.spoken & (table.gender != THEY)
            weights = torch.from_numpy(np.where(renamed[rows], 1, _OTHER_WEIGHT))
            loss = -(chances.masked_fill(wrong, IMPOSSIBLE).logsumexp(1) * weights).sum() / 100
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(linker.parameters(), 1)
            optimizer.step()
            schedule.step()
    return linker.eval()


def _start_head(head: nn.Module) -> None:
    """The head starts near silence, so that it learns only what the features leave over."""
    for name, layer in head.named_children():
        if isinstance(layer, nn.Linear) and name.endswith("classifier"):
            nn.init.normal_(layer.weight, std=0.002)


def predict_links(linker: Linker, example: CorefExample) -> np.ndarray:
    links = np.zeros((len(example.entities), REACH + 1), dtype=np.float32)
    for batch in example.batches:
        links[batch.rows] = linker.links(example.table, batch)
    return links


def fit_calibration(calibration: nn.Linear, evidence: np.ndarray, is_right: np.ndarray) -> None:
    """A logistic regression, on pronouns whose links came from a model that never saw them."""
    inputs, targets = torch.from_numpy(evidence), torch.from_numpy(is_right).float()
    for parameter in calibration.parameters():
        nn.init.zeros_(parameter)
    optimizer = torch.optim.LBFGS(
        calibration.parameters(), max_iter=300, line_search_fn="strong_wolfe"
    )

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        scores = calibration(inputs)[:, 0]
        total = nn.functional.binary_cross_entropy_with_logits(scores, targets, reduction="sum")
        mean = (total + 2 * calibration.weight.square().sum()) / len(targets)
        mean.backward()
        return mean

    optimizer.step(loss)
