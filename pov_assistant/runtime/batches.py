"""Running a model over many inputs: like lengths together, and within the GPU's memory."""

import logging
from collections.abc import Callable, Sequence
from typing import TypeVar

import torch

from pov_assistant.runtime.device import place, use_device
from pov_assistant.runtime.progress import Progress, silent

T = TypeVar("T")
R = TypeVar("R")

CPU_TOKENS = 1024
GPU_TOKENS = 16384
MOVED_TO_CPU = "The GPU ran out of memory, so the work goes on with the CPU, more slowly"

_log = logging.getLogger(__name__)


def run_batches(
    model: torch.nn.Module,
    items: Sequence[T],
    run: Callable[[list[T], torch.device], Sequence[R]],
    *,
    length: Callable[[T], int] = len,  # type: ignore[assignment]
    tokens: int | None = None,
    by_thread: bool = False,
    half: bool = True,
    step: str = "Reading",
    progress: Progress = silent,
) -> list[R]:
    """Call `run(batch, device)` without gradients, and return one result an item, in order.

    `model` is first placed on the current device. A batch holds at most `tokens` tokens, padding
    included, or one item; with `by_thread`, that much for each of the CPU's threads. Out of GPU
    memory, the batch is halved; if a single item does not fit, the process moves to the CPU, and
    says so in the log and in the step.
    """
    device = place(model, half)
    budget = tokens or (CPU_TOKENS if device.type == "cpu" else GPU_TOKENS)
    # Longest first, so that a lack of memory shows at once.
    order = sorted(range(len(items)), key=lambda i: -length(items[i]))
    results: dict[int, R] = {}
    while (done := len(results)) < len(order):
        progress(step, done, len(order))
        longest = max(length(items[order[done]]), 1)
        threads = torch.get_num_threads() if by_thread and device.type == "cpu" else 1
        batch = order[done : done + max(budget // longest, 1) * threads]
        try:
            with torch.no_grad():
                results.update(zip(batch, run([items[i] for i in batch], device), strict=True))
            continue
        except RuntimeError as error:
            # Apple's backend raises a plain RuntimeError.
            if device.type == "cpu" or "out of memory" not in str(error).lower():
                raise
        # Out here the traceback is gone, and with it the tensors of the failed batch.
        if len(batch) > 1:
            budget = longest * (len(batch) // 2)
            continue
        _log.warning("%s.", MOVED_TO_CPU)
        use_device("cpu")
        device, budget = place(model), tokens or CPU_TOKENS
        step = f"{step} ({MOVED_TO_CPU[0].lower()}{MOVED_TO_CPU[1:]})"
    if order:
        progress(step, len(order), len(order))
    return [results[i] for i in range(len(items))]


def pad(
    rows: Sequence[Sequence[int]], pad_id: int, device: torch.device | None = None
) -> tuple[torch.Tensor, torch.Tensor]:
    """Token ids and their attention mask, both (rows, longest)."""
    longest = max(map(len, rows))
    ids = torch.tensor([[*row, *[pad_id] * (longest - len(row))] for row in rows])
    mask = torch.arange(longest) < torch.tensor([len(row) for row in rows])[:, None]
    return ids.to(device), mask.long().to(device)
