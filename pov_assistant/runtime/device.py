"""Where the models of this process run."""

from __future__ import annotations

import logging
from functools import cache
from typing import TYPE_CHECKING

from pov_assistant.errors import InputError, ModelError

if TYPE_CHECKING:
    import torch

DEVICES = ("auto", "cpu", "cuda", "mps")
_GPUS = {"cuda": "NVIDIA GPU", "mps": "Apple GPU"}

_log = logging.getLogger(__name__)
_chosen: str | None = None
_takeover: str | None = None


def use_device(name: str) -> None:
    """Run every model on this device from its next batch on. "auto" prefers a GPU."""
    global _chosen, _takeover
    wanted = str(name).strip().lower()
    if wanted not in DEVICES:
        raise InputError(f"Unknown device {name!r}: choose from {', '.join(DEVICES)}.")
    _fault_of.cache_clear()
    if wanted in _GPUS and not _is_there(wanted):
        raise ModelError(
            f"The device {wanted} is not there, as PyTorch finds no {_GPUS[wanted]}: "
            "choose auto or cpu."
        )
    if wanted in _GPUS and (fault := _fault_of(wanted)):
        raise ModelError(
            f"PyTorch finds the {_GPUS[wanted]} but cannot run on it ({fault}): choose cpu, "
            "close other programs that use it, or install a build of PyTorch that supports it."
        )
    _chosen, _takeover = wanted, None


def prefer_device(name: str) -> None:
    """`use_device`, unless a device has been chosen already, as by `--device`."""
    if _chosen is None:
        use_device(name)


def chosen_device() -> str | None:
    """The name last given to `use_device`."""
    return _chosen


def current_device() -> torch.device:
    import torch

    if _takeover:
        return torch.device("cpu")
    if _chosen not in (None, "auto"):
        return torch.device(_chosen)
    gpu = next(filter(_is_there, _GPUS), None)
    if gpu and (fault := _fault_of(gpu)):
        take_over(f"PyTorch cannot run on this {_GPUS[gpu]}", fault)
        gpu = None
    return torch.device(gpu or "cpu")


def take_over(cause: str, detail: str) -> None:
    """Give the work to the CPU until a device is next chosen, and say so in the log."""
    global _takeover
    _takeover = f"{cause}, so the work goes on with the CPU, more slowly"
    _log.warning("%s (%s).", _takeover, detail)


def takeover() -> str | None:
    """Why the CPU is doing a GPU's work, if it is."""
    return _takeover


def place(model: torch.nn.Module, half: bool = True) -> torch.device:
    """Move a model to the current device and return that. `half` is for a GPU alone."""
    import torch

    device = current_device()
    model.to(device=device, dtype=torch.float16 if half and device.type != "cpu" else torch.float32)
    return device


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__


def _is_there(gpu: str) -> bool:
    import torch

    return torch.cuda.is_available() if gpu == "cuda" else torch.backends.mps.is_available()


@cache
def _fault_of(gpu: str) -> str | None:
    """PyTorch also lists a card that is full, or that its build has no kernels for."""
    import torch

    try:
        square = torch.ones(8, 8, dtype=torch.float16, device=gpu)
        (square @ square).sum().item()
    except (RuntimeError, AssertionError) as error:  # The second is from a build without CUDA.
        return first_line(error)
    return None
