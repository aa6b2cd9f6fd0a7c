"""The frozen part of the encoder, whose states are worth caching."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from pov_assistant.runtime import Progress, silent
from pov_assistant.runtime.backbones import Backbone, load_encoder, load_tokenizer
from pov_assistant.runtime.batches import pad, run_batches

Ids = tuple[int, ...]


class Reader:
    """Gives each token the states of the chosen layers, side by side.

    With no layers it gives word embeddings, and the whole backbone is left to be trained.
    """

    def __init__(self, backbone: Backbone, layers: Sequence[int], progress: Progress = silent):
        self.tokenizer: Any = load_tokenizer(backbone, progress=progress)
        self.encoder: Any = load_encoder(backbone, layers=max(layers, default=0), progress=progress)
        self.layers = tuple(layers)
        self.width: int = self.encoder.config.hidden_size

    def states(self, batch: Sequence[Ids], device: torch.device) -> list[Tensor]:
        """One (tokens, layers * width) tensor a row, without [CLS] and [SEP]."""
        first, last = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        ids, mask = pad([(first, *row, last) for row in batch], self.tokenizer.pad_token_id, device)
        if self.layers:
            output = self.encoder(input_ids=ids, attention_mask=mask, output_hidden_states=True)
            states = torch.cat([output.hidden_states[layer] for layer in self.layers], -1)
        else:
            states = self.encoder.get_input_embeddings()(ids)
        return [state[1 : len(row) + 1].half() for state, row in zip(states, batch, strict=True)]

    def read(self, rows: Sequence[Ids], progress: Progress = silent) -> list[Tensor]:
        def run(batch: list[Ids], device: torch.device) -> list[Tensor]:
            return [state.cpu() for state in self.states(batch, device)]

        return run_batches(self.encoder, rows, run, progress=progress)
