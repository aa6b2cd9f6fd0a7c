"""Proposes candidate spans, and computes the classifier's features for each span and type."""

import math
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from ner_lab.model.encodings import WindowBatch
from ner_lab.model.extractor import NEVER, WIDEST, ahead
from ner_lab.model.prototypes import SpanEmbedder, class_means, span_means
from ner_lab.model.support import HIGHEST, LOWEST, NO_ENTITY, Support, surface
from ner_lab.model.tagger import END, INSIDE, START


@dataclass(frozen=True, slots=True)
class SpanCandidates:
    first: Tensor
    last: Tensor
    features: Tensor
    """(spans, types, FEATURES)"""
    nearest: Tensor
    """(spans, types): the most similar of the support's spans of each type."""


def propose_spans(typer: SpanEmbedder, support: Support, batch: WindowBatch) -> SpanCandidates:
    tags = support.tagger(support.tagger.features(batch))
    # The last column is "any type".
    tags = torch.cat([tags, tags.sum(1, keepdim=True)], 1)
    first, last = _propose(support, batch, tags[:, -1])
    u = typer.spans(batch.h, batch.sense, first, last)
    similar, nearest = _similarity(support, u)
    tagged = _tagging(batch, tags, first, last)
    seen = surface(batch, first, last)
    features = [
        *similar,
        *(feature[:, :-1] for feature in tagged),
        *(feature[:, -1:] for feature in tagged),
        _lead(tagged[0][:, :-1]),
        *seen.T[:, :, None],
        *support.surface.T,
        *(seen[:, None, 1:] - support.surface[:, 1:]).abs().unbind(2),
        _lead_over_overlaps(batch, first, last)[:, None],
        *_spelling(support, batch.spellings(first, last)),
        support.shots.clamp(max=12).log(),
        torch.tensor(math.log(min(support.types, 16))),
        torch.tensor(math.log(10 + min(support.plain_tokens, 1500))),
        torch.tensor((support.confirmed + 1) / (support.proposed + 2)),
        # A checkpoint of version 1 reads no further.
        *_fitted(support, u),
        *_shared_words(support, batch, first, last),
    ]
    return SpanCandidates(first, last, torch.stack(torch.broadcast_tensors(*features), 2), nearest)


def _propose(support: Support, batch: WindowBatch, tags: Tensor) -> tuple[Tensor, Tensor]:
    """The extractor's likeliest spans in each window, the tagger's, and words labelled before."""
    inside = ahead(tags[:, INSIDE])
    mean = inside.cumsum(1) / torch.arange(1, WIDEST + 1)
    tagged = mean + inside.cummin(1).values + tags[:, START, None] + ahead(tags[:, END])
    tagged = tagged.masked_fill(batch.scores <= NEVER, NEVER)
    known = [
        at * WIDEST + width
        for at, token in enumerate(batch.ids)
        for width in support.widths.get(token, ())
        if batch.ids[at : at + width + 1] in support.spellings and batch.scores[at, width] > NEVER
    ]
    chosen = [torch.tensor(known, dtype=torch.long)]
    for at, length in zip(batch.offsets, batch.lengths, strict=True):
        for band, least in ((batch.scores, -6.0), (tagged, 0.2)):
            best = band[at : at + length].flatten().topk(3 + length // 4)
            chosen.append(at * WIDEST + best.indices[best.values > least])
    places = torch.cat(chosen).unique()
    return places // WIDEST, places // WIDEST + places % WIDEST


def _similarity(support: Support, u: Tensor) -> tuple[list[Tensor], Tensor]:
    """Cosines with the original prototypes (formula 10), their parts, and single examples."""
    prototype, mean, name = u @ support.prototypes.T, u @ support.means.T, u @ support.names.T
    each = u @ support.vectors.T
    closest, nearest = [], []
    for label in range(support.types):
        members = (support.labels == label).nonzero()[:, 0]
        best = each[:, members].max(1)
        closest.append(best.values)
        nearest.append(members[best.indices])
    example = torch.stack(closest, 1)
    false = F.pad(u @ support.false_vectors.T, (0, 1)).amax(1, keepdim=True)
    features = [prototype, mean, name, example, false, *map(_lead, (prototype, name, example))]
    features += [(support.names * support.means).sum(1), support.names.any(1).float()]
    return features, torch.stack(nearest, 1)


def _fitted(support: Support, u: Tensor) -> list[Tensor]:
    """What the last layer that was fitted to the examples says, and how alike a type's are."""
    fitted = u @ support.ridge.weights
    own = (support.vectors * support.means[support.labels]).sum(1, keepdim=True)
    alike = class_means(own, support.labels, support.types)[:, 0]
    return [fitted, _lead(fitted), fitted.sum(1, keepdim=True), alike]


def _shared_words(
    support: Support, batch: WindowBatch, first: Tensor, last: Tensor
) -> list[Tensor]:
    """The share of a span's words, and whether its last, stand in labelled spans of each type."""
    marks = np.zeros((2, len(first), support.types), np.float32)
    for i, (a, b) in enumerate(zip(first.tolist(), last.tolist(), strict=True)):
        words = batch.words(a, b)
        for n, word in enumerate(words, 1):
            for label in support.words.get(word, ()):
                marks[0, i, label] += 1 / len(words)
                marks[1, i, label] = n == len(words)
    return list(torch.from_numpy(marks))


def _tagging(batch: WindowBatch, tags: Tensor, first: Tensor, last: Tensor) -> list[Tensor]:
    """The tagger's view of a span's inside, its ends and its neighbours: (spans, types + 1)."""
    inside = tags[:, :, INSIDE]
    has_left = F.pad(batch.window[1:] == batch.window[:-1], (1, 0))[:, None]
    within = torch.arange(WIDEST) <= (last - first)[:, None, None]
    return [
        span_means(inside.contiguous(), first, last),
        ahead(inside)[first].masked_fill(~within, 1).amin(2),
        tags[first, :, START],
        tags[last, :, END],
        (inside.roll(1, 0) * has_left)[first],
        (inside * has_left).roll(-1, 0)[last],
        # Does another entity seem to start within the span?
        ahead(tags[:, :, START])[first].masked_fill(~within, 0)[:, :, 1:].amax(2),
    ]


def _lead(values: Tensor) -> Tensor:
    """How far each type is ahead of the best other one, or of zero if it is alone."""
    best, second = F.pad(values, (0, 1)).topk(2, 1).values.split(1, 1)
    return values - torch.where(values == best, second, best)


def _lead_over_overlaps(batch: WindowBatch, first: Tensor, last: Tensor) -> Tensor:
    """The extractor's score of each span, less that of the best other span that overlaps it."""
    scores = batch.scores[first, last - first].clamp(min=LOWEST)
    overlap = ((first[:, None] <= last) & (first <= last[:, None])).fill_diagonal_(False)
    overlapping = F.pad(torch.where(overlap, scores, LOWEST), (0, 1), value=LOWEST).amax(1)
    return (scores - overlapping.clamp(min=-HIGHEST)).clamp(LOWEST, -LOWEST)


def _spelling(support: Support, spellings: list[tuple[int, ...]]) -> list[Tensor]:
    """Whether the examples give the same words this type, another type, or none."""
    marks = torch.zeros(len(spellings), support.types + 1)
    for i, spelling in enumerate(spellings):
        for label in support.spellings.get(spelling, ()):
            marks[i, label] = 1
    same = marks[:, :NO_ENTITY]
    return [same, (same.sum(1, keepdim=True) - same).clamp(max=1), marks[:, NO_ENTITY:]]
