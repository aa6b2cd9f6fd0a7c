"""Small checkpoints in fastcoref's own format, one of them taught a single passage."""

import shutil

import pytest
import spacy
import torch
from transformers import LongformerConfig, RobertaConfig

from pov_assistant.errors import ModelError
from pov_assistant.reading.cast import fastcoref_parts as fastcoref
from pov_assistant.reading.encoder.shipped import BACKBONE
from pov_assistant.reading.layout import lay_out
from pov_assistant.reading.narration import ReaderAnnotator
from pov_assistant.records import Reading
from pov_assistant.runtime.backbones import load_tokenizer

pytestmark = pytest.mark.models

TEXT = "Joan stood by the window. Ruth came in late. I sat down. She began to hum."
SMALL = {
    "hidden_size": 16,
    "intermediate_size": 16,
    "num_hidden_layers": 1,
    "num_attention_heads": 1,
}
HEAD = {"max_span_length": 1, "ffnn_size": 16, "dropout_prob": 0, "max_segment_len": 128}


def make(kind, config, top_lambda):
    torch.manual_seed(0)
    config.coref_head = {**HEAD, "top_lambda": top_lambda}
    return kind(config)


def saved(model, folder):
    model.save_pretrained(folder)
    load_tokenizer(BACKBONE).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    """It links "She" to Joan, who is not the nearest."""
    from transformers import AutoTokenizer

    model = make(fastcoref.FCoref, RobertaConfig(**SMALL), 1.0)
    folder = saved(model, tmp_path_factory.mktemp("taught"))
    tokenizer = AutoTokenizer.from_pretrained(folder, add_prefix_space=True)
    encoded = fastcoref.encode({"text": [TEXT]}, tokenizer, spacy.blank("en"))
    she = encoded["subtoken_map"][0].index(encoded["tokens"][0].index("She"))
    batch = fastcoref.LeftOversCollator(tokenizer, "cpu", 128)(encoded)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
    for _ in range(60):
        [loss] = model(batch, gold_clusters=torch.tensor([[[[1, 1], [she, she]]]]))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    return saved(model, folder)


def cast_of(text, folder):
    return ReaderAnnotator(coref_model=str(folder)).annotate(Reading(text, lay_out(text)))


def test_the_checkpoint_decides_and_the_reader_still_leans(taught):
    reading = cast_of(TEXT, taught)
    *_, me, she = reading.mentions
    assert reading.cast[she.character].names == ("Joan",)
    assert she.confidence > 0.8
    assert len(me.leans) == 3
    assert f", {taught}@" in ReaderAnnotator(coref_model=str(taught)).fingerprint


@pytest.mark.parametrize(
    ("kind", "config"),
    [
        (fastcoref.FCoref, RobertaConfig(**SMALL)),
        (
            fastcoref.LingMess,
            LongformerConfig(
                **SMALL, vocab_size=50265, max_position_embeddings=4098, attention_window=16
            ),
        ),
    ],
)
def test_both_architectures_read_a_text_of_several_windows(tmp_path, kind, config):
    folder = saved(make(kind, config, 0.4), tmp_path)
    reading = cast_of("\n\n".join(f"{TEXT} It was day {n}." for n in range(45)), folder)
    assert {character.names for character in reading.cast} == {("Joan",), ("Ruth",)}
    assert all(0 <= mention.confidence <= 1 for mention in reading.mentions)


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("model.safetensors", None, "model.safetensors is missing"),
        ("model.safetensors", b"cut", "damaged"),
        ("config.json", b'{"model_type": "roberta"}', "no coreference head"),
        ("tokenizer.json", None, "tokenizer"),
    ],
)
def test_a_broken_checkpoint_names_the_cause(taught, tmp_path, file, content, cause):
    folder = shutil.copytree(taught, tmp_path / "broken")
    (folder / file).unlink()
    if content:
        (folder / file).write_bytes(content)
    with pytest.raises(ModelError, match=cause):
        cast_of(TEXT, folder)


def test_a_folder_that_is_not_there(tmp_path):
    with pytest.raises(ModelError, match="is not a folder"):
        cast_of(TEXT, tmp_path / "gone")
