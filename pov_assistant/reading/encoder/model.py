"""The reader: distilroberta with its trained changes merged in, and the heads on top of it."""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from pov_assistant.errors import ModelError
from pov_assistant.reading.encoder.heads import Heads
from pov_assistant.reading.encoder.shipped import BACKBONE, WEIGHTS
from pov_assistant.reading.encoder.tokens import Cutter, Window
from pov_assistant.runtime import Progress, silent
from pov_assistant.runtime.backbones import read_encoder, reading_model
from pov_assistant.runtime.batches import pad, run_batches
from pov_assistant.runtime.downloads import fetch
from pov_assistant.runtime.int8 import SAMPLE, open_session
from pov_assistant.runtime.weights import read_weights

_loading = threading.Lock()


class TunedEncoder(nn.Module):
    """The part that moves to a GPU. On the CPU its layers run in eight bits."""

    def __init__(self, backbone: Any, marks: Tensor, sample: Sequence[int]) -> None:
        super().__init__()
        self.backbone, self.marks = backbone, nn.Embedding.from_pretrained(marks.clone())
        self._sample, self._session = sample, None

    def read(self, windows: Sequence[Window], device: torch.device) -> list[Tensor]:
        """For each window, the states of its own words, on the CPU."""
        if device.type != "cpu":
            return self.read_exactly(windows, device)
        with _loading:
            if self._session is None:
                layers = (self.backbone.config.num_hidden_layers,)
                self._session = open_session(self.backbone, layers, False, self._sample)
        session: Any = self._session
        feeds = [{"x": self._embedded([window], device)[0][0].numpy()} for window in windows]
        with ThreadPoolExecutor(torch.get_num_threads()) as pool:
            results = pool.map(lambda feed: session.run(None, feed)[0], feeds)
            return [torch.from_numpy(x[w.places]) for w, x in zip(windows, results, strict=True)]

    def read_exactly(self, windows: Sequence[Window], device: torch.device) -> list[Tensor]:
        """The same, in the backbone's own precision."""
        x, mask = self._embedded(windows, device)
        states = self.backbone.encoder(x, attention_mask=mask.bool()[:, None, None])[0]
        return [row[w.places].float().cpu() for w, row in zip(windows, states, strict=True)]

    def _embedded(self, windows: Sequence[Window], device: torch.device) -> tuple[Tensor, Tensor]:
        ids, mask = pad([window.ids for window in windows], 0, device)
        marks, _ = pad([window.marks for window in windows], 0, device)
        return self.backbone.embeddings(input_ids=ids) + self.marks(marks), mask


class Reader:
    def __init__(self, folder: Path, weights: Path) -> None:
        trained = {name: tensor.float() for name, tensor in read_weights(weights).items()}
        backbone = read_encoder(folder)
        with reading_model(folder):
            tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8"))
        tokenizer.no_padding()
        tokenizer.no_truncation()
        with torch.random.fork_rng(devices=[]):  # Loading must not move the caller's numbers.
            self.heads = Heads(backbone.config.hidden_size).eval().requires_grad_(False)
        try:
            self.heads.load_state_dict(_under("heads.", trained))
            _merge(backbone, _under("encoder.", trained))
        except (RuntimeError, KeyError) as error:
            raise ModelError(
                f"The weights file {weights} belongs to another model: install pov-assistant again."
            ) from error
        self.cutter = Cutter(tokenizer)
        self.encoder = TunedEncoder(backbone, self.heads.marks.weight, tokenizer.encode(SAMPLE).ids)

    def states(self, windows: Sequence[Window], step: str, progress: Progress) -> Tensor:
        """(words, width), for the words that the windows speak for."""
        found = run_batches(
            self.encoder,
            windows,
            self.encoder.read,
            length=lambda window: len(window.ids),
            by_thread=True,
            step=step,
            progress=progress,
        )
        return torch.cat(found)


def _under(prefix: str, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    return {k.removeprefix(prefix): v for k, v in tensors.items() if k.startswith(prefix)}


def _merge(backbone: nn.Module, trained: dict[str, Tensor]) -> None:
    """A linear map gains up @ down. Biases and norms are replaced."""
    own = dict(backbone.named_parameters())
    for name, tensor in trained.items():
        module, _, part = name.rpartition(".")
        if part == "up":
            own[f"{module}.weight"].addmm_(tensor, trained[f"{module}.down"])
        elif part != "down":
            own[name].copy_(tensor)


def load_reader(progress: Progress = silent) -> Reader:
    """The one that this process shares."""
    folder = fetch(BACKBONE, progress)
    with _loading:
        return _shared_reader(folder, WEIGHTS)


_shared_reader = cache(Reader)
