"""A trained network behind the `Selector` protocol."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import torch

from pov_assistant.retelling.person.context import Context, Option
from pov_assistant.retelling.person.neural.config import (
    SHIPPED,
    WEIGHTS_FILE,
    SelectorConfig,
    read_config,
)
from pov_assistant.retelling.person.neural.network import SelectorNetwork
from pov_assistant.retelling.person.neural.question import Question, ask
from pov_assistant.runtime import Progress, silent
from pov_assistant.runtime.batches import run_batches
from pov_assistant.runtime.downloads import fetch
from pov_assistant.runtime.weights import load_weights

_REMEMBERED = 30_000
"""Slots. An override or a new draft then runs the model only where it sees other words."""

_loading = threading.Lock()


class NeuralSelector:
    def __init__(self, network: SelectorNetwork, fingerprint: str) -> None:
        self.network, self.fingerprint = network.eval(), fingerprint
        self._answer = lru_cache(_REMEMBERED)(self._run)

    def score(self, context: Context, options: Sequence[Option]) -> Sequence[float]:
        if len(options) == 1:
            return [0.0]
        config = self.network.config
        scores = self._answer(ask(context, options, config.left, config.right))
        return [
            config.scale * score + config.shift * (option.kind != "pronoun")
            for option, score in zip(options, scores, strict=True)
        ]

    def _run(self, question: Question) -> list[float]:
        def run(batch: list[Question], device: torch.device) -> list[list[float]]:
            return [self.network(batch).tolist()]

        # T5 overflows in half precision, and the other two are small above their backbone.
        return run_batches(self.network, [question], run, length=lambda _: 1, half=False)[0]


def build_network(config: SelectorConfig) -> SelectorNetwork:
    """Untrained. Only its own kind's libraries are imported."""
    if config.kind == "t5":
        from pov_assistant.retelling.person.neural.t5 import PromptedT5

        return PromptedT5(config)
    from pov_assistant.retelling.person.neural.coref_bert import CorefBert
    from pov_assistant.retelling.person.neural.lstm import Lstm

    return Lstm(config) if config.kind == "lstm" else CorefBert(config)


def load_neural(kind: str, model: str | None = None, progress: Progress = silent) -> NeuralSelector:
    """The shipped checkpoint, or the one in the folder `model`. It is loaded once a process."""
    folder = SHIPPED / kind if model is None else Path(model).expanduser()
    config = read_config(kind, folder)
    fetch(config.source, progress)
    with _loading:
        return _load(folder.resolve(), config)


@lru_cache(maxsize=3)
def _load(folder: Path, config: SelectorConfig) -> NeuralSelector:
    with torch.random.fork_rng(devices=[]):  # Loading must not move the caller's random numbers.
        network = build_network(config)
    fingerprint = load_weights(network, folder / WEIGHTS_FILE, network.trained())
    return NeuralSelector(network, f"{config.kind}@{fingerprint}")
