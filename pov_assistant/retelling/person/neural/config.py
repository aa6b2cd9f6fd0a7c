"""What a selector's folder says about itself."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from pov_assistant.errors import ModelError
from pov_assistant.runtime.downloads import Backbone

SHIPPED = Path(__file__).parents[3] / "weights"
CONFIG_FILE = "selector.json"
WEIGHTS_FILE = "model.safetensors"

Words = Annotated[int, Field(ge=1, le=60)]


@dataclass(frozen=True, slots=True)
class SelectorConfig:
    kind: str
    backbone: str
    revision: str
    left: Words
    """How many words before the slot are read."""
    right: Words
    token_only: bool = False
    """For `lstm`: leave out the two LSTMs over mentions."""
    first_layer: Annotated[int, Field(ge=0)] = 0
    """For `coref-bert`: how many of BERT's layers lie below the modulated ones."""
    tuned: bool = False
    """For `t5`: T5's own weights were trained too, and are in the folder."""
    scale: float = 1.0
    shift: float = 0.0
    """Scores are scaled, and all but the pronoun's shifted, so that they give probabilities."""

    @property
    def source(self) -> Backbone:
        if self.kind != "t5":
            return Backbone(self.backbone, self.revision)
        # The larger T5 models have no tokenizer_config.json.
        files = ("config.json", "tokenizer.json", "model.safetensors")
        return Backbone(self.backbone, self.revision, files)

    def save(self, folder: Path) -> None:
        text = json.dumps(asdict(self), indent=2)
        (folder / CONFIG_FILE).write_text(f"{text}\n", encoding="utf-8")


def read_config(kind: str, folder: Path) -> SelectorConfig:
    """The folder must hold a selector of this kind."""
    path = folder / CONFIG_FILE
    way_out = (
        f"give a folder with the {CONFIG_FILE} and {WEIGHTS_FILE} of a trained {kind} selector"
    )
    try:
        config = TypeAdapter(SelectorConfig).validate_json(path.read_bytes())
    except OSError as error:
        raise ModelError(f"{path} is missing: {way_out}.") from error
    except ValidationError as error:
        raise ModelError(f"{path} does not describe a selector: {way_out}.") from error
    if config.kind != kind:
        raise ModelError(
            f"{folder} holds a checkpoint for {config.kind}, but the selector is {kind}: "
            f"choose the selector {config.kind}, or give a checkpoint for {kind}."
        )
    return config
