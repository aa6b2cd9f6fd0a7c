"""The one pass of frozen distilroberta that serves both the cast and the ranker.

Only what the two ask for is kept: the states at some tokens, and the attention between some spans.
"""

import hashlib
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from threading import Lock
from typing import Any

import numpy as np
import torch

from pov_assistant.reading.encoder.windows import EncoderWindow, cut_windows, flatten
from pov_assistant.runtime import Progress, current_device, silent
from pov_assistant.runtime.backbones import Backbone, load_tokenizer
from pov_assistant.runtime.batches import run_batches
from pov_assistant.runtime.stack import Stack, load_stack

BACKBONE = Backbone("distilbert/distilroberta-base", "fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b")
FINGERPRINT = f"{BACKBONE.name}@{BACKBONE.revision[:12]}"
WIDTH = 768
HEADS = 6 * 12
"""States are the fifth layer's. Of the sixth, only the attention is computed."""

_LAYER = 5
_MOST_TOKENS = 512
_WINDOWS_AT_ONCE = 48
_CACHE_BYTES = 400_000_000
_STEP = "Following who is who"


@dataclass(frozen=True, slots=True)
class EncodedWindow:
    """What one window gives."""

    offsets: np.ndarray
    """(points,): the places, among the offsets asked for, of those in this window."""
    states: np.ndarray
    """(points, WIDTH), float16."""
    spans: np.ndarray
    """(spans,): the places of the spans that it reads, its context included."""
    attention: np.ndarray
    """(spans, spans, HEADS), from row to column, on a logarithmic scale of 0 to 255."""


@dataclass(frozen=True, slots=True)
class _Request:
    """A window's text, with offsets into it."""

    text: str
    offsets: tuple[int, ...]
    spans: tuple[tuple[int, int], ...]
    """The first and the last character of each."""


_Result = tuple[np.ndarray, np.ndarray]


class _Cache:
    """The most recently used results, up to a size."""

    def __init__(self) -> None:
        self._results: OrderedDict[bytes, _Result] = OrderedDict()
        self._lock = Lock()
        self.size = 0

    def get(self, key: bytes) -> _Result | None:
        with self._lock:
            if key in self._results:
                self._results.move_to_end(key)
            return self._results.get(key)

    def put(self, key: bytes, result: _Result) -> None:
        with self._lock:
            if self._results.setdefault(key, result) is result:
                self.size += sum(array.nbytes for array in result)
            while self.size > _CACHE_BYTES:
                self.size -= sum(array.nbytes for array in self._results.popitem(last=False)[1])


_cache = _Cache()


def encode_windows(
    text: str,
    offsets: Sequence[int],
    spans: Sequence[tuple[int, int]],
    progress: Progress = silent,
) -> Iterator[EncodedWindow]:
    """Each window that holds one of the offsets, in reading order."""
    if not len(offsets):
        return
    tokenizer = load_tokenizer(BACKBONE, progress=progress)
    flat, moved = flatten(text)

    def fits(window: str) -> bool:
        return len(tokenizer(window, verbose=False)["input_ids"]) <= _MOST_TOKENS

    bounds = moved[np.array([(start, end - 1) for start, end in spans], dtype=np.int64)]
    windows = list(cut_windows(flat, fits))
    asked = _requests(flat, windows, moved[np.array(offsets)], bounds.reshape(-1, 2))
    waiting = iter(asked)
    for done in range(0, len(asked), _WINDOWS_AT_ONCE):
        group = list(islice(waiting, _WINDOWS_AT_ONCE))

        def report(step: str, count: int, _: int, done: int = done) -> None:
            progress(step, done + count, len(asked))

        report(_STEP, 0, 0)
        results = _encode([request for request, _, _ in group], report, progress)
        for (_, points, read), (states, attention) in zip(group, results, strict=True):
            yield EncodedWindow(points, states, read, attention)
    progress(_STEP, len(asked), len(asked))


def _requests(
    flat: str, windows: Sequence[EncoderWindow], offsets: np.ndarray, bounds: np.ndarray
) -> list[tuple[_Request, np.ndarray, np.ndarray]]:
    """Each request, with the places of its offsets and of its spans."""
    by_offset, by_start = (
        np.argsort(offsets, kind="stable"),
        np.argsort(bounds[:, 0], kind="stable"),
    )
    sorted_offsets, sorted_starts = offsets[by_offset], bounds[by_start, 0]
    requests = []
    for window in windows:
        points = by_offset[slice(*np.searchsorted(sorted_offsets, [window.start, window.end]))]
        read = by_start[slice(*np.searchsorted(sorted_starts, [window.context, window.end]))]
        read = read[bounds[read, 1] < window.end]
        if len(points):
            request = _Request(
                flat[window.context : window.end],
                tuple((offsets[points] - window.context).tolist()),
                tuple(map(tuple, (bounds[read] - window.context).tolist())),
            )
            requests.append((request, points, read))
    return requests


def _encode(requests: Sequence[_Request], report: Progress, loading: Progress) -> list[_Result]:
    device = current_device().type
    keys = [hashlib.sha256(repr((device, request)).encode()).digest() for request in requests]
    results = {key: result for key in keys if (result := _cache.get(key))}
    missing = {key: r for key, r in zip(keys, requests, strict=True) if key not in results}
    if missing:
        stack = load_stack(BACKBONE, (_LAYER,), attention=True, progress=loading)
        items = [
            (r, stack.tokenizer(r.text, return_offsets_mapping=True)) for r in missing.values()
        ]
        found = run_batches(
            stack.encoder,
            items,
            lambda batch, device: _run(stack, batch, device),
            length=lambda item: len(item[1]["input_ids"]),
            by_thread=True,
            step=_STEP,
            progress=report,
        )
        for key, result in zip(missing, found, strict=True):
            results[key] = result
            _cache.put(key, result)
    return [results[key] for key in keys]


def _run(stack: Stack, batch: list[tuple[_Request, Any]], device: torch.device) -> list[_Result]:
    covers = [_covers(request, tokens) for request, tokens in batch]
    passes = stack.read([tokens["input_ids"] for _, tokens in batch], device, covers)
    results = []
    for (request, tokens), read in zip(batch, passes, strict=True):
        assert read.attention is not None
        states = read.states[_tokens_at(request.offsets, tokens)].half()
        attention = (torch.log1p(read.attention * 200) * 48).round().to(torch.uint8)
        results.append(
            (states.cpu().numpy(), attention.permute(1, 2, 0).contiguous().cpu().numpy())
        )
    return results


def _tokens_at(offsets: Sequence[int], tokens: Any) -> torch.Tensor:
    ends = np.array([end for _, end in tokens["offset_mapping"][1:-1]])
    found = np.searchsorted(ends, np.array(offsets, dtype=np.int64), side="right")
    return torch.from_numpy(np.minimum(found, len(ends) - 1) + 1)


def _covers(request: _Request, tokens: Any) -> torch.Tensor:
    """(spans, tokens): 1 where the span holds the token."""
    first = _tokens_at([span[0] for span in request.spans], tokens)[:, None]
    last = _tokens_at([span[1] for span in request.spans], tokens)[:, None]
    places = torch.arange(len(tokens["input_ids"]))
    return ((first <= places) & (places <= last)).float()
