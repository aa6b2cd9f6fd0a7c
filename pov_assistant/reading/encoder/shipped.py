"""Which backbone and which trained weights the reader is made of."""

from functools import cache
from pathlib import Path

from pov_assistant.runtime.downloads import Backbone

BACKBONE = Backbone("distilbert/distilroberta-base", "fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b")
WEIGHTS = Path(__file__).parents[2] / "weights" / "reader.safetensors"
TIMELINE = WEIGHTS.with_name("timeline.safetensors")


@cache
def reader_fingerprint() -> str:
    from pov_assistant.runtime.weights import fingerprint

    return f"reader@{fingerprint(WEIGHTS)}"
