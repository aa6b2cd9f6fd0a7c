import pytest
import torch
from safetensors.torch import save_file

from pov_assistant.runtime import ModelError
from pov_assistant.runtime.weights import load_weights


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "head.safetensors"
    save_file({"weight": torch.ones(2, 3).half(), "bias": torch.zeros(2)}, path)
    return path


def test_weights_load_and_the_fingerprint_follows_the_content(path):
    module = torch.nn.Linear(3, 2)
    first = load_weights(module, path)
    assert module(torch.ones(3)).tolist() == [3, 3]
    assert load_weights(module, path) == first
    save_file(torch.nn.Linear(3, 2).state_dict(), other := path.with_name("other"))
    assert load_weights(module, other) != first


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ModelError, match=r"gone\.safetensors is missing"):
        load_weights(torch.nn.Linear(3, 2), tmp_path / "gone.safetensors")


@pytest.mark.parametrize("kept", [0, 20, -1])
def test_a_cut_off_file_is_named(path, kept):
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(ModelError, match=r"head\.safetensors is damaged or cut off"):
        load_weights(torch.nn.Linear(3, 2), path)


@pytest.mark.parametrize("module", [torch.nn.Linear(4, 2), torch.nn.Linear(3, 2, bias=False)])
def test_a_mismatched_file_is_named(path, module):
    with pytest.raises(ModelError, match=r"head\.safetensors belongs to another model"):
        load_weights(module, path)
