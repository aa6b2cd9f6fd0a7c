"""MSDP's two pre-training tasks."""

import random
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor
from torch.nn import functional as F

from ner_lab.model.prototypes import cosines
from ner_lab.model.tokens import TITLE
from training.ner.table import TokenTable
from training.ner.views import RETRIEVED, Rows, TokenView, confusable, demonstrate, substitute

ALPHA = 0.6
TEMPERATURE = 0.5
_MOST_SPANS = 6
"""Of one sentence, so that a list of names fits the backbone's positions."""
IS, OUTSIDE = "is", "O"


def masked_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Formula 2, -sum of log P(x_m), divided by the number of masked tokens."""
    return F.cross_entropy(logits, targets)


def contrastive_loss(original: Tensor, positive: Tensor, hard: Tensor, labels: Tensor) -> Tensor:
    """Formula 3: the supervised contrastive loss, with a hard negative in the denominator.

    For entity i and each positive sample p of its type, with e(s) = exp(cos(o_i, s) / tau), the
    loss is -log(e(p) / (sum over all positive samples s of e(s) + e(hard_i))).
    """
    similar = cosines(original, positive) / TEMPERATURE
    hardest = F.cosine_similarity(original, hard)[:, None] / TEMPERATURE
    log_shares = similar - torch.cat([similar, hardest], 1).logsumexp(1, keepdim=True)
    same = labels[:, None] == labels
    return -((log_shares * same).sum(1) / same.sum(1)).mean()


def joint_loss(masked: Tensor, contrastive: Tensor) -> Tensor:
    """Formula 4."""
    return ALPHA * masked + (1 - ALPHA) * contrastive


def demonstration_states(
    table: TokenTable,
    sentences: Sequence[TokenView],
    sources: Sequence[TokenView],
    words: Mapping[str, Rows],
    rng: random.Random,
) -> tuple[Tensor, Tensor]:
    """The states at the masks of each sentence's demonstrations, and the tokens they hide.

    Retrieved demonstrations come from `sources`; `words` has the types' names, "is" and "O".
    """
    known = [pair for source in sources for pair in source.pairs()]
    views, hidden = [], []
    for view in sentences:
        own = {label for _, label in view.pairs()}
        alike = [pair for pair in known if pair[1] in own]
        capitals = [i for i, row in enumerate(view.rows) if table.shapes[row] == TITLE]
        pairs = view.pairs()[:_MOST_SPANS] + rng.sample(alike, min(RETRIEVED, len(alike)))
        pairs += [(rows, OUTSIDE) for rows in confusable(view, capitals, rng)]
        named = [(entity, words[label]) for entity, label in pairs]
        rows, masked = demonstrate(view.rows, named, words[IS], rng)
        views.append(TokenView(rows))
        hidden.append(masked)
    encoded = table.encode(views)
    places = [encoded.offsets[v] + i for v, masked in enumerate(hidden) for i in masked]
    at = table.tensor(places)
    states = torch.cat([encoded.h.index_select(0, at), encoded.sense.index_select(0, at)], 1)
    return states, table.tensor([table.ids[row] for masked in hidden for row in masked.values()])


def contrast(
    table: TokenTable, sentences: Sequence[TokenView], names: Mapping[str, Rows], rng: random.Random
) -> Tensor:
    """A positive sample swaps one entity for its type's name; a hard one, all for wrong names."""
    types = list(names)
    views: list[TokenView] = []
    places: list[list[tuple[int, int, int]]] = [[], [], []]
    labels = []
    for view in sentences:
        wrong = {
            n: names[rng.choice([other for other in types if other != label] or types)]
            for n, (*_, label) in enumerate(view.spans)
        }
        at = len(views)
        views += [view, substitute(view, wrong)]
        for n, (*_, label) in enumerate(view.spans[:_MOST_SPANS]):
            views.append(substitute(view, {n: names[label]}))
            for found, v in zip(places, (at, len(views) - 1, at + 1), strict=True):
                found.append((v, *views[v].spans[n][:2]))
            labels.append(types.index(label))
    encoded = table.encode(views)
    original, positive, hard = map(encoded.spans, places)
    return contrastive_loss(original, positive, hard, table.tensor(labels))
