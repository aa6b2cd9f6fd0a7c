"""Reads and writes the settings in a checkpoint's folder."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from pov_assistant.runtime import ModelError

SHIPPED = Path(__file__).parent / "weights"
CONFIG_FILE = "config.json"
WEIGHTS_FILE = "model.safetensors"


@dataclass(frozen=True, slots=True, kw_only=True)
class RecognizerConfig:
    backbone: str
    revision: str
    layers: tuple[int, ...]
    """The backbone's layers that are read. With none, all its weights are trained."""
    width: int
    """Of the trained layers."""
    rank: int = 0
    """Of the backbone's adapters. With 0 it has none."""
    unadapted: int = 0
    """How many of the backbone's lowest layers have no adapters."""
    version: Literal[1, 2] = 1
    """From 2 on, more is learned from each example: a label's margins, a last layer, its words."""
    threshold: float = 0.3
    """The least score of an entity, unless the caller gives another."""

    @property
    def is_projected(self) -> bool:
        """Whether adapters do all the work, with one linear map over the two layers read."""
        return self.rank > 0 and len(self.layers) == 2

    def save(self, folder: Path) -> None:
        text = json.dumps(asdict(self), indent=2)
        (folder / CONFIG_FILE).write_text(f"{text}\n", encoding="utf-8")


@cache
def _adapter() -> TypeAdapter[RecognizerConfig]:
    return TypeAdapter(RecognizerConfig)


def read_config(folder: Path) -> RecognizerConfig:
    path = folder / CONFIG_FILE
    way_out = f"give a folder with the {CONFIG_FILE} and {WEIGHTS_FILE} of a trained recognizer"
    try:
        return _adapter().validate_json(path.read_bytes())
    except OSError as error:
        raise ModelError(f"{path} is missing: {way_out}.") from error
    except ValidationError as error:
        raise ModelError(f"{path} does not describe a recognizer: {way_out}.") from error
