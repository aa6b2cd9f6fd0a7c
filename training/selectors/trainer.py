"""The training loop of all three: seeded, resumable, and the same in one process or many."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from safetensors.torch import save as serialize
from torch import Tensor
from transformers.optimization import Adafactor

from pov_assistant.errors import ModelError
from pov_assistant.retelling.person.neural.bert import OnBert, read_states
from pov_assistant.retelling.person.neural.config import WEIGHTS_FILE
from pov_assistant.retelling.person.neural.network import SelectorNetwork
from pov_assistant.runtime.stack import load_stack
from training.resuming import read_progress, save_progress
from training.seeding import seed_torch
from training.selectors.examples import SelectorExample
from training.selectors.losses import fit_line, ranking_loss
from training.selectors.presets import SelectorRecipe
from training.selectors.probe import inputs_fingerprint
from training.states import StateCache

_SAVE_EVERY = 50
_T5_RATE = 1e-3
"""For T5's own weights, where they are tuned."""


def cache_states(
    network: SelectorNetwork,
    recipe: SelectorRecipe,
    examples: Sequence[SelectorExample],
    folder: Path,
) -> None:
    if not isinstance(network, OnBert) or network.layer not in recipe.cached_layers:
        return
    config, layers = recipe.config, recipe.cached_layers
    name = "-".join([Path(config.backbone).name, config.revision[:12], *map(str, layers)])
    cache = StateCache(partial(read_states, load_stack(config.source, layers)), folder / name)
    cache.fill(row.ids for row in network.rows([example.question for example in examples]))
    place = layers.index(network.layer)
    network.read = lambda rows: [cache[row].chunk(len(layers), 1)[place] for row in rows]


def loss_of(scores: Tensor, batch: Sequence[SelectorExample], recipe: SelectorRecipe) -> Tensor:
    """T5 learns to write the observed string, and the other two to rank it first."""
    losses = []
    for own, example in zip(_by_example(scores, batch), batch, strict=True):
        if recipe.config.kind == "t5":
            losses.append(-(own + recipe.contrast * own.log_softmax(0))[example.observed])
        else:
            losses.append(ranking_loss(own[None], torch.tensor([example.observed]).to(own.device)))
    return torch.stack(losses).mean()


def train(
    accelerator: Accelerator,
    network: SelectorNetwork,
    recipe: SelectorRecipe,
    examples: Sequence[SelectorExample],
    dev: Sequence[SelectorExample],
    run: Path,
) -> None:
    """Leave the network with the weights that did best on `dev`, and calibrated there."""
    model, optimizer = accelerator.prepare(network, _optimizer(network, recipe))
    rates = [group["lr"] for group in optimizer.param_groups]
    stamp, done = repr((recipe, len(examples))), 0
    best: dict[str, Any] = {"loss": torch.inf}
    if state := read_progress(run, stamp):
        network.load_state_dict(state["model"], strict=False)
        optimizer.load_state_dict(state["optimizer"])
        done, best = state["done"], state["best"]
        accelerator.print(f"Resuming after step {done}")
    losses = []
    for step in range(done + 1, recipe.steps + 1):
        turn = (step - 1) * accelerator.num_processes + accelerator.process_index
        seed_torch(recipe.seed * 10**7 + turn)
        batch = _batch(examples, recipe, turn)
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * min(20 * step / recipe.steps, 1.0, 2 - 1.98 * step / recipe.steps)
        model.train()
        optimizer.zero_grad()
        accelerator.backward(loss := loss_of(model([e.question for e in batch]), batch, recipe))
        optimizer.step()
        losses.append(loss.item())
        is_check = step * recipe.checks % recipe.steps < recipe.checks
        if is_check:
            checked = _check(network, dev, recipe.batch)
            accelerator.print("Dev: loss {loss:.3f}, accuracy {accuracy:.1%}".format(**checked))
            best = min(best, checked, key=lambda candidate: candidate["loss"])
        if is_check or step % _SAVE_EVERY == 0:
            accelerator.print(f"Step {step}: loss {sum(losses) / len(losses):.4f}", flush=True)
            losses.clear()
            if accelerator.is_local_main_process:
                now = {"model": network.trained(), "optimizer": optimizer.state_dict()}
                save_progress(run, stamp, **now, done=step, best=best)
    if "model" not in best:
        raise ModelError("Training diverged, as no dev loss was a number: try another --seed.")
    network.load_state_dict(best["model"], strict=False)
    network.config = replace(recipe.config, scale=best["scale"], shift=best["shift"])


def save(network: SelectorNetwork, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    tensors = {name: tensor.detach().cpu().half() for name, tensor in network.trained().items()}
    (folder / WEIGHTS_FILE).write_bytes(serialize(tensors, {"inputs": inputs_fingerprint()}))
    network.config.save(folder)


def _batch(
    examples: Sequence[SelectorExample], recipe: SelectorRecipe, turn: int
) -> list[SelectorExample]:
    """Every example comes once an epoch, in an order that depends on the seed alone."""
    places = (divmod(turn * recipe.batch + at, len(examples)) for at in range(recipe.batch))
    return [examples[_order(len(examples), recipe.seed, epoch)[at]] for epoch, at in places]


@lru_cache(maxsize=2)
def _order(count: int, seed: int, epoch: int) -> list[int]:
    return random.Random(f"{seed} {epoch}").sample(range(count), count)


def _by_example(scores: Tensor, examples: Sequence[SelectorExample]) -> Sequence[Tensor]:
    return scores.split([len(example.question.candidates) for example in examples])


def _check(network: SelectorNetwork, dev: Sequence[SelectorExample], size: int) -> dict[str, Any]:
    """The weights, and how well they choose between pronoun and name once they are calibrated."""
    network.eval()
    with torch.no_grad():
        batches = (dev[at : at + size] for at in range(0, len(dev), size))
        scores = torch.cat([network([e.question for e in batch]) for batch in batches]).cpu()
    gaps = torch.stack([own[1] - own[0] for own in _by_example(scores, dev)])
    named = torch.tensor([example.observed > 0 for example in dev])
    scale, shift = fit_line(gaps, named)
    logits = gaps * scale + shift
    return {
        "loss": torch.nn.functional.binary_cross_entropy_with_logits(logits, named.float()).item(),
        "accuracy": ((logits > 0) == named).float().mean().item(),
        "scale": round(scale, 4),
        "shift": round(shift, 4),
        "model": {name: t.detach().cpu().clone() for name, t in network.trained().items()},
    }


def _optimizer(network: SelectorNetwork, recipe: SelectorRecipe) -> torch.optim.Optimizer:
    trained = network.trained()
    if recipe.config.kind != "t5":
        return torch.optim.AdamW(trained.values(), recipe.rate, weight_decay=0.05)
    own = [tensor for name, tensor in trained.items() if ".base_model." in name]
    soft = [tensor for name, tensor in trained.items() if ".base_model." not in name]
    groups = [{"params": soft, "lr": recipe.rate}, *[{"params": own, "lr": _T5_RATE}] * bool(own)]
    return Adafactor(groups, recipe.rate, scale_parameter=False, relative_step=False)
