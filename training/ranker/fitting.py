"""Fit the ranker's network, and then how far to trust the reader's lean beside it."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as log_loss

from pov_assistant.retelling.person.ranker import Ranker
from training.ranker.rows import Rows

_MEMBERS, _HIDDEN, _BATCH = 4, 32, 256


def fit(rows: Rows, dev: Rows, steps: int = 1500) -> Ranker:
    """The reader has met `rows` in its own training, so its lean is judged on `dev` alone.

    The mean of a few networks is itself one network, with their hidden layers side by side.
    """
    torch.manual_seed(0)
    inputs = torch.from_numpy(np.hstack([rows.facts, rows.choices]))
    members = [_network(inputs, rows, steps) for _ in range(_MEMBERS)]
    hidden = torch.cat([first.weight for first, _ in members]).T
    weights = {
        "facts": hidden[: rows.facts.shape[1]],
        "choices": hidden[rows.facts.shape[1] :],
        "bias": torch.cat([first.bias for first, _ in members]),
        "out": torch.cat([last.weight[0] for _, last in members]) / _MEMBERS,
        "offset": sum((last.bias for _, last in members), torch.zeros(1)) / _MEMBERS,
    }
    arrays = {name: tensor.detach().contiguous().numpy() for name, tensor in weights.items()}
    odds = plain_odds(Ranker(arrays), dev)
    kinds = [(dev.is_narrator == kind) & (dev.is_book == 0) for kind in (0, 1)]
    blends = [_blend(odds[own], dev.leans[own], dev.named[own]) for own in kinds]
    return Ranker(arrays | {"blend": np.array(blends, dtype=np.float32)})


def plain_odds(ranker: Ranker, rows: Rows) -> np.ndarray:
    return ranker.odds(ranker.settled(rows.facts), rows.choices)


def _network(inputs: Tensor, rows: Rows, steps: int) -> tuple[nn.Linear, nn.Linear]:
    """Authors name more freely than an editor must, so the novels have a constant of their own."""
    first, last = nn.Linear(inputs.shape[1], _HIDDEN), nn.Linear(_HIDDEN, 1)
    network = nn.Sequential(first, nn.ReLU(), nn.Dropout(0.15), last)
    of_books = nn.Parameter(torch.zeros(1))
    optimizer = torch.optim.AdamW([*network.parameters(), of_books], weight_decay=0.15)
    named, is_book = torch.from_numpy(rows.named), torch.from_numpy(rows.is_book)
    for step in range(steps):
        optimizer.param_groups[0]["lr"] = 6e-3 * (1 - step / steps)
        own = torch.randint(len(inputs), (_BATCH,))
        odds = network(inputs[own])[:, 0] + of_books * is_book[own]
        log_loss(odds, named[own], torch.from_numpy(rows.weight)[own]).backward()
        optimizer.step()
        optimizer.zero_grad()
    return first, last


def _blend(odds: np.ndarray, leans: np.ndarray, named: np.ndarray) -> list[float]:
    inputs = torch.from_numpy(np.stack([odds, leans, np.ones_like(odds)], 1)).float()
    blend = torch.tensor([0.5, 0.5, 0.0], requires_grad=True)
    optimizer = torch.optim.Adam([blend], 0.03)
    for _ in range(300):
        log_loss(inputs @ blend, torch.from_numpy(named)).backward()
        optimizer.step()
        optimizer.zero_grad()
    return blend.tolist()
