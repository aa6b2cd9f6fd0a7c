"""The training and evaluation commands, on toy backbones and a toy corpus."""

import json
import lzma
import random
import re

import pytest
import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import BertConfig, BertModel, BertTokenizer, T5Config, T5ForConditionalGeneration

from pov_assistant import rewrite
from training.selectors import evaluate, train, trainer

pytestmark = pytest.mark.models

VERBS = ["waited", "smiled", "sat"]
WORDS = [*VERBS, "She", "she", ".", "¶", "[", "]", "(", ")", "someone", "or"]


def scene(number):
    """Its editor names the narrator at the start of each paragraph, and nowhere else."""
    rng, text, pronouns = random.Random(number), "", []
    for _ in range(8):
        for place in range(rng.randint(2, 4)):
            pronouns.append([len(text), len(text) + 1, "N", not place])
            text += f"I {rng.choice(VERBS)}. "
        text += "\n\n"
    about = {"id": str(number), "source": "fiction", "split": "train" if number < 4 else "dev"}
    labels = {"people": [], "pronouns": pronouns}
    return json.dumps(about | {"text": text, "pronouns": "she", "labels": labels})


@pytest.fixture(scope="module")
def toys(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toys")
    for name, count in (("scenes", 6), ("drills", 0), ("passages", 0)):
        lines = "\n".join(map(scene, range(count)))
        (folder / f"{name}.jsonl.xz").write_bytes(lzma.compress(lines.encode()))
    torch.manual_seed(0)
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS]
    BertTokenizer(vocab={word: i for i, word in enumerate(words)}).save_pretrained(folder / "bert")
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    bert = BertModel(BertConfig(vocab_size=len(words), num_hidden_layers=2, **sizes))
    bert.save_pretrained(folder / "bert")
    pieces = [
        "<pad>",
        "</s>",
        "<unk>",
        *(f"▁{word}" for word in WORDS),
        "<extra_id_1>",
        "<extra_id_0>",
    ]
    sizes = {"d_model": 32, "d_ff": 32, "d_kv": 8, "num_layers": 1, "decoder_start_token_id": 0}
    T5ForConditionalGeneration(T5Config(vocab_size=200, **sizes)).save_pretrained(folder / "t5")
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], 2))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.save(str(folder / "t5/tokenizer.json"))
    return folder


def data(toys):
    return [str(toys), "--labelled", str(toys), "--texts", str(toys / "read")]


def command(toys, out, selector, *more, steps=6):
    backbone = ["--backbone", str(toys / ("t5" if selector == "t5" else "bert")), "main"]
    folders = ["--out", str(out), "--progress", str(out / "run"), "--states", str(toys / "states")]
    return [
        selector,
        *data(toys),
        *backbone,
        *folders,
        "--steps",
        str(steps),
        "--batch",
        "8",
        *more,
    ]


def weights(folder):
    return load_file(folder / "model.safetensors")


def test_an_lstm_learns_an_authors_habit_and_is_evaluated(toys, tmp_path, capsys):
    train.main(command(toys, tmp_path, "lstm", steps=150))
    evaluate.main([*data(toys), "--selector", "lstm", "--selector-model", str(tmp_path)])
    assert float(re.findall(r"accuracy ([\d.]+)%", capsys.readouterr().out)[-1]) > 95


@pytest.mark.parametrize(
    ("selector", "options", "present", "absent"),
    [
        ("lstm", ["--token-only"], "tokens.left", "mentions."),
        ("coref-bert", ["--preset", "paper"], "modulations.1.", "frozen."),
        ("coref-bert", ["--first-layer", "1"], "modulations.0.", "modulations.1."),
        ("t5", [], "prompt_encoder", "decoder."),
        ("t5", ["--tuned"], "decoder.", "modulations"),
    ],
)
def test_each_variant_trains_its_own_parts_and_rewrites(
    toys, tmp_path, selector, options, present, absent
):
    train.main(command(toys, tmp_path, selector, *options))
    names = " ".join(weights(tmp_path))
    assert present in names and absent not in names
    result = rewrite(
        "I sat.", name="Ada", pronouns="she", selector=selector, selector_model=tmp_path
    )
    assert result.text == "Ada sat."


@pytest.mark.parametrize("selector", ["lstm", "t5"])
def test_a_stopped_run_ends_as_one_that_was_not(toys, tmp_path, monkeypatch, capsys, selector):
    train.main(command(toys, tmp_path / "whole", selector))
    batch = trainer._batch

    def stop(examples, recipe, turn):
        if turn == 4:
            raise KeyboardInterrupt
        return batch(examples, recipe, turn)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(trainer, "_batch", stop)
        train.main(command(toys, tmp_path / "parts", selector))
    train.main(command(toys, tmp_path / "parts", selector))
    assert "Resuming after step 4" in capsys.readouterr().out
    whole, parts = weights(tmp_path / "whole"), weights(tmp_path / "parts")
    assert all(torch.equal(whole[name], parts[name]) for name in whole)
    with pytest.raises(SystemExit, match="other settings"):
        train.main(command(toys, tmp_path / "parts", selector, "--seed", "1"))


def test_two_processes_train_one_model(toys, tmp_path, in_two_processes):
    train.main(command(toys, tmp_path / "one", "lstm"))
    result = in_two_processes("training.selectors.train", command(toys, tmp_path / "two", "lstm"))
    assert result.stdout.count("trained in 2 process(es)") == 1, result.stderr
    one, two = (weights(tmp_path / name)["scorer.layers.0.weight"] for name in ("one", "two"))
    assert 0 < (one - two).abs().max() < 0.05


def test_an_option_of_another_selector_is_refused(toys, tmp_path, capsys):
    with pytest.raises(SystemExit):
        train.main(command(toys, tmp_path, "lstm", "--tuned"))
    assert "--tuned is for t5, not lstm" in capsys.readouterr().err


def test_other_settings_never_replace_the_shipped_weights(capsys):
    with pytest.raises(SystemExit):
        train.parse(["t5", "data", "--tuned"])
    assert "--out" in capsys.readouterr().err
