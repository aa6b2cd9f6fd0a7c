"""Trained heads and adapters, stored as safetensors."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file

from pov_assistant.errors import ModelError

_WAY_OUT = "install pov-assistant again, or give a complete model"


def read_weights(path: Path) -> dict[str, torch.Tensor]:
    if not path.is_file():
        raise ModelError(f"The weights file {path} is missing: {_WAY_OUT}.")
    try:
        return load_file(path)
    except (SafetensorError, OSError) as error:
        raise ModelError(f"The weights file {path} is damaged or cut off: {_WAY_OUT}.") from error


def load_weights(
    module: torch.nn.Module, path: Path, expected: Mapping[str, torch.Tensor] | None = None
) -> str:
    """Fill a module from a file, and return the file's fingerprint.

    The file must hold exactly the `expected` tensors: by default, the module's whole state.
    """
    found = read_weights(path)
    expected = module.state_dict() if expected is None else expected
    for key in sorted({*found, *expected}):
        if key not in found or key not in expected or found[key].shape != expected[key].shape:
            raise ModelError(
                f"The weights file {path} belongs to another model, as {key} does not match: "
                f"{_WAY_OUT}."
            )
    module.load_state_dict(found, strict=False)
    return fingerprint(path)


def fingerprint(path: Path) -> str:
    """Twelve hex digits that change with the file's content."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:12]
