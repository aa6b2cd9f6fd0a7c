"""The backbone's pass in training, with its adapters. Only attention sees rows, and padding.

Nothing here or in the losses waits for a GPU's answer, which lets several runs share one.
"""

from collections.abc import Sequence
from copy import deepcopy
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ner_lab.model.adapters import Adapters, ShapedWords, linear_maps
from ner_lab.model.frozen import FrozenLayers
from pov_assistant.runtime.int8 import Layer

_ROW, _LONGEST_ROW = 64, 512
_DROPOUT = 0.1


def send(values: Tensor, device: torch.device) -> Tensor:
    return (values.pin_memory() if device.type == "cuda" else values).to(device, non_blocking=True)


def pack(lengths: Sequence[int], width: int) -> list[int]:
    """Where each sentence starts, in rows of `width` that lie end to end."""
    starts, used = [0] * len(lengths), list[int]()
    for i in sorted(range(len(lengths)), key=lambda i: -lengths[i]):
        row = next((r for r, taken in enumerate(used) if taken + lengths[i] <= width), len(used))
        used += [0] * (row == len(used))
        starts[i] = row * width + used[row]
        used[row] += lengths[i]
    return starts


class PackedPass(nn.Module):
    """Holds its own copy of the backbone, which is no part of any saved state."""

    bias: Tensor

    def __init__(self, frozen: FrozenLayers) -> None:
        super().__init__()
        encoder = deepcopy(frozen.encoder).float().cpu()
        self._kept, self._heads = frozen.layers, encoder.config.num_attention_heads
        self._ends = frozen.tokenizer.cls_token_id, frozen.tokenizer.sep_token_id
        self._first_position = getattr(encoder.embeddings, "padding_idx", -1) + 1
        layers = [Layer.of(layer) for layer in encoder.encoder.layer]
        self._fixed = [nn.ModuleList([encoder.embeddings])]
        self._fixed += [nn.ModuleList([layer.mixed_norm, layer.norm]) for layer in layers]
        for kind in linear_maps(layers[0]):
            for part in ("weight", "bias"):
                maps = (linear_maps(layer)[kind] for layer in layers)
                stacked = torch.stack([torch.cat([getattr(m, part) for m in ms]) for ms in maps])
                self.register_buffer(f"{kind}_{part}", stacked, persistent=False)
        bias = torch.zeros(1, self._heads, _LONGEST_ROW, _LONGEST_ROW)
        if encoder.config.model_type == "mpnet":
            bias = encoder.encoder.compute_position_bias(torch.zeros(1, _LONGEST_ROW, 1))
        self.register_buffer("bias", bias.contiguous(), persistent=False)

    def forward(self, adapters: Adapters, sentences: Sequence[Sequence[int]]) -> Tensor:
        """What `FrozenLayers.states` will give once the adapters are merged, end to end."""
        device = self.bias.device
        if next(self._fixed[0].parameters()).device != device:
            self._fixed = [modules.to(device) for modules in self._fixed]
        tokens, grid, inner = (send(part, device) for part in self._lay_out(sentences))
        (ids, positions, places), (sources, owners) = tokens, grid
        embeddings, width = self._fixed[0][0], owners.shape[1]
        words = ShapedWords(embeddings.get_submodule("word_embeddings"), adapters.shapes)(ids)  # type: ignore[arg-type]
        states = [embeddings(inputs_embeds=words[:, None], position_ids=positions[:, None])[:, 0]]
        is_half = device.type == "cuda" or torch.is_autocast_enabled("cpu")
        if is_half and self.bias.dtype != torch.bfloat16:
            self.bfloat16()  # Once, where autocast would convert every weight at every step.
        with torch.autocast(device.type, torch.bfloat16, enabled=is_half):
            bias = self.bias[:, :, :width, :width]
            mask = torch.where(owners[:, None, :, None] == owners[:, None, None, :], bias, -1e4)
            for number, norms in enumerate(self._fixed[1:]):
                x, mapped = states[-1], partial(self._mapped, adapters, number)
                is_noisy = self.training and number >= adapters.first
                parts = F.embedding(sources, mapped("attend", x)).unflatten(2, (3, self._heads, -1))
                q, k, v = (part.transpose(1, 2) for part in parts.unbind(2))
                y = F.scaled_dot_product_attention(q, k, v, mask).transpose(1, 2)
                y = mapped("mix", y.flatten(2).flatten(0, 1).index_select(0, places))
                x = norms[0](x + F.dropout(y, _DROPOUT, is_noisy))
                y = mapped("narrow", F.gelu(mapped("widen", x)))
                states.append(norms[1](x + F.dropout(y, _DROPOUT, is_noisy)))
        return torch.cat([states[number] for number in self._kept], 1).index_select(0, inner)

    def _mapped(self, adapters: Adapters, layer: int, kind: str, x: Tensor) -> Tensor:
        """The adapters are not merged, which spares the gradient of the whole weight."""
        weight, bias = (self.get_buffer(f"{kind}_{part}")[layer] for part in ("weight", "bias"))
        y = F.linear(x, weight, bias)
        return y + adapters(kind, layer, x) if layer >= adapters.first else y

    def _lay_out(self, sentences: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor, Tensor]:
        """The tokens end to end, (3, tokens): each one's id, position and place in the rows.

        Then the rows, (2, rows, width): each place's token and sentence. Last, the tokens that
        are neither [CLS] nor [SEP].
        """
        lengths = [len(sentence) + 2 for sentence in sentences]
        width = -(-max(lengths) // _ROW) * _ROW
        starts = pack(lengths, width)
        size = (max(starts) // width + 1) * width
        ids, positions, places, inner = (list[int]() for _ in range(4))
        sources, owners = [0] * size, [0] * size
        for number, (at, length) in enumerate(zip(starts, lengths, strict=True)):
            sources[at : at + length] = range(len(ids), len(ids) + length)
            owners[at : at + length] = [number + 1] * length
            inner += range(len(ids) + 1, len(ids) + length - 1)
            ids += self._ends[0], *sentences[number], self._ends[1]
            positions += range(self._first_position, self._first_position + length)
            places += range(at, at + length)
        grid = torch.tensor([sources, owners]).view(2, -1, width)
        return torch.tensor([ids, positions, places]), grid, torch.tensor(inner)
