"""The pass that trains the adapters gives what the merged backbone gives afterwards."""

import pytest
import torch
from transformers import AutoModel, BertConfig, BertTokenizer, MPNetConfig

from ner_lab.config import RecognizerConfig
from ner_lab.model.adapters import Adapters
from ner_lab.model.frozen import FrozenLayers
from ner_lab.model.tokens import tokenize
from training.ner.packing import PackedPass, pack


def test_short_sentences_fill_the_rows_of_long_ones():
    assert pack([3, 6, 7, 4], 10) == [7, 10, 0, 16]


@pytest.mark.parametrize(("kind", "first"), [(BertConfig, 0), (MPNetConfig, 0), (MPNetConfig, 1)])
def test_sentences_that_share_a_row_read_as_they_do_alone(kind, first, tmp_path):
    words = "[CLS] [PAD] [UNK] [SEP] [MASK] mara saw the heron".split()
    BertTokenizer(vocab={word: i for i, word in enumerate(words)}).save_pretrained(tmp_path)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 48, "num_attention_heads": 2}
    model = AutoModel.from_config(kind(vocab_size=len(words), num_hidden_layers=2, **sizes))
    model.save_pretrained(tmp_path)
    config = RecognizerConfig(backbone=str(tmp_path), revision="", layers=(1, 2), width=8, rank=2)
    frozen = FrozenLayers(config)
    adapters = Adapters(frozen.encoder, config.rank, first)
    for parameter in adapters.parameters():
        torch.nn.init.normal_(parameter, std=0.1)
    texts = ["Mara saw the Heron", "Mara saw the heron", "the heron saw Mara " * 40]
    rows = [frozen.shaped(tokenize(frozen.tokenizer, text)) for text in texts]
    packed = PackedPass(frozen).eval()(adapters, rows)
    frozen.adapt(adapters)
    alone = frozen.read(rows)
    assert (packed - torch.cat(alone)).abs().mean() < 0.02  # The merged one runs in eight bits.
    assert (alone[0][3] - alone[1][3]).abs().mean() > 0.2  # A capital shows.
