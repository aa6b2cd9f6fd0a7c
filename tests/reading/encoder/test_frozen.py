import numpy as np
import pytest
import torch

from pov_assistant.reading.encoder import frozen as encoder
from pov_assistant.reading.encoder.shipped import BACKBONE, encode_windows
from pov_assistant.runtime import use_device
from pov_assistant.runtime.backbones import load_tokenizer, read_encoder
from pov_assistant.runtime.downloads import fetch

pytestmark = pytest.mark.models

TEXT = "Nora shut the gate. I knew that she had the key."
NORA, I_, SHE = 0, TEXT.index("I "), TEXT.index("she")


def states_at(text, offsets):
    return np.concatenate([window.states for window in encode_windows(text, offsets, ())])


@pytest.fixture
def encoded_texts(monkeypatch):
    """The windows that reach the encoder, starting from an empty cache."""
    texts, run = [], encoder._run

    def counting(model, batch, device):
        texts.extend(request.text for request, _ in batch)
        return run(model, batch, device)

    monkeypatch.setattr(encoder, "_run", counting)
    monkeypatch.setattr(encoder, "_cache", encoder._Cache())
    return texts


def test_states_and_attention_are_those_of_the_stock_model():
    tokens = load_tokenizer(BACKBONE)(TEXT, return_tensors="pt")
    stock = read_encoder(fetch(BACKBONE))
    stock.set_attn_implementation("eager")
    with torch.no_grad():
        output = stock(**tokens, output_hidden_states=True, output_attentions=True)
    me, she, nora = tokens.char_to_token(I_), tokens.char_to_token(SHE), slice(1, 3)
    assert tokens.char_to_token(3) == 2

    [encoded] = encode_windows(TEXT, [SHE, I_], [(NORA, NORA + 4), (SHE, SHE + 3)])
    assert encoded.offsets.tolist() == [1, 0]
    assert np.abs(encoded.states - output.hidden_states[5][0, [me, she]].numpy()).mean() < 0.04
    to_nora = torch.cat(output.attentions, dim=1)[0, :, she, nora].sum(1)
    assert np.abs(encoded.attention[1, 0] - np.log1p(to_nora.numpy() * 200) * 48).mean() < 4


def test_a_changed_paragraph_costs_only_its_windows(encoded_texts):
    text = "\n\n".join(f"I counted {n} gulls on the harbour wall that day." for n in range(150))

    def read(text):
        return states_at(text, [i for i, letter in enumerate(text) if letter == "I"])

    before = read(text)
    windows = len(encoded_texts)
    after = read(text.replace("counted 0 gulls", "counted no gulls at all"))
    assert windows >= 4
    assert len(encoded_texts) == windows + 1
    assert np.array_equal(before[-20:], after[-20:])


def test_the_cache_is_bounded(encoded_texts, monkeypatch):
    monkeypatch.setattr(encoder, "_CACHE_BYTES", 2 * encoder.WIDTH * 2)
    for text in ("I ran.", "I sat.", "I hid.", "I hid.", "I ran."):
        states_at(text, [0])
    assert encoded_texts == ["I ran.", "I sat.", "I hid.", "I ran."]


@pytest.mark.parametrize("text", ["I " + "😀" * 200, "I \ud800 x", "I" + " " * 5000 + "x"])
def test_odd_text_is_read_to_its_end(text):
    states = states_at(text, [0, len(text) - 1])
    assert np.isfinite(states).all() and np.abs(states).sum(1).all()


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA device")
def test_a_gpu_gives_the_states_of_the_cpu():
    try:
        use_device("cpu")
        on_cpu = states_at(TEXT, [I_, SHE])
        use_device("cuda")
        assert np.abs(states_at(TEXT, [I_, SHE]) - on_cpu).mean() < 0.05
    finally:
        use_device("auto")
