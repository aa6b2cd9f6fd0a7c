"""Low-rank changes to the backbone (Hu et al. 2022), which cost nothing once they are merged."""

from typing import Any

import torch
from torch import Tensor, nn

from ner_lab.model.tokens import SHAPES
from pov_assistant.runtime.int8 import Layer

_SCALE = 2.0


def linear_maps(layer: Layer) -> dict[str, tuple[nn.Linear, ...]]:
    """A layer's linear maps, those with one input together."""
    return {
        "attend": (layer.query, layer.key, layer.value),
        "mix": (layer.mix,),
        "widen": (layer.widen,),
        "narrow": (layer.narrow,),
    }


class ShapedWords(nn.Module):
    """Word embeddings for ids that also say a word's shape: id + vocabulary * (1 + shape)."""

    def __init__(self, words: nn.Embedding, shapes: nn.Parameter) -> None:
        super().__init__()
        self.words, self.shapes = words, shapes

    def forward(self, ids: Tensor) -> Tensor:
        size = self.words.num_embeddings
        shapes = self.shapes.index_select(0, ids.flatten() // size)
        return self.words(ids % size) + shapes.unflatten(0, ids.shape)


class Adapters(nn.Module):
    """For each kind of linear map, a change `up @ down` in each layer; and the words' shapes."""

    def __init__(self, encoder: Any, rank: int, first: int = 0) -> None:
        """The layers below `first` are left as they are, and then so are the words."""
        super().__init__()
        self.first, layers = first, encoder.encoder.layer[first:]
        self.down, self.up = nn.ParameterDict(), nn.ParameterDict()
        for kind, maps in linear_maps(Layer.of(layers[0])).items():
            inputs, outputs = maps[0].in_features, sum(each.out_features for each in maps)
            self.down[kind] = torch.empty(len(layers), rank, inputs).uniform_(-1, 1) / inputs**0.5
            self.up[kind] = torch.zeros(len(layers), outputs, rank)
        shapes = torch.zeros(1 + SHAPES, encoder.config.hidden_size)
        self.shapes = nn.Parameter(shapes, requires_grad=not first)

    def forward(self, kind: str, layer: int, x: Tensor) -> Tensor:
        """What they add to the output of one layer's maps of one kind."""
        down, up = self.down[kind][layer - self.first], self.up[kind][layer - self.first]
        return _SCALE * (x @ down.T) @ up.T

    @torch.no_grad()
    def merge_into(self, encoder: Any) -> None:
        for number, layer in enumerate(encoder.encoder.layer[self.first :]):
            for kind, maps in linear_maps(Layer.of(layer)).items():
                change = _SCALE * self.up[kind][number] @ self.down[kind][number]
                for each, part in zip(maps, change.chunk(len(maps)), strict=True):
                    each.weight += part.to(each.weight)
        words = encoder.get_input_embeddings()
        shapes = nn.Parameter(self.shapes.to(words.weight, copy=True), requires_grad=False)
        encoder.set_input_embeddings(ShapedWords(words, shapes))
