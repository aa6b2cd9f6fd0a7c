"""The loss of one training step, as one module that Accelerate can spread over processes."""

import random
from collections.abc import Sequence
from functools import cache, partial

import torch
from torch import Tensor, nn

from ner_lab.model.extractor import WIDEST, span_loss, whole_words
from ner_lab.model.network import RecognizerNetwork
from ner_lab.model.prototypes import class_loss
from ner_lab.model.tokens import tokenize
from training.ner import pretraining, views
from training.ner.episodes import Pool, TokenizedSentence, names_of
from training.ner.presets import NerRecipe
from training.ner.states import StateStore
from training.ner.table import EncodedViews, TokenTable

_NAMELESS = 0.3
"""The share of episodes without the types' names, so that examples alone are enough."""


class MsdpObjective(nn.Module):
    vocabulary: Tensor

    def __init__(
        self,
        network: RecognizerNetwork,
        store: StateStore,
        pools: Sequence[Pool],
        recipe: NerRecipe,
    ) -> None:
        super().__init__()
        self.network, self.store, self.recipe = network, store, recipe
        self.pools = [pool for pool in pools if pool.corpus.names]
        tokenizer = store.frozen.tokenizer
        self._tokens = cache(partial(tokenize, tokenizer))
        words = store.frozen.encoder.get_input_embeddings().weight.detach().float().cpu()
        self.register_buffer("vocabulary", words.clone(), persistent=False)
        width = recipe.config.width
        marks = words[[tokenizer.mask_token_id, tokenizer.sep_token_id]]
        self.marks = nn.Parameter(torch.randn(2, width) / 2 if recipe.config.layers else marks)
        self.to_word = nn.Linear(width, words.shape[1])

    def forward(self, step: int, rng: random.Random) -> Tensor:
        pool = rng.choices(self.pools, [pool.corpus.weight for pool in self.pools])[0]
        if step < self.recipe.pretraining_steps:
            return self._pretrain(pool, rng)
        typed = step >= self.recipe.pretraining_steps + self.recipe.span_steps
        return torch.stack(
            [self._episode(pool, rng, typed) for _ in range(self.recipe.episodes)]
        ).mean()

    def _table(self, items: Sequence[TokenizedSentence], words: Sequence[str]) -> TokenTable:
        phrases = [TokenizedSentence(self._tokens(text), ()) for text in words]
        return TokenTable(self.network, self.marks, self.store, [*items, *phrases])

    def _pretrain(self, pool: Pool, rng: random.Random) -> Tensor:
        task = pool.sample(rng, ways=4, shots=4, queries=8)
        batch = task.query or task.support
        items = batch + task.support
        types = sorted({span[2] for item in items for span in item.spans})
        fixed = [pretraining.IS, pretraining.OUTSIDE]
        table = self._table(items, [rng.choice(names_of(label)) for label in types] + fixed)
        sentences, sources = table.views[: len(batch)], table.views[len(batch) : len(items)]
        words = {
            key: view.rows
            for key, view in zip(types + fixed, table.views[len(items) :], strict=True)
        }
        masked = contrastive = self.marks.new_zeros(())
        if "demonstrations" not in self.recipe.without:
            h, targets = pretraining.demonstration_states(table, sentences, sources, words, rng)
            masked = pretraining.masked_loss(self.to_word(h) @ self.vocabulary.T, targets)
        if "contrast" not in self.recipe.without:
            contrastive = pretraining.contrast(table, sentences, {t: words[t] for t in types}, rng)
        return pretraining.joint_loss(masked, contrastive)

    def _episode(self, pool: Pool, rng: random.Random, typed: bool) -> Tensor:
        task = pool.sample(rng, ways=10, shots=rng.choice((1, 1, 2)), queries=20)
        # Running text also has sentences with no entity.
        items = task.support + task.query + rng.choices(pool.items, k=8 * pool.corpus.running)
        if rng.random() < self.recipe.lower_case:
            items = [item.lower() for item in items]
        table = self._table(items, [rng.choice(names_of(label)) for label in task.types])
        encoded = table.encode(table.views[: len(items)])
        loss = self._span_loss(encoded)
        if not typed:
            return loss
        names = self.network.typer.names(
            table.mean_sense([v.rows for v in table.views[len(items) :]])
        )
        names = names * (rng.random() >= _NAMELESS)
        return loss + self._class_loss(encoded, len(task.support), task.types, names)

    def _span_loss(self, encoded: EncodedViews) -> Tensor:
        lengths = [len(view.rows) for view in encoded.views]
        shapes = encoded.table.shapes[[row for view in encoded.views for row in view.rows]]
        scores = self.network.encoder.extractor(encoded.h).float()
        entities = torch.zeros(scores.shape, dtype=torch.bool)
        for view, at in zip(encoded.views, encoded.offsets, strict=False):
            for a, b, _ in view.spans:
                if b - a < WIDEST:
                    entities[at + a, b - a] = True
        return span_loss(scores, entities.to(scores.device), whole_words(shapes, lengths), lengths)

    def _class_loss(
        self, encoded: EncodedViews, supports: int, types: list[str], names: Tensor
    ) -> Tensor:
        """Formula 9 on the query's spans, once for each kind of prototype."""
        table, typer, without = encoded.table, self.network.typer, self.recipe.without
        spans = [
            (v, a, b, types.index(label))
            for v, view in enumerate(encoded.views)
            for a, b, label in view.spans
            if label in types
        ]
        support = [span for span in spans if span[0] < supports]
        query = spans[len(support) :] or support
        vectors = [(1.0, encoded.spans([span[:3] for span in support]))]
        if "class-oriented" not in without:
            keys = list(dict.fromkeys((v, t) for v, _, _, t in support))
            masked = table.encode(
                [views.class_oriented(encoded.views[v], types[t]) for v, t in keys]
            )
            found = masked.spans([(keys.index((v, t)), a, b) for v, a, b, t in support])
            vectors.append((self.recipe.extra_weight, found))
        if "contextual" not in without:
            masked = table.encode([views.contextual(view) for view in encoded.views[:supports]])
            vectors.append(
                (self.recipe.extra_weight, masked.sentences([span[0] for span in support]))
            )
        u = encoded.spans([span[:3] for span in query])
        labels, wanted = (table.tensor([span[3] for span in part]) for part in (support, query))
        scale = typer.log_scale.exp()
        losses = [
            weight * class_loss(u, typer.prototypes(found, labels, names), wanted, scale)
            for weight, found in vectors
        ]
        return torch.stack(losses).sum()
