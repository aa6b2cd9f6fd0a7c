"""A trained model, loaded once a process, with the windows it has lately read."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import torch
from torch import Tensor

from ner_lab.config import WEIGHTS_FILE, Config, read_config
from ner_lab.model.network import Network
from ner_lab.model.reader import Reader
from ner_lab.model.sheet import Reading, read_states
from ner_lab.model.tokens import Tokens, tokenize
from pov_assistant.runtime import Progress, current_device, silent
from pov_assistant.runtime.backbones import Backbone
from pov_assistant.runtime.batches import run_batches
from pov_assistant.runtime.weights import load_weights

CACHE_BYTES = 600_000_000
"""With the shipped model, about 125,000 words."""

_CPU_TOKENS = 160
"""For each thread: little enough that work can be cancelled at once."""
_loading = threading.Lock()


class Checkpoint:
    def __init__(self, config: Config, reader: Reader, network: Network) -> None:
        self.config, self.reader = config, reader
        self.network = network.eval()
        self.cache_bytes = CACHE_BYTES
        self._readings: OrderedDict[str, Reading] = OrderedDict()
        self._size = 0
        self._lock = threading.RLock()

    def read(self, texts: Sequence[str], progress: Progress = silent) -> list[Reading]:
        """A reading of each window. Those least lately used are forgotten first."""
        with self._lock:
            found = {text: self._readings[text] for text in texts if text in self._readings}
            for text in found:
                self._readings.move_to_end(text)
            new = [text for text in dict.fromkeys(texts) if text not in found]
            windows = [tokenize(self.reader.tokenizer, text) for text in new]
        if windows:
            tokens = _CPU_TOKENS if current_device().type == "cpu" else None
            readings = run_batches(
                self.reader.encoder,
                windows,
                self._run,
                tokens=tokens,
                by_thread=True,
                progress=progress,
            )
            found.update(zip(new, readings, strict=True))
        return [found[text] for text in texts]

    def sense_of(self, texts: Sequence[str]) -> Tensor:
        """The mean sense of some windows, each weighed alike; zero for none."""
        means = [reading.sense.float().mean(0) for reading in self.read(texts)]
        return torch.stack(means).mean(0) if means else torch.zeros(2 * self.reader.width)

    def _run(self, windows: list[Tokens], device: torch.device) -> list[Reading]:
        states = self.reader.states([window.ids for window in windows], device)
        readings = read_states(self.network.encoder.to(device), windows, states)
        # Kept batch by batch, so that work that is cancelled is not lost.
        with self._lock:
            for reading in readings:
                if self._readings.setdefault(reading.tokens.text, reading) is reading:
                    self._size += reading.size
            while self._size > self.cache_bytes:
                self._size -= self._readings.popitem(last=False)[1].size
        return readings


def load_checkpoint(folder: Path, progress: Progress = silent) -> Checkpoint:
    config = read_config(folder)
    with _loading:
        # Here, where there is someone to tell of a download.
        Reader(Backbone(config.backbone, config.revision), config.layers, progress)
        return _load(folder.resolve(), config)


@lru_cache(maxsize=2)
def _load(folder: Path, config: Config) -> Checkpoint:
    reader = Reader(Backbone(config.backbone, config.revision), config.layers)
    with torch.random.fork_rng(devices=[]):  # Loading must not move the caller's random numbers.
        network = Network(config, reader).requires_grad_(False)
    load_weights(network, folder / WEIGHTS_FILE)
    return Checkpoint(config, reader, network)
