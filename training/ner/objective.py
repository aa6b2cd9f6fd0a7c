"""The loss of one training step, as one module that Accelerate can spread over processes."""

import random
from collections.abc import Sequence
from contextlib import nullcontext
from functools import cache, partial

import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel

from ner_lab.model.network import RecognizerNetwork
from ner_lab.model.tokens import tokenize
from training.ner import pretraining
from training.ner.episode_losses import EpisodeLosses
from training.ner.episodes import Pool, TokenizedSentence
from training.ner.mixes import UNTYPED
from training.ner.packing import PackedPass
from training.ner.presets import NerRecipe
from training.ner.states import StateStore
from training.ner.table import TokenTable

_COARSE = 0.15
"""The share of episodes in which "person-actor" and "person-athlete" are both "person"."""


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
        self.network, self.store, self.recipe, self.pools = network, store, recipe, pools
        self.backbone = PackedPass(store.frozen) if recipe.config.rank else None
        self.losses = EpisodeLosses(recipe)
        tokenizer = store.frozen.tokenizer
        self._tokens = cache(partial(tokenize, tokenizer))
        words = store.frozen.encoder.get_input_embeddings().weight.detach().float().cpu()
        self.register_buffer("vocabulary", words.clone(), persistent=False)
        width = recipe.config.width
        marks = words[[tokenizer.mask_token_id, tokenizer.sep_token_id]]
        self.marks = nn.Parameter(torch.randn(2, width) / 2 if recipe.config.layers else marks)
        self.to_word = nn.Linear(width + 2 * words.shape[1], words.shape[1])

    def forward(self, step: int, rng: random.Random) -> Tensor:
        typed = step >= self.recipe.pretraining_steps + self.recipe.span_steps
        is_pretraining = step < self.recipe.pretraining_steps
        pools = [pool for pool in self.pools if typed or is_pretraining or pool.corpus.is_whole]
        pool = rng.choices(pools, [pool.corpus.weight for pool in pools])[0]
        pool = pool.coarse if pool.corpus.is_nested and rng.random() < _COARSE else pool
        # On a CPU in bf16, the gradient of fused attention would take over half of a step.
        with sdpa_kernel(SDPBackend.MATH) if torch.is_autocast_enabled("cpu") else nullcontext():
            return self._pretrain(pool, rng) if is_pretraining else self._episode(pool, rng, typed)

    def _table(self, items: Sequence[TokenizedSentence], words: Sequence[str]) -> TokenTable:
        phrases = [TokenizedSentence(self._tokens(text), ()) for text in words]
        return TokenTable(self.network, self.marks, self.store, self.backbone, [*items, *phrases])

    def _pretrain(self, pool: Pool, rng: random.Random) -> Tensor:
        task = pool.sample(rng, ways=6, shots=4, queries=self.recipe.queries // 2)
        batch = task.query or task.support
        items = [item.typed() for item in batch + task.support]
        types = sorted({span[2] for item in items for span in item.spans})
        fixed = [pretraining.IS, pretraining.OUTSIDE]
        table = self._table(items, [rng.choice(pool.names_of(label)) for label in types] + fixed)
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
        ways, shots = rng.choice(self.recipe.sizes)
        queries = self.recipe.queries
        task = pool.sample(rng, ways=ways, shots=shots, queries=queries, tries=rng.choice((1, 2)))
        # Running text also has sentences with no entity.
        plain = rng.choices(pool.items, k=queries // 2 * pool.corpus.running)
        items = task.support + task.query + plain
        if rng.random() < self.recipe.lower_case:
            items = [item.lower() for item in items]
        others = {span[2] for item in items for span in item.spans} - {*task.types, UNTYPED}
        labels = task.types + sorted(others)
        table = self._table(items, [rng.choice(pool.names_of(label)) for label in labels])
        if not typed:
            return self.losses.extracting(table.encode(table.views[: len(items)]), len(items))
        return self.losses(table, task, labels, pool.corpus.is_whole, rng)
