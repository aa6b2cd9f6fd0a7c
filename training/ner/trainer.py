"""The training loop: seeded, resumable, and the same in one process or many."""

import math
import random
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch
from accelerate import Accelerator
from safetensors.torch import save as serialize

from ner_lab.config import WEIGHTS_FILE, RecognizerConfig
from ner_lab.model.network import RecognizerNetwork
from pov_assistant.errors import InputError
from pov_assistant.runtime.weights import fingerprint, read_weights
from training.ner.classifier import CaseBuilder, fit_classifier, sample_cases
from training.ner.corpora import NerSentence
from training.ner.episodes import Pool, to_item
from training.ner.mixes import NerCorpus
from training.ner.objective import MsdpObjective
from training.ner.open_types import FOLDER, digest
from training.ner.presets import NerRecipe
from training.ner.states import StateStore
from training.resuming import read_progress, save_progress
from training.seeding import seed_torch

_SAVE_EVERY = 200
_SLACK = 0.02
_BLOCK, _BLOCKS = 50, 7
"""Of every seven blocks of sentences, the first is kept for the classifier."""
_SCALAR_RATE = 0.01


def make_pools(
    corpora: Sequence[NerCorpus],
    store: StateStore,
    *,
    most: int | None = None,
    most_words: int | None = None,
) -> tuple[list[Pool], list[Pool]]:
    """The encoder's sentences and the classifier's, all cached.

    `most` is the encoder's share of a corpus of weight 1.
    """
    tokenizer = store.frozen.tokenizer
    kept = [_for_classifier(corpus) for corpus in corpora]
    # Corpora overlap, and what one keeps from the encoder another must not show it.
    unseen = {s.words for c, own in zip(corpora, kept, strict=True) if c.weight for s in own}
    taught, held = list[Pool](), list[Pool]()
    for corpus, own in zip(corpora, kept, strict=True):
        rest = [sentence for sentence in corpus.sentences if sentence.words not in unseen]
        rest = [s for s in rest if len(s.words) <= most_words] if most_words else rest
        rest = _thinned(rest, corpus, most) if most and corpus.weight else rest
        for pools, sentences, weight in (
            (taught, rest, corpus.weight * (most != 0)),
            (held, own, corpus.classifier_weight),
        ):
            if weight:
                pools.append(Pool(corpus, [to_item(tokenizer, each) for each in sentences]))
                if not pools[-1].types:
                    raise InputError(
                        f"{corpus.name} has too few labelled sentences: give 30 or more."
                    )
    store.fill(item.tokens.ids for pool in taught + held for item in pool.items)
    return taught, held


def _thinned(sentences: list[NerSentence], corpus: NerCorpus, most: int) -> list[NerSentence]:
    """Most open types have few sentences, so all are kept. Running text has few entities."""
    if corpus.descriptions:
        return sentences
    share = math.ceil(most * corpus.weight * (2 if corpus.running else 1))
    return sentences[:: len(sentences) // share + 1]


def _for_classifier(corpus: NerCorpus) -> Sequence[NerSentence]:
    if not corpus.weight or not corpus.classifier_weight:
        return corpus.sentences if corpus.classifier_weight else ()
    block = max(min(_BLOCK, len(corpus.sentences) // _BLOCKS), 1)
    return [each for i, each in enumerate(corpus.sentences) if i // block % _BLOCKS == 0]


def train_encoder(
    accelerator: Accelerator,
    recipe: NerRecipe,
    store: StateStore,
    pools: Sequence[Pool],
    run: Path,
    minutes: float = math.inf,
    start: Path | None = None,
) -> RecognizerNetwork:
    """Pre-train, then train on episodes. A step's sample depends on its number and the seed.

    Steps are passed over, evenly, where the run would otherwise take more than `minutes`.
    `start` is a checkpoint whose encoder is trained further.
    """
    seed_torch(recipe.seed)
    if start:
        network = keep_encoder(start, recipe.config, store)
    else:
        network = RecognizerNetwork(recipe.config, store.frozen)
        _standardise(network, store, pools)
    objective = MsdpObjective(network, store, pools, recipe)
    model, optimizer = accelerator.prepare(objective, _optimizer(objective.to(accelerator.device)))
    stamp = repr((replace(recipe, classifier_episodes=0), [len(pool.items) for pool in pools]))
    stamp += fingerprint(start / WEIGHTS_FILE) if start else ""
    done = 0
    if state := read_progress(run, stamp):
        objective.load_state_dict(state["model"])
        optimizer.load_state_dict(state["optimizer"])
        done = state["done"]
        accelerator.print(f"Resuming after step {done}")
    model.train()
    losses, taken, began = [], 0, time.monotonic()
    for step in range(done, recipe.steps):
        due = done + (recipe.steps - done) * (time.monotonic() - began) / (60 * minutes)
        is_saved = (step + 1) % _SAVE_EVERY == 0 or step + 1 == recipe.steps
        if step < due - _SLACK * recipe.steps and not is_saved:
            continue
        taken += 1
        rng = random.Random(f"{recipe.seed} {step} {accelerator.process_index}")
        seed_torch(rng.getrandbits(32))
        rate, share = _schedule(recipe, step)
        for group, full in zip(optimizer.param_groups, (rate, _SCALAR_RATE), strict=True):
            group["lr"] = full * share
        optimizer.zero_grad()
        accelerator.backward(loss := model(step, rng))
        accelerator.clip_grad_norm_(objective.parameters(), 1.0)
        optimizer.step()
        losses.append(loss.detach())
        if is_saved:
            accelerator.print(
                f"Step {step + 1} ({taken} taken): loss {torch.stack(losses).mean():.3f}",
                flush=True,
            )
            losses.clear()
            if accelerator.is_local_main_process:
                state = {"model": objective.state_dict(), "optimizer": optimizer.state_dict()}
                save_progress(run, stamp, **state, done=step + 1)
    return network.eval()


def keep_encoder(folder: Path, config: RecognizerConfig, store: StateStore) -> RecognizerNetwork:
    """A checkpoint's network, with a new classifier, and new adapters if it had none."""
    weights = read_weights(folder / WEIGHTS_FILE)
    network = RecognizerNetwork(config, store.frozen)
    new = {f"judge.{key}": value for key, value in network.classifier.state_dict().items()}
    adapters = {key: value for key, value in network.state_dict().items() if ".adapters." in key}
    network.load_state_dict(adapters | weights | new)
    return network.eval()


def train_classifier(
    network: RecognizerNetwork, recipe: NerRecipe, store: StateStore, pools: Sequence[Pool]
) -> None:
    if network.encoder.adapters:
        store.frozen.adapt(network.encoder.adapters)
    network.typer.cpu()
    cases = list(sample_cases(CaseBuilder(network, store), pools, recipe))
    fit_classifier(network.classifier.cpu(), cases, recipe.seed)


def inputs_fingerprint(config: RecognizerConfig, *, open_types: bool) -> str:
    """Changes with the backbone, its layers, the features and, if they were used, our labels."""
    files = sorted([*FOLDER.glob("*.xz"), FOLDER / "kinds.txt"]) if open_types else []
    read = (config.backbone, config.revision, config.layers, config.version)
    return digest(repr((read, [fingerprint(path) for path in files])))


def save(
    network: RecognizerNetwork, config: RecognizerConfig, folder: Path, *, open_types: bool = False
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tensors = {key: value.cpu().half() for key, value in network.state_dict().items()}
    inputs = inputs_fingerprint(config, open_types=open_types)
    (folder / WEIGHTS_FILE).write_bytes(serialize(tensors, {"inputs": inputs}))
    config.save(folder)


def _standardise(network: RecognizerNetwork, store: StateStore, pools: Sequence[Pool]) -> None:
    sample = [item for pool in pools for item in pool.items[:: len(pool.items) // 100 + 1]]
    states = torch.cat(store.read([item.tokens.ids for item in sample])).float()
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
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=trained[0].is_cuda)


def _schedule(recipe: NerRecipe, step: int) -> tuple[float, float]:
    """A stage's full rate, and the share of it: up for a tenth of the stage, then down to 0."""
    before = recipe.pretraining_steps
    rate, at, steps = recipe.pretraining_rate, step, before
    if step >= before:
        rate, at, steps = recipe.rate, step - before, recipe.steps - before
    return rate, min((at + 1) / (0.1 * steps), (steps - at) / (0.9 * steps), 1.0)
