"""Where the models of this process run."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pov_assistant.errors import InputError, ModelError

if TYPE_CHECKING:
    import torch

DEVICES = ("auto", "cpu", "cuda", "mps")
_GPUS = {"cuda": "NVIDIA GPU", "mps": "Apple GPU"}

_chosen = "auto"


def use_device(name: str) -> None:
    """Run every model on this device from its next batch on. "auto" prefers a GPU."""
    global _chosen
    wanted = str(name).strip().lower()
    if wanted not in DEVICES:
        raise InputError(f"Unknown device {name!r}: choose from {', '.join(DEVICES)}.")
    if wanted in _GPUS and not _is_there(wanted):
        raise ModelError(
            f"The device {wanted} is not there, as PyTorch finds no {_GPUS[wanted]}: "
            "choose auto or cpu."
        )
    _chosen = wanted


def current_device() -> torch.device:
    import torch

    if _chosen != "auto":
        return torch.device(_chosen)
    return torch.device(next((gpu for gpu in _GPUS if _is_there(gpu)), "cpu"))


def place(model: torch.nn.Module, half: bool = True) -> torch.device:
    """Move a model to the current device and return that. `half` is for a GPU alone."""
    import torch

    device = current_device()
    model.to(device=device, dtype=torch.float16 if half and device.type != "cpu" else torch.float32)
    return device


def _is_there(gpu: str) -> bool:
    import torch

    return torch.cuda.is_available() if gpu == "cuda" else torch.backends.mps.is_available()
