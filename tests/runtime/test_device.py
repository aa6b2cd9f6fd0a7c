import subprocess
import sys
from functools import cache

import pytest
import torch

from pov_assistant.runtime import InputError, ModelError, current_device, device, use_device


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
    monkeypatch.setattr(device, "_fault_of", cache(lambda gpu: None))
    assert current_device().type == "cuda"
    use_device(" CPU")
    assert current_device().type == "cpu"


@pytest.mark.skipif(torch.cuda.is_available(), reason="this GPU may well work")
def test_a_gpu_that_is_listed_but_cannot_work_is_passed_over_aloud(monkeypatch, caplog):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    with pytest.raises(ModelError, match="cannot run on it"):
        use_device("cuda")
    assert [current_device().type for _ in range(2)] == ["cpu", "cpu"]
    assert caplog.text.count("goes on with the CPU") == 1


@pytest.mark.parametrize(("chosen", "in_force"), [("cpu", "cpu"), (None, "auto")])
def test_a_preference_gives_way_to_a_choice(monkeypatch, chosen, in_force):
    monkeypatch.setattr(device, "_chosen", chosen)
    device.prefer_device("auto")
    assert device.chosen_device() == in_force
