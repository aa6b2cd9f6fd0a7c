"""The layers of a BERT, RoBERTa or MPNet encoder in eight bits, as an ONNX Runtime graph.

The graph is written out here from the loaded weights, so there is nothing to export or download.
It takes one row at a time and no padding, so a row's states never depend on its neighbours.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

MODEL_TYPES = ("bert", "roberta", "mpnet")

_LARGEST_WEIGHT = 63
"""Seven bits: without VNNI, a processor adds two products in 16 bits, which eight overflow."""
_SMOOTHING = 0.35


@dataclass(frozen=True)
class Layer:
    """The parts that the three models share under different names."""

    query: nn.Linear
    key: nn.Linear
    value: nn.Linear
    mix: nn.Linear
    mixed_norm: nn.LayerNorm
    widen: nn.Linear
    narrow: nn.Linear
    norm: nn.LayerNorm

    @classmethod
    def of(cls, layer: Any) -> "Layer":
        outer, feed = layer.attention, (layer.intermediate.dense, layer.output.dense)
        if hasattr(outer, "attn"):
            parts = (outer.attn.q, outer.attn.k, outer.attn.v, outer.attn.o, outer.LayerNorm)
        else:
            inner, after = outer.self, outer.output
            parts = (inner.query, inner.key, inner.value, after.dense, after.LayerNorm)
        return cls(*parts, *feed, layer.output.LayerNorm)


def build_graph(encoder: Any, kept: Sequence[int], attention: bool, sample: Sequence[int]) -> bytes:
    """The encoder's layers as a graph.

    It takes `x`, the embeddings; for MPNet, `bias`, (heads, tokens, tokens); and with `attention`,
    `cover`, (spans, tokens). It gives the `kept` layers' states, and then, for each layer up to the
    one after them, the summed attention from span to span.
    """
    layers = [Layer.of(layer) for layer in encoder.encoder.layer]
    graph = _Graph(encoder.config, _input_sizes(encoder, layers, sample))
    inputs = ["x", *["bias"] * graph.has_bias, *["cover"] * attention]
    states, between = ["x"], []
    for number, layer in enumerate(layers[: max(kept) + attention]):
        is_extra = number == max(kept)
        weights, values = graph.attend(layer, states[-1], values=not is_extra)
        if attention:
            rows = graph.op("MatMul", "cover", weights)
            between.append(graph.op("MatMul", rows, graph.op("Transpose", "cover", perm=[1, 0])))
        if not is_extra:
            states.append(graph.finish(layer, states[-1], graph.op("MatMul", weights, *values)))
    return graph.model(inputs, [*(states[number] for number in kept), *between])


def _input_sizes(
    encoder: Any, layers: Sequence[Layer], sample: Sequence[int]
) -> dict[nn.Module, Tensor]:
    """How large each dimension of each linear map's input gets on a sample."""
    sizes: dict[nn.Module, Tensor] = {}
    hooks = [
        linear.register_forward_pre_hook(lambda m, x: sizes.update({m: x[0][0].abs().amax(0)}))
        for layer in layers
        for linear in (layer.query, layer.mix, layer.widen, layer.narrow)
    ]
    try:
        encoder(input_ids=torch.tensor([sample]))
    finally:
        for hook in hooks:
            hook.remove()
    return sizes


class _Graph:
    def __init__(self, config: Any, sizes: Mapping[nn.Module, Tensor]) -> None:
        self.has_bias = config.model_type == "mpnet"
        self._heads, self._sizes = config.num_attention_heads, sizes
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def op(self, kind: str, *inputs: str | Tensor | list[int], **attributes: Any) -> str:
        names = [item if isinstance(item, str) else self._constant(item) for item in inputs]
        output = f"{kind}{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def attend(self, layer: Layer, x: str, *, values: bool) -> tuple[str, list[str]]:
        """The attention weights, (heads, tokens, tokens), and the values if they are wanted."""
        linears = [layer.query, layer.key, layer.value][: 2 + values]
        orders = [[1, 0, 2], [1, 2, 0], [1, 0, 2]]
        query, key, *value = (
            self.op("Transpose", self.op("Reshape", y, [0, self._heads, -1]), perm=order)
            for y, order in zip(self._linear(x, *linears), orders, strict=False)
        )
        scale = torch.tensor((layer.query.out_features / self._heads) ** -0.5)
        scores = self.op("MatMul", self.op("Mul", query, scale), key)
        scores = self.op("Add", scores, "bias") if self.has_bias else scores
        return self.op("Softmax", scores), value

    def finish(self, layer: Layer, x: str, attended: str) -> str:
        joined = self.op("Reshape", self.op("Transpose", attended, perm=[1, 0, 2]), [0, -1])
        x = self._norm(layer.mixed_norm, x, *self._linear(joined, layer.mix))
        wide = self.op("Gelu", *self._linear(x, layer.widen))
        return self._norm(layer.norm, x, *self._linear(wide, layer.narrow))

    def model(self, inputs: Sequence[str], outputs: Sequence[str]) -> bytes:
        ends = (
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in names]
            for names in (inputs, outputs)
        )
        first, last = ends
        graph = helper.make_graph(self._nodes, "layers", first, last, self._constants)
        versions = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9).SerializeToString()

    def _linear(self, x: str, *linears: nn.Linear) -> list[str]:
        """Linear maps of one input.

        A few dimensions and a few tokens are far larger than the rest, and would leave those
        almost no bits. So part of each dimension's size moves into the weights (Xiao et al. 2023),
        and each token is scaled by itself.
        """
        sizes = self._sizes[linears[0]]
        # In coarse steps, so that the sample's rounding errors change nothing.
        shift = 2 ** ((sizes.clamp(min=sizes.median()).log2() * _SMOOTHING * 4).round() / 4)
        x = self.op("Mul", x, 1 / shift)
        largest = self.op("ReduceMax", self.op("Abs", x), [1])
        largest = self.op("Max", largest, torch.tensor(1e-9))
        x = self.op("Mul", x, self.op("Reciprocal", largest))
        outputs = []
        for linear in linears:
            weight = linear.weight * shift
            step = weight.abs().amax(1).clamp(min=1e-9) / _LARGEST_WEIGHT
            rounded = weight.div_(step[:, None]).round_().to(torch.int8).T
            y = self.op("DynamicQuantizeMatMul", x, rounded, step, domain="com.microsoft")
            outputs.append(self.op("Add", self.op("Mul", y, largest), linear.bias))
        return outputs

    def _norm(self, norm: nn.LayerNorm, x: str, added: str) -> str:
        summed = self.op("Add", x, added)
        return self.op("LayerNormalization", summed, norm.weight, norm.bias, epsilon=norm.eps)

    def _constant(self, value: Tensor | list[int]) -> str:
        array = np.array(value, np.int64) if isinstance(value, list) else value.contiguous().numpy()
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name
