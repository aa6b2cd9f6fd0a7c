"""Each weights file records what it was trained on, and must be trained again when that changes."""

import json
from pathlib import Path

import pytest
from safetensors import safe_open

from pov_assistant.reading.cast import pairs
from pov_assistant.reading.encoder import tokens
from pov_assistant.reading.encoder.shipped import WEIGHTS, reader_fingerprint
from pov_assistant.records.settings import NEURAL_SELECTORS
from pov_assistant.retelling.person import features
from training.selectors import probe

INPUTS = {
    "reader.safetensors": {"inputs": tokens.inputs_fingerprint},
    "joining.safetensors": {"inputs": pairs.inputs_fingerprint, "reader": reader_fingerprint},
    "ranker.safetensors": {"inputs": features.inputs_fingerprint, "reader": reader_fingerprint},
    "timeline.safetensors": {"reader": reader_fingerprint},
    "viewpoint.safetensors": {"reader": reader_fingerprint},
    **{f"{s}/model.safetensors": {"inputs": probe.inputs_fingerprint} for s in NEURAL_SELECTORS},
}


def recorded(path: Path):
    if path.suffix == ".json":
        return json.loads(path.read_bytes())
    with safe_open(path, "np") as file:
        return file.metadata() or {}


@pytest.mark.parametrize("name", INPUTS)
def test_weights_are_as_new_as_their_inputs(name):
    found = recorded(WEIGHTS.parent / name)
    assert {key: found.get(key) for key in INPUTS[name]} == {
        k: f() for k, f in INPUTS[name].items()
    }


def test_every_weights_file_is_listed():
    files = [*WEIGHTS.parent.rglob("*.safetensors"), *WEIGHTS.parent.glob("*.json")]
    assert {path.relative_to(WEIGHTS.parent).as_posix() for path in files} == set(INPUTS)
