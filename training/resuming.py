"""Where a training run has got to, kept so that the same command can go on from there."""

from pathlib import Path
from typing import Any

import torch

from pov_assistant.errors import InputError

_FILE = "progress.pt"


def read_progress(run: Path, stamp: str) -> dict[str, Any] | None:
    """`stamp` stands for the settings and the data, which must be those of the saved run."""
    if not (run / _FILE).exists():
        return None
    state = torch.load(run / _FILE, map_location="cpu")
    if state["stamp"] != stamp:
        raise InputError(f"{run} holds a run with other settings: give another --progress folder.")
    return state


def save_progress(run: Path, stamp: str, **state: Any) -> None:
    run.mkdir(parents=True, exist_ok=True)
    part = (run / _FILE).with_suffix(".part")
    torch.save({**state, "stamp": stamp}, part)
    part.replace(run / _FILE)
