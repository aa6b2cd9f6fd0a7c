"""The frozen part of the encoder, whose states are worth caching."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from pov_assistant.runtime import Progress, silent
from pov_assistant.runtime.backbones import Backbone, load_encoder, load_tokenizer
from pov_assistant.runtime.batches import run_batches
from pov_assistant.runtime.stack import load_stack

Ids = tuple[int, ...]


class FrozenLayers:
    """Gives each token the states of the chosen layers, side by side.

    With no layers it gives word embeddings, and the whole backbone is left to be trained.
    """

    def __init__(self, backbone: Backbone, layers: Sequence[int], progress: Progress = silent):
        self.tokenizer: Any = load_tokenizer(backbone, progress=progress)
        self.encoder: Any = load_encoder(backbone, layers=max(layers, default=0), progress=progress)
        self.layers = tuple(layers)
        self._stack = load_stack(backbone, self.layers) if layers else None
        self.width: int = self.encoder.config.hidden_size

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
        def run(batch: list[Ids], device: torch.device) -> list[Tensor]:
            return [state.cpu() for state in self.states(batch, device)]

        return run_batches(self.encoder, rows, run, by_thread=True, progress=progress)
