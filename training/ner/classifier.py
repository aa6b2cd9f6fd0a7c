"""Trains the span classifier, on sentences that the encoder was not trained on."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional as F

from ner_lab.model.classifier import SpanClassifier
from ner_lab.model.encodings import WindowBatch, WindowEncoding, encode_windows
from ner_lab.model.features import propose_spans
from ner_lab.model.network import RecognizerNetwork
from ner_lab.model.support import Shot, Support
from ner_lab.model.tokens import WindowTokens, tokenize
from training.ner.episodes import Pool, Task, TokenizedSentence, names_of
from training.ner.presets import NerRecipe
from training.ner.states import StateStore

_STEPS, _BATCH = 1500, 6


@dataclass(frozen=True, slots=True)
class ClassifierCase:
    features: Tensor
    """(spans, types, FEATURES)"""
    truth: Tensor
    """Each span's type, or the number of types for no entity."""
    spans: list[tuple[int, int]]
    gold: dict[tuple[int, int], int]
    """Every entity's type, whether or not it is among the spans."""


class CaseBuilder:
    """Turns episodes into the features that a recognizer would find in them."""

    def __init__(self, network: RecognizerNetwork, store: StateStore) -> None:
        self.network, self.store = network, store
        self.read = cache(self._read)
        self.name = cache(self._name)

    def _read(self, tokens: WindowTokens) -> WindowEncoding:
        states = self.store[tokens.ids].to(self.network.encoder.centre.device)
        return encode_windows(self.network.encoder, [tokens], [states])[0]

    def _name(self, text: str) -> Tensor:
        return self.read(tokenize(self.store.frozen.tokenizer, text)).sense.float().mean(0)

    def shot(self, item: TokenizedSentence, types: list[str]) -> Shot:
        spans = [(a, b, types.index(label)) for a, b, label in item.spans if label in types]
        return Shot(self.read(item.tokens), spans)

    @torch.no_grad()
    def case(self, task: Task, shots: Sequence[Shot], names: Tensor) -> ClassifierCase:
        batch = WindowBatch([self.read(item.tokens) for item in task.query])
        typer = self.network.typer
        found = propose_spans(typer, Support(typer, [shots], names), batch)
        gold = {
            (at + a, at + b): label
            for item, at in zip(task.query, batch.offsets, strict=True)
            for a, b, label in self.shot(item, task.types).spans
        }
        spans = list(zip(found.first.tolist(), found.last.tolist(), strict=True))
        truth = [gold.get(span, len(task.types)) for span in spans]
        return ClassifierCase(found.features, torch.tensor(truth, dtype=torch.long), spans, gold)


def sample_cases(
    cases: CaseBuilder, pools: Sequence[Pool], recipe: NerRecipe
) -> Iterator[ClassifierCase]:
    """Episodes as varied as users' examples: few or many, named or not, complete or partial."""
    rng = random.Random(recipe.seed)
    coarse = {pool: pool.coarse() for pool in pools}
    for _ in range(recipe.classifier_episodes):
        pool = rng.choices(pools, [pool.corpus.weight for pool in pools])[0]
        task = _task(coarse[pool] if rng.random() < 0.2 else pool, rng)
        if rng.random() < recipe.lower_case:
            support, query = (
                [item.lower() for item in part] for part in (task.support, task.query)
            )
            task = Task(task.types, support, query)
        shots = [cases.shot(item, task.types) for item in task.support]
        if rng.random() < 0.2:
            shots = [_partial(shot, rng) for shot in shots]
        names = torch.stack([cases.name(rng.choice(names_of(label))) for label in task.types])
        if task.query:
            yield cases.case(task, shots, names * (rng.random() >= 0.25))


def _task(pool: Pool, rng: random.Random) -> Task:
    ways, shots = rng.choice((1, 2, 3, 5, 5, 5, 8, 10, 12)), rng.choice((1, 1, 1, 2, 3, 5, 5, 8))
    task = pool.sample(rng, ways=ways, shots=shots, queries=20, tries=rng.choice((1, 2, 6)))
    if not pool.corpus.running:
        return task
    # The text around the examples, as it comes: the same names return, and most words are none.
    places = [
        pool.items.index(item) + rng.randint(-6, 6) for item in rng.choices(task.support, k=30)
    ]
    nearby = dict.fromkeys(pool.items[place % len(pool.items)] for place in places)
    query = [item for item in nearby if item not in task.support] + task.query[:6]
    return Task(task.types, task.support, query)


def _partial(shot: Shot, rng: random.Random) -> Shot:
    """As in the lab: labels, now and then a rejected suggestion, and nothing said of the rest."""
    suggested = [(a, a + w) for a, w in (shot.encoding.scores > 0).nonzero().tolist()]
    wrong = sorted(set(suggested) - {span[:2] for span in shot.spans})
    return Shot(shot.encoding, shot.spans, [s for s in wrong if rng.random() < 0.3], partial=True)


def fit_classifier(classifier: SpanClassifier, cases: Sequence[ClassifierCase], seed: int) -> None:
    rng = random.Random(seed)
    cases = [case for case in cases if len(case.truth)]
    features = torch.cat([case.features.flatten(0, 1)[::5] for case in cases])
    classifier.centre.copy_(features.mean(0))
    classifier.spread.copy_(features.std(0).clamp(min=0.05))
    steps = min(_STEPS, 5 * len(cases))
    optimizer = torch.optim.AdamW(
        classifier.requires_grad_(True).parameters(), 0.01, weight_decay=0.1
    )
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, steps)
    for _ in range(steps):
        losses = [
            F.cross_entropy(
                F.pad(classifier.logits(case.features), (0, 1)), case.truth, reduction="none"
            )
            for case in rng.choices(cases, k=_BATCH)
        ]
        optimizer.zero_grad()
        torch.cat(losses).mean().backward()
        optimizer.step()
        schedule.step()
