"""Loads a checkpoint once a process, and caches the windows that it has encoded."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import torch
from torch import Tensor

from ner_lab.config import WEIGHTS_FILE, RecognizerConfig, read_config
from ner_lab.model.encodings import WindowEncoding, encode_windows
from ner_lab.model.frozen import FrozenLayers
from ner_lab.model.network import RecognizerNetwork
from ner_lab.model.tokens import WindowTokens, tokenize
from pov_assistant.runtime import Progress, current_device, silent
from pov_assistant.runtime.batches import run_batches
from pov_assistant.runtime.downloads import Backbone, fetch
from pov_assistant.runtime.weights import load_weights

CACHE_BYTES = 600_000_000
"""With the shipped model, about 125,000 words."""

_CPU_TOKENS = 60
"""For each thread: little enough that work can be cancelled at once."""
_loading = threading.Lock()


class LoadedRecognizer:
    def __init__(
        self, config: RecognizerConfig, frozen: FrozenLayers, network: RecognizerNetwork
    ) -> None:
        self.config, self.frozen = config, frozen
        self.network = network.eval()
        self.cache_bytes = CACHE_BYTES
        self._encodings: OrderedDict[str, WindowEncoding] = OrderedDict()
        self._size = 0
        self._lock = threading.RLock()

    def read(self, texts: Sequence[str], progress: Progress = silent) -> list[WindowEncoding]:
        """The encoding of each window. Those least lately used are forgotten first."""
        with self._lock:
            found = {text: self._encodings[text] for text in texts if text in self._encodings}
            for text in found:
                self._encodings.move_to_end(text)
            new = [text for text in dict.fromkeys(texts) if text not in found]
            windows = [tokenize(self.frozen.tokenizer, text) for text in new]
        if windows:
            tokens = _CPU_TOKENS if current_device().type == "cpu" else None
            encodings = run_batches(
                self.frozen.encoder,
                windows,
                self._run,
                tokens=tokens,
                by_thread=True,
                progress=progress,
            )
            found.update(zip(new, encodings, strict=True))
        return [found[text] for text in texts]

    def sense_of(self, texts: Sequence[str]) -> Tensor:
        """The mean sense of some windows, each weighed alike; zero for none."""
        means = [encoding.sense.float().mean(0) for encoding in self.read(texts)]
        return torch.stack(means).mean(0) if means else torch.zeros(2 * self.frozen.width)

    def _run(self, windows: list[WindowTokens], device: torch.device) -> list[WindowEncoding]:
        states = self.frozen.states([self.frozen.row(window) for window in windows], device)
        encodings = encode_windows(self.network.encoder.to(device), windows, states)
        # Kept batch by batch, so that work that is cancelled is not lost.
        with self._lock:
            for encoding in encodings:
                if self._encodings.setdefault(encoding.tokens.text, encoding) is encoding:
                    self._size += encoding.size
            while self._size > self.cache_bytes:
                self._size -= self._encodings.popitem(last=False)[1].size
        return encodings


def load_checkpoint(folder: Path, progress: Progress = silent) -> LoadedRecognizer:
    config = read_config(folder)
    with _loading:
        # Here, where there is someone to tell of a download.
        fetch(Backbone(config.backbone, config.revision), progress)
        return _load(folder.resolve(), config)


@lru_cache(maxsize=2)
def _load(folder: Path, config: RecognizerConfig) -> LoadedRecognizer:
    frozen = FrozenLayers(config)
    with torch.random.fork_rng(devices=[]):  # Loading must not move the caller's random numbers.
        network = RecognizerNetwork(config, frozen).requires_grad_(False)
    load_weights(network, folder / WEIGHTS_FILE)
    if network.encoder.adapters:
        frozen.adapt(network.encoder.adapters)
    return LoadedRecognizer(config, frozen, network)
