"""A frozen encoder's pass: in eight bits on the CPU, and through transformers on a GPU."""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import Any

import torch
from torch import Tensor

from pov_assistant.runtime.backbones import Backbone, load_encoder, load_tokenizer
from pov_assistant.runtime.batches import pad
from pov_assistant.runtime.int8 import MODEL_TYPES, Layer, build_graph
from pov_assistant.runtime.progress import Progress, silent
from pov_assistant.runtime.sessions import SAMPLE, session_of

_opening = threading.Lock()


@dataclass(frozen=True, slots=True)
class RowOutput:
    """What one row gives."""

    states: Tensor
    """(tokens, kept layers * width)."""
    attention: Tensor | None = None
    """(layers * heads, spans, spans): the mean attention of a span's tokens to another's."""


class Stack:
    """`kept` are the layers whose states are wanted, counted from 1.

    With `attention`, the attention of every layer up to the one after them is wanted too.
    That is for BERT and RoBERTa only.
    """

    def __init__(self, encoder: Any, tokenizer: Any, kept: tuple[int, ...], attention: bool):
        self.encoder, self.tokenizer = encoder, tokenizer
        self._kept, self._attention = kept, attention
        self._session: Any = None

    def read(
        self, rows: Sequence[Sequence[int]], device: torch.device, covers: Sequence[Tensor] = ()
    ) -> list[RowOutput]:
        """For `run_batches` to call. A cover is (spans, tokens), 1 where a span holds a token."""
        config = self.encoder.config
        is_known = config.model_type in MODEL_TYPES and config.hidden_act == "gelu"
        if device.type != "cpu" or not is_known or not max(self._kept):
            return self.read_exactly(rows, device, covers)
        with _opening:
            if self._session is None:
                sample = self.tokenizer(SAMPLE)["input_ids"]
                graph = build_graph(self.encoder, self._kept, self._attention, sample)
                self._session = session_of(graph)
        feeds = [self._feed(row) for row in rows]
        for feed, cover in zip(feeds, covers, strict=False):
            feed["cover"] = cover.numpy()
        # A row to a thread: unlike threads that share a row, they never wait for each other.
        with ThreadPoolExecutor(torch.get_num_threads()) as pool:
            results = list(pool.map(lambda feed: self._session.run(None, feed), feeds))
        outputs, kept = [], len(self._kept)
        for i, result in enumerate(results):
            tensors = [torch.from_numpy(array) for array in result]
            attention = torch.cat(tensors[kept:]) / covers[i].sum(1)[:, None] if covers else None
            outputs.append(RowOutput(torch.cat(tensors[:kept], 1), attention))
        return outputs

    def read_exactly(
        self, rows: Sequence[Sequence[int]], device: torch.device, covers: Sequence[Tensor] = ()
    ) -> list[RowOutput]:
        """The same, in the encoder's own precision."""
        ids, mask = pad(rows, self.tokenizer.pad_token_id, device)
        output = self.encoder(input_ids=ids, attention_mask=mask, output_hidden_states=True)
        # An encoder of no layers reports no hidden states.
        layers, outputs = output.hidden_states or (output.last_hidden_state,), []
        for i, row in enumerate(rows):
            states = [layer[i, : len(row)] for layer in layers]
            attention = self._between(covers[i].to(device), states) if covers else None
            outputs.append(
                RowOutput(torch.cat([states[number] for number in self._kept], 1), attention)
            )
        return outputs

    def _feed(self, row: Sequence[int]) -> dict[str, Any]:
        x = self.encoder.embeddings(input_ids=torch.tensor([row]))
        feed = {"x": x[0].numpy()}
        if self.encoder.config.model_type == "mpnet":
            feed["bias"] = self.encoder.encoder.compute_position_bias(x)[0].numpy()
        return feed

    def _between(self, cover: Tensor, states: Sequence[Tensor]) -> Tensor:
        heads, found = self.encoder.config.num_attention_heads, []
        for layer, x in zip(map(Layer.of, self.encoder.encoder.layer), states, strict=False):
            queries, keys = (
                linear(x).float().unflatten(1, (heads, -1)).transpose(0, 1)
                for linear in (layer.query, layer.key)
            )
            weights = (queries @ keys.mT / queries.shape[-1] ** 0.5).softmax(-1)
            found.append(cover / cover.sum(1, keepdim=True) @ weights @ cover.T)
        return torch.cat(found)


def load_stack(
    backbone: Backbone,
    kept: tuple[int, ...],
    *,
    attention: bool = False,
    progress: Progress = silent,
) -> Stack:
    """The one that this process shares. Later layers are not loaded."""
    tokenizer = load_tokenizer(backbone, progress=progress)
    encoder = load_encoder(backbone, layers=max(kept) + attention, progress=progress)
    return _shared_stack(encoder, tokenizer, kept, attention)


_shared_stack = cache(Stack)
