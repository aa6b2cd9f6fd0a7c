"""The losses of one episode: the paper's formulas 5 and 9, the types' names and the tagger."""

import random
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ner_lab.model.extractor import NEVER, WIDEST, whole_words
from ner_lab.model.prototypes import class_loss, cosines
from ner_lab.model.tagger import END, INSIDE, PENALTY, START
from training.ner import views
from training.ner.episodes import Task
from training.ner.mixes import UNTYPED
from training.ner.packing import send
from training.ner.presets import NerRecipe
from training.ner.table import EncodedViews, TokenTable

_NAMELESS = 0.4
"""The share of episodes without the types' names, so that examples alone are enough."""
_NAMES_WEIGHT = 0.5

TypedSpan = tuple[int, int, int, int]
"""A view's number, a first and a last position, and a type's number."""


def span_loss(scores: Tensor, entities: Tensor, allowed: Tensor, lengths: Sequence[int]) -> Tensor:
    """Formula 5, a mean over rows: log(1 + sum over i <= j of exp((-1)^Omega_ij f(i, j)))."""
    by_token = torch.where(entities, -scores, scores).masked_fill(~allowed, NEVER).logsumexp(1)
    row = send(torch.repeat_interleave(torch.tensor(lengths)), scores.device)
    is_own = row == torch.arange(len(lengths), device=scores.device)[:, None]
    return F.softplus(torch.where(is_own, by_token, NEVER).logsumexp(1)).mean()


class EpisodeLosses(nn.Module):
    def __init__(self, recipe: NerRecipe) -> None:
        super().__init__()
        self.recipe = recipe
        self.radius = nn.Parameter(torch.tensor(0.35))
        """The cosine at which a span is as likely to be of no type."""
        self.tag_scale = nn.Parameter(torch.tensor(2.3))
        self.tag_bias = nn.Parameter(torch.tensor(-4.0))

    def forward(
        self, table: TokenTable, task: Task, labels: list[str], is_whole: bool, rng: random.Random
    ) -> Tensor:
        """The table holds the support, the query, and then a name for each of `labels`.

        These are the episode's types, and then the others that its sentences have.
        """
        count, supports, ways = len(table.views) - len(labels), len(task.support), len(task.types)
        number = {label: t for t, label in enumerate(labels)}
        spans = [
            (v, a, b, number[label])
            for v, view in enumerate(table.views[:count])
            for a, b, label in view.spans
            if label != UNTYPED
        ]
        support = [span for span in spans if span[0] < supports and span[3] < ways]
        query = [span for span in spans if span[0] >= supports] or support
        for v in range(supports, count):
            query += [(v, a, b, ways) for a, b in views.near_misses(table.views[v], 1, rng)]
        shown, keys, without = list(table.views), {}, self.recipe.without
        for v, _, _, t in support if "class-oriented" not in without else ():
            if (v, t) not in keys:
                keys[v, t] = len(shown)
                shown.append(views.class_oriented(table.views[v], labels[t]))
        contexts = len(shown)
        shown += map(views.contextual, table.views[: supports * ("contextual" not in without)])
        encoded = table.encode(shown)

        typer, extra = table.network.typer, self.recipe.extra_weight
        scale, names = typer.log_scale.exp(), encoded.names(range(count, len(table.views)))
        asked = support + query + spans
        vectors = encoded.spans([span[:3] for span in asked])
        original, u, every = vectors.split([len(support), len(query), len(spans)])
        given, wanted, truth = table.tensor([span[3] for span in asked]).split(
            [len(support), len(query), len(spans)]
        )
        own = names[:ways] * (rng.random() >= _NAMELESS)
        # Formula 9, with one more class for spans of other types and for near misses.
        near = cosines(u, typer.prototypes(original, given, own))
        near = torch.cat([near, self.radius.expand(len(u), 1)], 1)
        loss = F.cross_entropy(scale * near, wanted.clamp(max=ways))
        inside = table.tensor([n for n, span in enumerate(query) if span[3] < ways] or [0])
        u, wanted = u.index_select(0, inside), wanted.index_select(0, inside).clamp(max=ways - 1)
        masked = []
        if "class-oriented" not in without:
            masked.append(encoded.spans([(keys[v, t], a, b) for v, a, b, t in support]))
        if "contextual" not in without:
            masked.append(encoded.sentences([contexts + span[0] for span in support]))
        for found in masked:
            loss = loss + extra * class_loss(u, typer.prototypes(found, given, own), wanted, scale)
        loss = loss + _NAMES_WEIGHT * class_loss(every, names, truth, scale)
        loss = loss + self._tagging(encoded, spans, supports, count, ways)
        return loss + self.extracting(encoded, count) if is_whole else loss

    def extracting(self, encoded: EncodedViews, count: int) -> Tensor:
        """Formula 5 on the first `count` views."""
        table, shown = encoded.table, encoded.views[:count]
        lengths = [len(view.rows) for view in shown]
        shapes = torch.tensor([table.shapes[row] for view in shown for row in view.rows])
        scores = table.network.encoder.extractor(encoded.h[: len(shapes)]).float()
        entities = torch.zeros(scores.numel(), dtype=torch.bool)
        entities[
            [
                (at + a) * WIDEST + b - a
                for view, at in zip(shown, encoded.offsets, strict=False)
                for a, b, _ in view.spans
                if b - a < WIDEST
            ]
        ] = True
        bands = torch.stack([entities.view(scores.shape), whole_words(shapes, lengths)])
        is_entity, allowed = send(bands, table.device)
        return span_loss(scores, is_entity, allowed, lengths)

    def _tagging(
        self, encoded: EncodedViews, spans: list[TypedSpan], supports: int, count: int, ways: int
    ) -> Tensor:
        """How well a ridge tagger fitted to the support tags the query (Bertinetto et al. 2019)."""
        offsets = encoded.offsets
        tags, known = torch.zeros(offsets[count], ways, 3).numpy(), torch.ones(offsets[count], 1)
        for v, a, b, t in spans:
            if t < ways:
                a, b = offsets[v] + a, offsets[v] + b
                tags[a : b + 1, t, INSIDE] = tags[a, t, START] = tags[b, t, END] = 1
        for view, at in zip(encoded.views[:count], offsets, strict=False):
            for a, b, label in view.spans:
                if label == UNTYPED:
                    known[at + a : at + b + 1] = 0
        device, cut = encoded.table.device, offsets[supports]
        y, known = send(torch.from_numpy(tags).flatten(1), device), send(known, device)
        with torch.autocast(device.type, enabled=False):
            x = F.normalize(encoded.h[: len(y)], dim=1) * known
            square = x[:cut].T @ x[:cut] + PENALTY * torch.eye(x.shape[1], device=device)
            weights = torch.linalg.solve_ex(square, x[:cut].T @ y[:cut]).result
            logits = x[cut:] @ weights * self.tag_scale.exp() + self.tag_bias
            wrong = F.binary_cross_entropy_with_logits(logits, y[cut:], reduction="none")
            return (wrong * known[cut:]).sum() / (2 * y[cut:].sum() + 20)
