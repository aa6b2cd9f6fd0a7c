"""The trained part of the encoder. Rows lie end to end, (tokens, width), so none is padded."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

_HEADS = 4


def row_mask(lengths: Sequence[int], device: torch.device) -> Tensor:
    """(rows, longest): true where a row has a token."""
    sizes = torch.tensor(lengths, device=device)
    return torch.arange(max(lengths), device=device) < sizes[:, None]


def to_rows(flat: Tensor, mask: Tensor, fill: float = 0.0) -> Tensor:
    """(tokens, ...) to (rows, longest, ...)."""
    rows = flat.new_full((*mask.shape, *flat.shape[1:]), fill)
    rows[mask] = flat
    return rows


class SmallTop(nn.Module):
    """Two convolutions, which learn boundaries from little data, and one layer of attention."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(inputs, width)
        self.convolutions = nn.ModuleList(nn.Linear(3 * width, width) for _ in range(2))
        self.attend = nn.Linear(width, 3 * width)
        self.attended = nn.Linear(width, width)
        self.feed = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.Linear(width, width))
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in range(5))
        self.dropout = nn.Dropout(0.15)

    def embed(self, states: Tensor, standard: Tensor) -> Tensor:
        return self.project(standard * self.dropout(standard.new_ones(standard.shape[1])))

    def forward(self, x: Tensor, lengths: Sequence[int]) -> Tensor:
        mask = row_mask(lengths, x.device)
        has_left = (mask.cumsum(1)[mask] > 1)[:, None]
        has_right = has_left.roll(-1, 0)
        x = self.dropout(x)
        for convolve, norm in zip(self.convolutions, self.norms, strict=False):
            y = norm(x)
            y = torch.cat([y.roll(1, 0) * has_left, y, y.roll(-1, 0) * has_right], 1)
            x = x + self.dropout(F.gelu(convolve(y)))
        rows = to_rows(self.attend(self.norms[2](x)), mask).unflatten(2, (3, _HEADS, -1))
        q, k, v = rows.permute(2, 0, 3, 1, 4)  # each (rows, heads, longest, width / heads)
        y = F.scaled_dot_product_attention(q, k, v, mask[:, None, None, :])
        x = x + self.attended(y.transpose(1, 2).flatten(2)[mask])
        return self.norms[4](x + self.feed(self.norms[3](x)))


class BackboneTop(nn.Module):
    """The paper's encoder: every layer of the backbone, trained, over its word embeddings."""

    def __init__(self, encoder: Any, tokenizer: Any) -> None:
        super().__init__()
        self.encoder = encoder.requires_grad_(True)
        words = encoder.get_input_embeddings().requires_grad_(False)
        marks = words.weight[[tokenizer.cls_token_id, tokenizer.sep_token_id]]
        self.marks = nn.Parameter(marks.clone())

    def embed(self, states: Tensor, standard: Tensor) -> Tensor:
        return states

    def forward(self, x: Tensor, lengths: Sequence[int]) -> Tensor:
        rows = [torch.cat([self.marks[:1], row, self.marks[1:]]) for row in x.split(list(lengths))]
        mask = row_mask([len(row) for row in rows], x.device)
        output = self.encoder(
            inputs_embeds=to_rows(torch.cat(rows), mask), attention_mask=mask.long()
        )
        return output.last_hidden_state[:, 1:-1][row_mask(lengths, x.device)]
