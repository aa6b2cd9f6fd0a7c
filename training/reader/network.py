"""The reader in training: a backbone with low-rank changes to its layers, and the heads."""

from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import linear
from transformers import AutoModel

from pov_assistant.reading.encoder.heads import Heads
from training.reader.attention import Packed, attend_in_turn
from training.reader.batches import Batch
from training.reader.fastcoref_head import FastcorefHead


class LowRankLinear(nn.Module):
    """A frozen linear map plus up @ down (Hu et al. 2021), so that what ships is small."""

    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        rows, columns = frozen.weight.shape
        self.weight, self.bias = frozen.weight, nn.Parameter(frozen.bias.data)
        self.down = nn.Parameter(torch.randn(rank, columns) / columns**0.5)
        self.up = nn.Parameter(torch.zeros(rows, rank))
        self._halved: Tensor | None = None

    def forward(self, x: Tensor) -> Tensor:
        weight: Tensor = self.weight
        if torch.is_autocast_enabled(x.device.type):
            if self._halved is None:  # Autocast would convert a frozen weight at each step.
                self._halved = weight.bfloat16()
            weight, x = self._halved, x.bfloat16()
        return linear(x, weight, self.bias) + linear(linear(x, self.down), self.up)


class TunedReader(nn.Module):
    def __init__(self, backbone: Path, rank: int, *, fastcoref: bool = True) -> None:
        super().__init__()
        # On a CPU, drawing the masks of dropout takes as long as the layers themselves.
        options: dict[str, Any] = {} if torch.cuda.is_available() else {"hidden_dropout_prob": 0.0}
        self.encoder = AutoModel.from_pretrained(
            backbone, dtype=torch.float32, add_pooling_layer=False, **options
        ).requires_grad_(False)
        for module in list(self.encoder.encoder.modules()):
            if isinstance(module, nn.LayerNorm):
                module.requires_grad_(True)
            for name, child in module.named_children():
                if isinstance(child, nn.Linear):
                    setattr(module, name, LowRankLinear(child, rank))
        self.heads = Heads(width := self.encoder.config.hidden_size)
        self.heads.fastcoref = FastcorefHead(width) if fastcoref else None

    def forward(self, batch: Batch) -> Tensor:
        """(words, width)"""
        ids, marks, mask = batch["tokens"]
        x = self.encoder.embeddings(input_ids=ids) + self.heads.marks(marks)
        is_token = mask.bool()
        places = is_token.flatten().nonzero()[:, 0]
        x = x.flatten(0, 1)[places]  # Padding would be four in ten of the tokens.
        lengths = is_token.sum(1).tolist()
        attend = Packed(lengths, x.device) if x.is_cuda else partial(attend_in_turn, lengths)
        for layer in self.encoder.encoder.layer:
            own = layer.attention.self
            parts = [
                part(x).unflatten(1, (own.num_attention_heads, -1))
                for part in (own.query, own.key, own.value)
            ]
            x = layer.attention.output(attend(parts).flatten(1), x)
            x = layer.output(layer.intermediate(x), x)
        return x[torch.searchsorted(places, batch["places"])]

    def hold_still(self, layers: int) -> None:
        """Stop training the marks and the lowest layers, which saves their backward pass."""
        self.heads.marks.requires_grad_(not layers)
        self.encoder.encoder.layer[:layers].requires_grad_(False)

    def trained(self) -> dict[str, nn.Parameter]:
        """Under the names by which the product reads them."""
        return {
            name: parameter
            for name, parameter in self.named_parameters()
            if parameter.requires_grad
        }
