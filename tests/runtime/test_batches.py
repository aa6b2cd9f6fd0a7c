import pytest
import torch

from pov_assistant.runtime import batches, current_device, use_device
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
    monkeypatch.setattr(batches, "place", lambda model, half=True: current_device())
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


def test_other_faults_are_not_hidden(pretend_gpu):
    with pytest.raises(RuntimeError, match="bad shape"):
        run_batches(torch.nn.Identity(), WORDS, capitalise([], fits=0, message="bad shape"))


def test_padding():
    ids, mask = pad([[5, 6], [7]], 1)
    assert ids.tolist() == [[5, 6], [7, 1]]
    assert mask.tolist() == [[1, 1], [1, 0]]
