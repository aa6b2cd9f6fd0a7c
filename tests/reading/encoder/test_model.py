import subprocess
import sys

import pytest
import torch

from pov_assistant.errors import ModelError
from pov_assistant.reading.encoder import model
from pov_assistant.reading.encoder.model import Reader, load_reader
from pov_assistant.reading.encoder.shipped import BACKBONE, WEIGHTS
from pov_assistant.reading.encoder.splitting import split_words
from pov_assistant.reading.encoder.tokens import MOST_TOKENS
from pov_assistant.reading.layout import lay_out
from pov_assistant.reading.narration import read_narration
from pov_assistant.runtime import silent, takeover, use_device
from pov_assistant.runtime.downloads import fetch
from pov_assistant.runtime.sessions import GRAPH_VERSION
from pov_assistant.runtime.weights import fingerprint
from training.reader.fastcoref_head import FastcorefHead

pytestmark = pytest.mark.models

TEXT = "Nora shut the gate. I knew that she had the key."


def windows_of(text):
    words = split_words(text, lay_out(text))
    return words, list(load_reader().cutter.windows(words))


def likeness(states, others):
    return torch.cosine_similarity(states, others).min()


def test_eight_bits_give_nearly_the_exact_states():
    reader, (_, windows) = load_reader(), windows_of(TEXT)
    [exact] = reader.exact.float().cpu().read(windows, torch.device("cpu"))
    assert likeness(reader.eight_bit.read(windows)[0], exact) > 0.97


def test_the_head_that_ships_gives_what_fastcoref_does():
    ours, theirs = load_reader().heads.fastcoref, FastcorefHead(768).eval()
    theirs.load_state_dict(ours.state_dict())
    first, last = torch.randn(2, 5, 768, generator=torch.Generator().manual_seed(0))
    assert torch.allclose(ours(first, last), theirs(first, last), atol=1e-4)


def test_a_damaged_graph_is_made_again_aloud(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(model, "cache_folder", lambda _: tmp_path)
    (kept := tmp_path / f"{fingerprint(WEIGHTS)}-{GRAPH_VERSION}.onnx").write_bytes(b"cut")
    _, windows = windows_of(TEXT)
    [states] = Reader(fetch(BACKBONE), WEIGHTS).eight_bit.read(windows)
    assert torch.equal(states, load_reader().eight_bit.read(windows)[0])
    assert "is damaged" in caplog.text and kept.stat().st_size > 10**7


@pytest.mark.parametrize(
    "text",
    [TEXT * 120, "I " + "😀 " * 900, "I \ud800 x", "I " + "x" * 5000, "I sat " + "=" * 3000],
    ids=lambda text: ascii(text[:8]),
)
def test_windows_fit_and_speak_for_each_word_once(text):
    words, windows = windows_of(text)
    assert [w.first + at for w in windows for at in range(len(w.places))] == [*range(len(words))]
    assert all(len(w.ids) <= MOST_TOKENS + 2 and max(w.places) < len(w.ids) for w in windows)


def test_the_end_of_a_long_paragraph_is_read():
    text = "The rain falls and " * 300 + "I wait."
    assert read_narration(text).verbs[-1].subject == text.index("I wait")


def test_damaged_weights_are_named(tmp_path):
    (cut := tmp_path / "reader.safetensors").write_bytes(WEIGHTS.read_bytes()[:5000])
    with pytest.raises(ModelError, match=r"reader\.safetensors is damaged"):
        Reader(fetch(BACKBONE), cut)


def test_loading_leaves_logging_and_seeds_alone():
    script = """
import logging, sys
import pov_assistant.reading.narration
assert "torch" not in sys.modules
import torch
before = torch.get_rng_state()
from pov_assistant.reading.encoder.model import load_reader
load_reader()
assert "transformers" not in sys.modules
assert torch.equal(before, torch.get_rng_state())
assert (logging.root.level, logging.root.handlers) == (logging.WARNING, [])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA device")
def test_a_gpu_gives_the_states_of_the_cpu():
    _, windows = windows_of(TEXT)
    try:
        use_device("cpu")
        on_cpu = load_reader().states(windows, "", silent)
        use_device("cuda")
        assert likeness(load_reader().states(windows, "", silent), on_cpu) > 0.97
        assert not takeover()
    finally:
        use_device("auto")
