"""Fits the timeline to examples, and counts its mistakes."""

from collections.abc import Sequence
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from pov_assistant.reading.encoder.timeline import JUDGED, SHORT, Timeline
from training.reader.batches import UNKNOWN
from training.tense.examples import TenseExample

EPOCHS = 4
_ROWS, _RATE = 1500, 2e-3
_DROPOUT = 0.2
"""Of the states' dimensions, the same for a whole batch."""


def fit(examples: Sequence[TenseExample], width: int, seed: int, epochs: int = EPOCHS) -> Timeline:
    torch.manual_seed(seed)
    random, timeline = Random(seed), Timeline(width)
    batches = [batch for _ in range(epochs) for batch in _batches(examples, random)]
    optimizer = torch.optim.AdamW(timeline.parameters(), _RATE, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, _RATE, len(batches) + 1, pct_start=0.1, anneal_strategy="linear"
    )
    for batch in batches:
        kept = torch.ones(batch[0].rows.shape[1])
        kept[-3 * width :] = torch.nn.functional.dropout(kept[-3 * width :], _DROPOUT)
        logits = timeline([example.rows * kept for example in batch])
        optimizer.zero_grad()
        (_loss(logits, _answers(batch)) / _ROWS).backward()
        torch.nn.utils.clip_grad_norm_(timeline.parameters(), 1.0)
        optimizer.step()
        schedule.step()
    return timeline.eval()


def _batches(examples: Sequence[TenseExample], random: Random) -> list[list[TenseExample]]:
    batches, rows = list[list[TenseExample]](), _ROWS
    for example in random.sample(examples, len(examples)):
        if rows >= _ROWS:
            batches.append([])
            rows = 0
        batches[-1].append(example)
        rows += len(example.rows)
    return batches


def _answers(examples: Sequence[TenseExample]) -> Tensor:
    return torch.cat([example.answers for example in examples])


def _loss(logits: dict[str, Tensor], answers: Tensor) -> Tensor:
    pairs = zip(logits, answers.T, strict=True)
    return torch.stack([cross_entropy(logits[k], own, reduction="sum") for k, own in pairs]).sum()


@torch.no_grad()
def mistakes(timeline: Timeline, examples: Sequence[TenseExample]) -> dict[str, tuple[int, int]]:
    """For each question, how many words the reader's heads get wrong, and how many it does."""
    rows = [example.rows.float() for example in examples]
    judged, (*heard, _) = timeline(rows), torch.cat(rows)[:, :7].split(3, 1)
    never = torch.zeros(len(heard[0]), 1)
    return {
        key: (_wrong(own, answers), _wrong(judged[key], answers))
        for key, own, answers in zip(
            (*JUDGED, SHORT), (*heard, never), _answers(examples).T, strict=True
        )
    }


def _wrong(logits: Tensor, answers: Tensor) -> int:
    return int(((logits.argmax(1) != answers) & (answers != UNKNOWN)).sum())
