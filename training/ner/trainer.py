"""The training loop: seeded, resumable, and the same in one process or many."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch
from accelerate import Accelerator
from safetensors.torch import save as serialize

from ner_lab.config import WEIGHTS_FILE, RecognizerConfig
from ner_lab.model.frozen import FrozenLayers
from ner_lab.model.network import RecognizerNetwork
from ner_lab.model.tokens import tokenize
from pov_assistant.errors import InputError
from pov_assistant.runtime.backbones import Backbone
from training.ner.classifier import CaseBuilder, fit_classifier, sample_cases
from training.ner.episodes import Pool, names_of, to_item
from training.ner.mixes import NerCorpus
from training.ner.objective import MsdpObjective
from training.ner.presets import NerRecipe
from training.ner.states import StateStore
from training.resuming import read_progress, save_progress
from training.seeding import seed_torch

_SAVE_EVERY = 100
_BLOCK, _BLOCKS = 50, 7
"""Of every seven blocks of sentences, the first is kept for the classifier."""
_SCALAR_RATE = 0.01


def open_store(config: RecognizerConfig, states: Path) -> StateStore:
    frozen = FrozenLayers(Backbone(config.backbone, config.revision), config.layers)
    name = "-".join([Path(config.backbone).name, *map(str, config.layers)])
    return StateStore(frozen, states / name)


def make_pools(corpora: Sequence[NerCorpus], store: StateStore) -> tuple[list[Pool], list[Pool]]:
    """The encoder's sentences and the classifier's, with their states cached."""
    tokenizer = store.frozen.tokenizer
    taught, held = [], []
    for corpus in corpora:
        items = [to_item(tokenizer, sentence) for sentence in corpus.sentences]
        block = max(min(_BLOCK, len(items) // _BLOCKS), 1)
        kept = [not corpus.names or i // block % _BLOCKS == 0 for i in range(len(items))]
        held.append(Pool(corpus, [item for item, k in zip(items, kept, strict=True) if k]))
        taught.append(Pool(corpus, [item for item, k in zip(items, kept, strict=True) if not k]))
        if not held[-1].types or (corpus.names and not taught[-1].types):
            raise InputError(f"{corpus.name} has too few labelled sentences: give 30 or more.")
    names = {name for pool in taught + held for label in pool.by_type for name in names_of(label)}
    rows = [item.tokens.ids for pool in taught + held for item in pool.items]
    store.fill(rows + [tokenize(tokenizer, name).ids for name in names])
    return [pool for pool in taught if pool.types], held


def train_encoder(
    accelerator: Accelerator, recipe: NerRecipe, store: StateStore, pools: Sequence[Pool], run: Path
) -> RecognizerNetwork:
    """Pre-train, then train on episodes. A step's sample depends on its number and the seed."""
    seed_torch(recipe.seed)
    network = RecognizerNetwork(recipe.config, store.frozen)
    _standardise(network, store, pools)
    objective = MsdpObjective(network, store, pools, recipe)
    model, optimizer = accelerator.prepare(objective, _optimizer(objective))
    stamp = repr((replace(recipe, classifier_episodes=0), [len(pool.items) for pool in pools]))
    done = 0
    if state := read_progress(run, stamp):
        objective.load_state_dict(state["model"])
        optimizer.load_state_dict(state["optimizer"])
        done = state["done"]
        accelerator.print(f"Resuming after step {done}")
    model.train()
    losses = []
    for step in range(done, recipe.steps):
        rng = random.Random(f"{recipe.seed} {step} {accelerator.process_index}")
        seed_torch(rng.getrandbits(32))
        rate, share = _schedule(recipe, step)
        for group, full in zip(optimizer.param_groups, (rate, _SCALAR_RATE), strict=True):
            group["lr"] = full * share
        optimizer.zero_grad()
        accelerator.backward(loss := model(step, rng))
        accelerator.clip_grad_norm_(objective.parameters(), 1.0)
        optimizer.step()
        losses.append(loss.item())
        if (step + 1) % _SAVE_EVERY == 0 or step + 1 == recipe.steps:
            accelerator.print(f"Step {step + 1}: loss {sum(losses) / len(losses):.3f}", flush=True)
            losses.clear()
            if accelerator.is_local_main_process:
                state = {"model": objective.state_dict(), "optimizer": optimizer.state_dict()}
                save_progress(run, stamp, **state, done=step + 1)
    return network.eval()


def train_classifier(
    network: RecognizerNetwork, recipe: NerRecipe, store: StateStore, pools: Sequence[Pool]
) -> None:
    network.typer.cpu()
    cases = list(sample_cases(CaseBuilder(network, store), pools, recipe))
    fit_classifier(network.classifier.cpu(), cases, recipe.seed)


def save(network: RecognizerNetwork, config: RecognizerConfig, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tensors = {key: value.cpu().half() for key, value in network.state_dict().items()}
    (folder / WEIGHTS_FILE).write_bytes(serialize(tensors))
    config.save(folder)


def _standardise(network: RecognizerNetwork, store: StateStore, pools: Sequence[Pool]) -> None:
    sample = [item for pool in pools for item in pool.items[:: len(pool.items) // 100 + 1]]
    states = torch.cat([store[item.tokens.ids] for item in sample]).float()
    states = states.unflatten(1, network.encoder.centre.shape)
    spread = states.std(0)
    network.encoder.centre.copy_(states.mean(0))
    # Some dimensions are all but dead, and must not be blown up.
    network.encoder.spread.copy_(spread.maximum(spread.median(1, keepdim=True).values))


def _optimizer(objective: MsdpObjective) -> torch.optim.Optimizer:
    trained = [p for p in objective.parameters() if p.requires_grad]
    groups = [
        {"params": [p for p in trained if p.numel() > 32], "weight_decay": 0.05},
        {"params": [p for p in trained if p.numel() <= 32], "weight_decay": 0.0},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98))


def _schedule(recipe: NerRecipe, step: int) -> tuple[float, float]:
    """A stage's full rate, and the share of it: up for a tenth of the stage, then down to 0."""
    before = recipe.pretraining_steps
    rate, at, steps = recipe.pretraining_rate, step, before
    if step >= before:
        rate, at, steps = recipe.rate, step - before, recipe.steps - before
    return rate, min((at + 1) / (0.1 * steps), (steps - at) / (0.9 * steps), 1.0)
