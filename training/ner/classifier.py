"""Trains the span classifier, on sentences that the encoder was not trained on."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

import torch
from torch import Tensor
from torch.nn import functional as F

from ner_lab.model.classifier import SpanClassifier
from ner_lab.model.encodings import WindowBatch, WindowEncoding, encode_windows
from ner_lab.model.features import propose_spans
from ner_lab.model.network import RecognizerNetwork
from ner_lab.model.support import Shot, Support
from ner_lab.model.tokens import WindowTokens, tokenize
from training.ner.episodes import Pool, Task, TokenizedSentence
from training.ner.mixes import UNTYPED
from training.ner.presets import NerRecipe
from training.ner.states import StateStore

_STEPS, _BATCH = 1500, 6
_READ = 1000
_OTHER = "miscellaneous"


@dataclass(frozen=True, slots=True)
class ClassifierCase:
    features: Tensor
    """(spans, types, FEATURES)"""
    truth: Tensor
    """Each span's type, or the number of types for no entity."""
    caution: float = 1.0

    def losses(self, classifier: SpanClassifier) -> Tensor:
        """Each span's cross-entropy, times `caution` if it is no entity."""
        weights = F.pad(torch.ones(self.features.shape[1]), (0, 1), value=self.caution)
        logits = F.pad(classifier.logits(self.features), (0, 1))
        return F.cross_entropy(logits, self.truth, weights, reduction="none")


class CaseBuilder:
    """Turns episodes into the features that a recognizer would find in them."""

    def __init__(self, network: RecognizerNetwork, store: StateStore) -> None:
        self.network, self.store = network, store
        self.tokens = cache(partial(tokenize, store.frozen.tokenizer))
        self.encodings: dict[WindowTokens, WindowEncoding] = {}

    def read(self, windows: Iterable[WindowTokens]) -> None:
        new = sorted((w for w in dict.fromkeys(windows) if w not in self.encodings), key=len)
        encoder = self.network.encoder
        for at in range(0, len(new), _READ):
            part = new[at : at + _READ]
            states = torch.cat(self.store.read([self.store.frozen.row(window) for window in part]))
            encodings = encode_windows(encoder, part, [states.to(encoder.centre.device)])
            self.encodings.update(zip(part, encodings, strict=True))

    def name(self, text: str) -> Tensor:
        return self.encodings[self.tokens(text)].sense.float().mean(0)

    def shot(self, item: TokenizedSentence, types: list[str]) -> Shot:
        spans = [(a, b, types.index(label)) for a, b, label in item.spans if label in types]
        return Shot(self.encodings[item.tokens], spans)

    @torch.no_grad()
    def case(self, task: Task, shots: Sequence[Shot], names: Tensor) -> ClassifierCase:
        batch = WindowBatch([self.encodings[item.tokens] for item in task.query])
        typer = self.network.typer
        found = propose_spans(typer, Support(self.network, [shots], names), batch)
        gold = {
            (at + a, at + b): label
            for item, at in zip(task.query, batch.offsets, strict=True)
            for a, b, label in self.shot(item, task.types).spans
        }
        untyped = {
            (at + a, at + b)
            for item, at in zip(task.query, batch.offsets, strict=True)
            for a, b, label in item.spans
            if label == UNTYPED
        }
        spans = list(zip(found.first.tolist(), found.last.tolist(), strict=True))
        known = [n for n, span in enumerate(spans) if span not in untyped]
        truth = [gold.get(spans[n], len(task.types)) for n in known]
        return ClassifierCase(found.features[known], torch.tensor(truth, dtype=torch.long))


def sample_cases(
    cases: CaseBuilder, pools: Sequence[Pool], recipe: NerRecipe
) -> Iterator[ClassifierCase]:
    """Episodes as varied as users' examples: few or many, named or not, complete or partial."""
    rng = random.Random(recipe.seed)
    drawn = []
    for _ in range(recipe.classifier_episodes):
        pool = rng.choices(pools, [pool.corpus.classifier_weight for pool in pools])[0]
        task = _task(pool.coarse if pool.corpus.is_nested and rng.random() < 0.25 else pool, rng)
        if len(task.types) > 4 and rng.random() < 0.2:
            task = _with_catch_all(task)
        if rng.random() < recipe.lower_case:
            task = task.changed(TokenizedSentence.lower)
        if task.query:
            names = [rng.choice(pool.names_of(label)) for label in task.types]
            drawn.append((task, names, pool.corpus.caution))
    cases.read(item.tokens for task, *_ in drawn for item in task.support + task.query)
    cases.read(cases.tokens(name) for _, names, _ in drawn for name in names)
    for task, names, caution in drawn:
        shots = [cases.shot(item, task.types) for item in task.support]
        if rng.random() < 0.25:
            shots = [_partial(shot, rng) for shot in shots]
        senses = torch.stack([cases.name(name) for name in names])
        yield replace(cases.case(task, shots, senses * (rng.random() >= 0.3)), caution=caution)


def _with_catch_all(task: Task) -> Task:
    """Every other entity is given one more type, as by a user who labels them all."""
    if all(s[2] in (*task.types, UNTYPED) for item in task.support for s in item.spans):
        return task
    changed = task.changed(lambda item: item.renamed(lambda t: t if t in task.types else _OTHER))
    return replace(changed, types=list(dict.fromkeys([*task.types, _OTHER])))


def _task(pool: Pool, rng: random.Random) -> Task:
    ways, shots = (
        rng.choice((1, 2, 3, 5, 5, 5, 8, 10, 12, 14)),
        rng.choice((1, 1, 1, 2, 3, 5, 5, 8)),
    )
    shots *= rng.choice((1, 2, 5)) if pool.corpus.running else 1
    task = pool.sample(rng, ways=ways, shots=shots, queries=20, tries=rng.choice((1, 3, 10, 30)))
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
    features = features[:, : len(classifier.centre)]
    classifier.centre.copy_(features.mean(0))
    classifier.spread.copy_(features.std(0).clamp(min=0.05))
    steps = min(_STEPS, 5 * len(cases))
    optimizer = torch.optim.AdamW(
        classifier.requires_grad_(True).parameters(), 0.01, weight_decay=0.3
    )
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, steps)
    for _ in range(steps):
        losses = [case.losses(classifier) for case in rng.choices(cases, k=_BATCH)]
        optimizer.zero_grad()
        torch.cat(losses).mean().backward()
        optimizer.step()
        schedule.step()
