import os
import subprocess
import sys
from functools import cache

import pytest
import torch

from pov_assistant.runtime import current_device, device, use_device
from pov_assistant.runtime.batches import pad, run_batches

WORDS = ["a", "bbbb", "cc", "dddd", "e", "ff"]


@pytest.fixture(autouse=True)
def cpu():
    use_device("cpu")
    yield
    use_device("auto")


@pytest.fixture
def pretend_gpu(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(device, "_fault_of", cache(lambda gpu: None))
    use_device("cuda")


def capitalise(seen, fits=99, message="CUDA out of memory."):
    def run(batch, device):
        if device.type != "cpu" and len(batch) > fits:
            raise RuntimeError(message)
        seen.append((device.type, batch))
        return [word.upper() for word in batch]

    return run


def test_like_lengths_share_a_batch_and_results_keep_their_order():
    seen, steps = [], []
    found = run_batches(
        torch.nn.Identity(), WORDS, capitalise(seen), tokens=8, progress=lambda *a: steps.append(a)
    )
    assert found == [word.upper() for word in WORDS]
    assert [batch for _, batch in seen] == [["bbbb", "dddd"], ["cc", "ff", "a", "e"]]
    assert steps == [("Reading", 0, 6), ("Reading", 2, 6), ("Reading", 6, 6)]


def test_no_items_and_an_item_past_the_budget():
    assert run_batches(torch.nn.Identity(), [], capitalise([])) == []
    assert run_batches(torch.nn.Identity(), ["long"], capitalise([]), tokens=2) == ["LONG"]


def test_out_of_memory_halves_the_batch(pretend_gpu):
    seen = []
    found = run_batches(torch.nn.Identity(), ["ab"] * 8, capitalise(seen, fits=3))
    assert found == ["AB"] * 8
    assert seen == [("cuda", ["ab", "ab"])] * 4


def test_when_nothing_fits_it_moves_to_the_cpu_and_says_so(pretend_gpu, caplog):
    seen, steps = [], []
    run = capitalise(seen, fits=0, message="MPS backend out of memory")
    found = run_batches(torch.nn.Identity(), WORDS, run, progress=lambda s, *_: steps.append(s))
    assert found == [word.upper() for word in WORDS]
    assert current_device().type == "cpu"
    assert "goes on with the CPU" in caplog.text
    assert "goes on with the CPU" in steps[-1]


def test_a_model_that_does_not_fit_stays_on_the_cpu_until_a_device_is_chosen(pretend_gpu):
    class TooLarge(torch.nn.Identity):
        def to(self, *, device, dtype):
            if device.type != "cpu":
                raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 148 MiB.")

    seen, steps = [], []
    for model in (TooLarge(), torch.nn.Identity()):
        run_batches(model, ["a"], capitalise(seen), progress=lambda s, *_: steps.append(s))
    assert seen == [("cpu", ["a"])] * 2
    assert all("The GPU ran out of memory" in step for step in steps)
    use_device("auto")
    assert current_device().type == "cuda"


@pytest.mark.parametrize(
    "fault",
    [
        NotImplementedError("'aten::_embedding_bag' is not implemented for the MPS device."),
        TypeError("Cannot convert a MPS Tensor to float64 dtype"),
        RuntimeError("CUDA error: no kernel image is available for execution on the device"),
    ],
)
def test_the_cpu_takes_over_what_a_gpu_cannot_do(pretend_gpu, caplog, fault):
    def run(batch, device):
        if device.type != "cpu":
            raise fault
        return batch

    assert run_batches(torch.nn.Identity(), WORDS, run) == WORDS
    assert "cannot run this model" in caplog.text
    assert str(fault).rstrip(".") in caplog.text


def test_a_fault_that_is_not_the_gpus_is_not_hidden(pretend_gpu):
    with pytest.raises(RuntimeError, match="shapes cannot be multiplied"):
        run_batches(torch.nn.Identity(), WORDS, lambda *_: torch.ones(2, 3) @ torch.ones(2, 3))


def test_padding():
    ids, mask = pad([[5, 6], [7]], 1)
    assert ids.tolist() == [[5, 6], [7, 1]]
    assert mask.tolist() == [[1, 1], [1, 0]]


@pytest.mark.skipif(not torch.backends.mkldnn.is_available(), reason="PyTorch has no oneDNN here")
def test_no_kernel_is_kept_for_a_batchs_shape():
    code = (
        "import torch, pov_assistant.runtime.batches\n"
        "for _ in 'ab': torch.nn.functional.gelu(torch.ones(99, 99))"
    )
    env = {"PATH": os.environ["PATH"], "ONEDNN_VERBOSE": "profile_create"}
    said = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert (said.count("create:cache_miss"), said.count("create:cache_hit")) == (2, 0)
