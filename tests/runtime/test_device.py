import subprocess
import sys

import pytest
import torch

from pov_assistant.runtime import InputError, ModelError, current_device, use_device


@pytest.fixture(autouse=True)
def automatic_device():
    yield
    use_device("auto")


def test_naming_auto_or_cpu_loads_no_torch():
    code = (
        "import sys; from pov_assistant.runtime import use_device;"
        "use_device('auto'); use_device('cpu'); print('torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize("name", ["cuda", "mps"])
def test_a_missing_device_is_named_and_changes_nothing(name, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: False)
    with pytest.raises(ModelError, match=f"device {name} is not there"):
        use_device(name)
    assert current_device().type == "cpu"


def test_an_unknown_device_lists_the_choices():
    with pytest.raises(InputError, match=r"'tpu'.*auto, cpu, cuda, mps"):
        use_device("tpu")


def test_auto_prefers_a_gpu_and_cpu_overrides_it(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    assert current_device().type == "cuda"
    use_device(" CPU")
    assert current_device().type == "cpu"
