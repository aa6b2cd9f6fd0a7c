"""The reader: the tuned encoder, and the heads on top of it."""

import threading
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

import torch
from safetensors import SafetensorError
from tokenizers import Tokenizer
from torch import Tensor, nn

from pov_assistant.errors import ModelError
from pov_assistant.reading.encoder.heads import Heads
from pov_assistant.reading.encoder.shipped import BACKBONE, TIMELINE, WEIGHTS
from pov_assistant.reading.encoder.timeline import Timeline
from pov_assistant.reading.encoder.tokens import Cutter, Window
from pov_assistant.reading.encoder.tuned import EightBitEncoder, ExactEncoder, merged_backbone
from pov_assistant.runtime import Progress, silent
from pov_assistant.runtime.batches import run_batches
from pov_assistant.runtime.conda import cache_folder
from pov_assistant.runtime.device import current_device
from pov_assistant.runtime.downloads import fetch
from pov_assistant.runtime.sessions import GRAPH_VERSION, SAMPLE
from pov_assistant.runtime.weights import fingerprint, load_weights, read_weights

_loading = threading.RLock()


class Reader:
    def __init__(self, folder: Path, weights: Path) -> None:
        trained = {name: tensor.float() for name, tensor in read_weights(weights).items()}
        self._folder, self._weights, self._trained = folder, weights, _under("encoder.", trained)
        try:
            tokenizer = Tokenizer.from_str((folder / "tokenizer.json").read_text("utf-8"))
        except Exception as error:  # The library raises nothing more exact.
            raise _damaged(folder) from error
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.cutter, self._sample = Cutter(tokenizer), tokenizer.encode(SAMPLE).ids
        try:
            with torch.random.fork_rng(devices=[]):  # Loading must not move the caller's numbers.
                self.heads = Heads(trained["heads.marks.weight"].shape[1]).eval()
            self.heads.requires_grad_(False).load_state_dict(_under("heads.", trained))
        except (RuntimeError, KeyError) as error:
            raise ModelError(
                f"The weights file {weights} belongs to another model: install pov-assistant again."
            ) from error

    @cached_property
    def timeline(self) -> Timeline:
        with _loading, torch.random.fork_rng(devices=[]):
            timeline = Timeline(self.heads.marks.embedding_dim).requires_grad_(False)
        load_weights(timeline, TIMELINE)
        return timeline.eval()

    @cached_property
    def exact(self) -> ExactEncoder:
        return ExactEncoder(merged_backbone(self._folder, self._trained), self.heads.marks.weight)

    @cached_property
    def eight_bit(self) -> EightBitEncoder:
        kept = cache_folder("reader") / f"{fingerprint(self._weights)}-{GRAPH_VERSION}.onnx"
        marks = self.heads.marks.weight
        try:
            return EightBitEncoder(self._folder, self._trained, marks, self._sample, kept)
        except (OSError, ValueError, SafetensorError) as error:
            raise _damaged(self._folder) from error

    def states(self, windows: Sequence[Window], step: str, progress: Progress) -> Tensor:
        """(words, width), for the words that the windows speak for."""
        with _loading:
            placed = nn.Identity() if current_device().type == "cpu" else self.exact
        found = run_batches(
            placed,
            windows,
            self._read,
            length=lambda window: len(window.ids),
            by_thread=True,
            step=step,
            progress=progress,
        )
        return torch.cat(found)

    def _read(self, windows: Sequence[Window], device: torch.device) -> list[Tensor]:
        if device.type != "cpu":
            return self.exact.to(device, torch.float16).read(windows, device)
        with _loading:
            encoder = self.eight_bit
        return encoder.read(windows)


def _under(prefix: str, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    return {k.removeprefix(prefix): v for k, v in tensors.items() if k.startswith(prefix)}


def _damaged(folder: Path) -> ModelError:
    return ModelError(
        f"The model in {folder} is damaged or cut off: delete it and download it again."
    )


def load_reader(progress: Progress = silent) -> Reader:
    """The one that this process shares."""
    folder = fetch(BACKBONE, progress)
    with _loading:
        return _shared_reader(folder, WEIGHTS)


_shared_reader = cache(Reader)
