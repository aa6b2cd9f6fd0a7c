"""The frozen part of the encoder, whose states are worth caching."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from ner_lab.config import RecognizerConfig
from ner_lab.model.adapters import Adapters
from ner_lab.model.tokens import WindowTokens
from pov_assistant.runtime import Progress, silent
from pov_assistant.runtime.backbones import Backbone, load_encoder, load_tokenizer, read_encoder
from pov_assistant.runtime.batches import run_batches
from pov_assistant.runtime.downloads import fetch
from pov_assistant.runtime.stack import Stack, load_stack

Ids = tuple[int, ...]


class FrozenLayers:
    """Gives each token the states of the chosen layers, side by side.

    With no layers it gives word embeddings, and the whole backbone is left to be trained.
    """

    def __init__(self, config: RecognizerConfig) -> None:
        backbone, self.layers = Backbone(config.backbone, config.revision), config.layers
        self.tokenizer: Any = load_tokenizer(backbone)
        self._stack: Stack | None
        if config.rank:  # Adapters will change it, so it cannot be the shared one.
            self.encoder: Any = read_encoder(fetch(backbone), max(self.layers))
            self._stack = Stack(self.encoder, self.tokenizer, self.layers, attention=False)
        else:
            self.encoder = load_encoder(backbone, layers=max(self.layers, default=0))
            self._stack = load_stack(backbone, self.layers) if self.layers else None
        self.width: int = self.encoder.config.hidden_size
        self._is_adapted = False

    def adapt(self, adapters: Adapters) -> None:
        adapters.merge_into(self.encoder)
        self._stack = Stack(self.encoder, self.tokenizer, self.layers, attention=False)
        self._is_adapted = True

    def shaped(self, window: WindowTokens) -> Ids:
        """Ids as `ShapedWords` reads them."""
        size = self.encoder.config.vocab_size
        return tuple(i + size * (1 + s) for i, s in zip(window.ids, window.shapes, strict=True))

    def row(self, window: WindowTokens) -> Ids:
        """What `states` and `read` take for a window."""
        return self.shaped(window) if self._is_adapted else window.ids

    def states(self, batch: Sequence[Ids], device: torch.device) -> list[Tensor]:
        """One (tokens, layers * width) tensor a row, without [CLS] and [SEP]."""
        if self._stack is None:
            embed = self.encoder.get_input_embeddings()
            return [
                embed(torch.tensor(row, dtype=torch.long, device=device)).half() for row in batch
            ]
        first, last = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        passes = self._stack.read([(first, *row, last) for row in batch], device)
        return [read.states[1:-1].half() for read in passes]

    def read(self, rows: Sequence[Ids], progress: Progress = silent) -> list[Tensor]:
        @torch.autocast("cpu", enabled=False)  # Under it, torch.cat refuses float16.
        def run(batch: list[Ids], device: torch.device) -> list[Tensor]:
            states = torch.cat(self.states(batch, device)).cpu()
            return list(states.split([len(row) for row in batch]))

        return run_batches(self.encoder, rows, run, by_thread=True, progress=progress)
