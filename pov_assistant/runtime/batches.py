"""Running a model over many inputs: like lengths together, and within the GPU's memory."""

import os
from collections.abc import Callable, Sequence
from typing import TypeVar

import torch

from pov_assistant.runtime.device import current_device, first_line, place, take_over, takeover
from pov_assistant.runtime.progress import Progress, silent

# PyTorch's oneDNN keeps a small kernel for each shape that it meets, and nearly every batch has a
# new one. Strewn among the large tensors, they waste a gigabyte over a long book.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "0")

T = TypeVar("T")
R = TypeVar("R")

CPU_TOKENS = 1024
GPU_TOKENS = 16384
_GPU_FAULTS = (RuntimeError, TypeError)
"""Apple's backend refuses float64 with the second. A fault of our own comes again on the CPU."""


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
    memory, the batch is halved. If the model or a single item does not fit, or the GPU lacks an
    operation, the CPU takes over, which is said in the log and in the step.
    """
    # Longest first, so that a lack of memory shows at once.
    order = sorted(range(len(items)), key=lambda i: -length(items[i]))
    results: dict[int, R] = {}
    device: torch.device | None = None
    budget = 0
    while (done := len(results)) < len(order):
        if device is None:
            device = _place_or_leave(model, half)
            budget = tokens or (CPU_TOKENS if device.type == "cpu" else GPU_TOKENS)
        progress(_noted(step), done, len(order))
        longest = max(length(items[order[done]]), 1)
        threads = torch.get_num_threads() if by_thread and device.type == "cpu" else 1
        batch = order[done : done + max(budget // longest, 1) * threads]
        try:
            with torch.no_grad():
                results.update(zip(batch, run([items[i] for i in batch], device), strict=True))
            continue
        except _GPU_FAULTS as error:
            if device.type == "cpu":
                raise
            fault = first_line(error)
        # Out here the traceback is gone, and with it the tensors of the failed batch.
        if _is_memory(fault) and len(batch) > 1:
            budget = longest * (len(batch) // 2)
        else:
            _leave_gpu(fault)
            device = None
    if order:
        progress(_noted(step), len(order), len(order))
    return [results[i] for i in range(len(items))]


def _place_or_leave(model: torch.nn.Module, half: bool) -> torch.device:
    try:
        return place(model, half)
    except _GPU_FAULTS as error:
        if current_device().type == "cpu":
            raise
        _leave_gpu(first_line(error))
    return place(model)


def _is_memory(fault: str) -> bool:
    # Only CUDA's own allocator has a class for it; cuBLAS and Apple's backend have words.
    return "out of memory" in fault.lower() or "ALLOC_FAILED" in fault


def _leave_gpu(fault: str) -> None:
    cause = "ran out of memory" if _is_memory(fault) else "cannot run this model"
    take_over(f"The GPU {cause}", fault)


def _noted(step: str) -> str:
    return f"{step}. {takeover()}" if takeover() else step


def pad(
    rows: Sequence[Sequence[int]], pad_id: int, device: torch.device | None = None
) -> tuple[torch.Tensor, torch.Tensor]:
    """Token ids and their attention mask, both (rows, longest)."""
    longest = max(map(len, rows))
    ids = torch.tensor([[*row, *[pad_id] * (longest - len(row))] for row in rows])
    mask = torch.arange(longest) < torch.tensor([len(row) for row in rows])[:, None]
    return ids.to(device), mask.long().to(device)
