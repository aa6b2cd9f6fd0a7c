import os
import subprocess
import sys

import pytest
import torch
from torch.nn.functional import cosine_similarity

from ner_lab.config import SHIPPED, read_config
from pov_assistant.reading.encoder.shipped import BACKBONE
from pov_assistant.runtime import use_device
from pov_assistant.runtime.backbones import Backbone
from pov_assistant.runtime.batches import run_batches
from pov_assistant.runtime.stack import load_stack

pytestmark = pytest.mark.models

CPU = torch.device("cpu")
LAB = read_config(SHIPPED)
TEXTS = ["Nora shut the gate.", "The ferry left Kessary at dawn, and nobody saw her go aboard."]
STACKS = {
    "roberta": lambda: load_stack(BACKBONE, (5,), attention=True),
    "mpnet": lambda: load_stack(Backbone(LAB.backbone, LAB.revision), LAB.layers),
}


def rows_of(stack):
    return [stack.tokenizer(text)["input_ids"] for text in TEXTS]


def covers_of(stack, rows):
    """Two spans: the first two words, and the third."""
    places = [torch.arange(len(row)) for row in rows]
    covers = [torch.stack([(at == 1) | (at == 2), at == 3]).float() for at in places]
    return covers if stack is STACKS["roberta"]() else ()


@pytest.mark.parametrize("name", STACKS)
def test_eight_bits_stay_close_to_full_precision(name):
    stack = STACKS[name]()
    rows = rows_of(stack)
    covers = covers_of(stack, rows)
    passes = stack.read(rows, CPU, covers), stack.read_exactly(rows, CPU, covers)
    for quick, exact in zip(*passes, strict=True):
        assert not torch.equal(quick.states, exact.states)
        assert cosine_similarity(quick.states, exact.states).min() > 0.97
        assert not covers or (quick.attention - exact.attention).abs().mean() < 0.02


def test_a_row_does_not_depend_on_its_neighbours():
    stack = STACKS["mpnet"]()
    rows = rows_of(stack)
    assert torch.equal(stack.read(rows, CPU)[0].states, stack.read(rows[:1], CPU)[0].states)


def test_in_full_precision_padding_changes_nothing():
    stack = STACKS["mpnet"]()
    together, alone = (stack.read_exactly(rows_of(stack)[:n], CPU)[0].states for n in (2, 1))
    assert torch.allclose(together, alone, atol=1e-4)


def test_onnx_runtime_keeps_no_identifier_for_its_telemetry(tmp_path):
    """Left to itself, it writes one under the cache folder as soon as it is imported."""
    env = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path), "PATH": os.environ["PATH"]}
    subprocess.run(
        [sys.executable, "-c", "import pov_assistant.runtime.sessions"], env=env, check=True
    )
    assert list(tmp_path.rglob("*")) == []


@pytest.mark.gpu
@pytest.mark.parametrize("name", STACKS)
@pytest.mark.parametrize("gpu", ["cuda", "mps"])
def test_a_gpu_agrees_with_the_cpu(name, gpu):
    if not getattr(torch, gpu).is_available():
        pytest.skip(f"PyTorch finds no {gpu} device on this machine")
    stack, found = STACKS[name](), []
    try:
        for device in (gpu, "cpu"):
            use_device(device)
            passes = run_batches(
                stack.encoder,
                rows_of(stack),
                lambda rows, device: stack.read(rows, device, covers_of(stack, rows)),
            )
            found.append(torch.cat([read.states.float().cpu() for read in passes]))
    finally:
        use_device("auto")
    assert cosine_similarity(*found).min() > 0.97
