"""Attention within each window, over tokens that have no padding between them.

Queries, keys and values, and the result, are each (tokens, heads, width).
"""

import torch
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import scaled_dot_product_attention

_ROW = 544
_KERNELS = [SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]
"""cuDNN's is compiled anew for each shape of batch."""


def attend_in_turn(lengths: list[int], parts: list[Tensor]) -> Tensor:
    """On a CPU, plain products in sixteen bits are several times as fast as the fused kernel."""
    parts = [parts[0] * parts[0].shape[2] ** -0.5, *parts[1:]]
    windows = zip(*(part.transpose(0, 1).split(lengths, 1) for part in parts), strict=True)
    return torch.cat([(q @ k.mT).softmax(2) @ v for q, k, v in windows], 1).transpose(0, 1)


class Packed:
    """All windows at once, for a GPU. Short ones share a row, and a mask keeps them apart."""

    def __init__(self, lengths: list[int], device: torch.device) -> None:
        places: list[int] = []
        owners: list[int] = []
        for number, length in enumerate(lengths):
            if len(owners) % _ROW + length > _ROW:
                owners += [-1] * (-len(owners) % _ROW)
            places += range(len(owners), len(owners) + length)
            owners += [number] * length
        rows = torch.tensor(owners + [-1] * (-len(owners) % _ROW), device=device).view(-1, _ROW)
        self._places, self._shape = torch.tensor(places, device=device), rows.shape
        self._mask = (rows[:, :, None] == rows[:, None])[:, None]

    def __call__(self, parts: list[Tensor]) -> Tensor:
        q, k, v = (
            part.new_zeros(self._shape.numel(), *part.shape[1:])
            .index_copy(0, self._places, part)
            .unflatten(0, self._shape)
            .transpose(1, 2)
            for part in parts
        )
        with sdpa_kernel(_KERNELS):
            attended = scaled_dot_product_attention(q, k, v, self._mask)
        return attended.transpose(1, 2).flatten(0, 1).index_select(0, self._places)
