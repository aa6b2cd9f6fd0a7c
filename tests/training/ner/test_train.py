"""The whole training command, on a toy backbone and a toy corpus."""

import random

import pytest
import torch
from safetensors.torch import load
from transformers import BertConfig, BertModel, BertTokenizer

from ner_lab import Example, Recognizer, Span
from ner_lab.model.classifier import SpanClassifier
from training.ner import objective, train, trainer
from training.ner.classifier import ClassifierCase

NAMES = {
    "person": ["Mara", "Tom Wren", "Ysolde", "Finn"],
    "place": ["Carrow", "Port Ellery", "Dunmere"],
    "ship": ["Heron", "Albatross", "Petrel"],
}
PLAIN = "we saw and then left the near it is o".split()
ADAPTERS = "1 2 --rank 4"
KINDS = pytest.mark.parametrize(
    "layers", ["1", "", ADAPTERS], ids=["frozen backbone", "trained backbone", "adapters"]
)


@pytest.fixture(scope="module")
def toys(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toys")
    names = " ".join(name for label in NAMES for name in [label, *NAMES[label]]).lower().split()
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *PLAIN, *names]
    BertTokenizer(vocab={word: i for i, word in enumerate(words)}).save_pretrained(folder / "bert")
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
    config = BertConfig(vocab_size=len(words), num_hidden_layers=2, **sizes)
    BertModel(config).save_pretrained(folder / "bert")
    rng, lines = random.Random(0), []
    for _ in range(140):
        for label in rng.sample(list(NAMES), 2):
            lines += [f"{word}\tO" for word in rng.sample(PLAIN, rng.randint(1, 3))]
            lines += [f"{word}\t{label}" for word in rng.choice(NAMES[label]).split()]
        lines.append("")
    (folder / "train.txt").write_text("\n".join(lines))
    return folder


def command(toys, out, *, joint=4, classified=2, layers="1"):
    return [
        *("--files", str(toys / "train.txt"), "--backbone", str(toys / "bert"), "", "32"),
        *(
            "--out",
            str(out),
            "--progress",
            str(out / "run"),
            "--states",
            str(out.parent / "states"),
        ),
        *f"--layers {layers} --pretraining-steps 2 --span-steps 2 --joint-steps {joint}".split(),
        *("--judge-episodes", str(classified), "--queries", "8", "--preset", "two-cores"),
    ]


def weights(folder):
    return (folder / "model.safetensors").read_bytes()


def found(folder):
    example = Example("we saw Mara near Carrow", [Span(7, 11, "person"), Span(17, 23, "place")])
    text = "then Tom Wren left the Dunmere"
    [entities] = Recognizer([example], model=folder).predict([text])
    return [(text[entity.start : entity.end], entity.label) for entity in entities]


@KINDS
def test_a_trained_folder_recognizes_what_it_was_taught(toys, tmp_path, layers):
    train.main(command(toys, tmp_path / "model", joint=100, classified=25, layers=layers))
    assert found(tmp_path / "model") == [("Tom Wren", "person"), ("Dunmere", "place")]


@KINDS
def test_every_stage_trains_under_bf16_autocast(toys, tmp_path, monkeypatch, layers):
    in_bf16 = torch.autocast("cpu", torch.bfloat16)(objective.MsdpObjective.forward)
    monkeypatch.setattr(objective.MsdpObjective, "forward", in_bf16)
    train.main(command(toys, tmp_path / "model", layers=layers))
    assert all(each.isfinite().all() for each in load(weights(tmp_path / "model")).values())


def test_a_stopped_run_resumes_to_the_same_weights(toys, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(trainer, "_SAVE_EVERY", 3)
    train.main(command(toys, tmp_path / "whole"))
    forward = objective.MsdpObjective.forward

    def interrupted(self, step, rng):
        if step == 7:
            raise KeyboardInterrupt
        return forward(self, step, rng)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(objective.MsdpObjective, "forward", interrupted)
        train.main(command(toys, tmp_path / "stopped"))
    train.main(command(toys, tmp_path / "stopped"))
    assert "Resuming after step 6" in capsys.readouterr().out
    assert weights(tmp_path / "stopped") == weights(tmp_path / "whole")
    with pytest.raises(SystemExit, match="holds a run with other settings"):
        train.main([*command(toys, tmp_path / "stopped"), "--seed", "1"])


def test_a_run_that_is_short_of_time_passes_over_steps_and_says_so(toys, tmp_path, capsys):
    train.main([*command(toys, tmp_path / "model", joint=150), "--minutes", "1e-9"])
    assert "Step 154 (1 taken)" in capsys.readouterr().out


def test_two_cpu_processes_train_one_model(toys, tmp_path, in_two_processes):
    result = in_two_processes(
        "training.ner.train", command(toys, tmp_path / "two", layers=ADAPTERS)
    )
    assert result.stdout.count("Trained the encoder in 2 process(es)") == 1
    train.main(command(toys, tmp_path / "one", layers=ADAPTERS))
    one, two = (torch.load(tmp_path / n / "run/progress.pt")["model"] for n in ("one", "two"))
    # The second process's episodes reached the first one's weights.
    key = "network.encoder.extractor.q.weight"
    assert 1e-4 < (one[key] - two[key]).abs().max() < 0.05


def test_a_checkpoints_classifier_is_trained_anew_over_its_encoder(toys, tmp_path):
    train.main(command(toys, tmp_path / "first"))
    train.main(
        [*command(toys, tmp_path / "second", classified=3), "--encoder", f"{tmp_path}/first"]
    )
    first, second = (load(weights(tmp_path / name)) for name in ("first", "second"))
    changed = {key.split(".")[0] for key in first if not first[key].equal(second[key])}
    assert changed == {"judge"}


def test_an_encoder_that_is_trained_further_begins_where_it_was(toys, tmp_path):
    train.main(command(toys, tmp_path / "first"))
    for name, start in (("further", ["--start", f"{tmp_path}/first"]), ("fresh", [])):
        train.main([*command(toys, tmp_path / name), "--seed", "1", *start])
    first, further, fresh = (
        load(weights(tmp_path / name))["encoder.extractor.q.weight"]
        for name in ("first", "further", "fresh")
    )
    assert 0 < (further - first).abs().max() < 0.05 < (fresh - first).abs().max()


def test_adapters_are_added_to_a_checkpoint_that_had_none(toys, tmp_path):
    train.main(command(toys, tmp_path / "first", layers="2"))
    options = ["--start", f"{tmp_path}/first", "--preset", "upper-half", "--unadapted", "1"]
    train.main([*command(toys, tmp_path / "adapted", layers="2 --rank 4"), *options])
    first, adapted = (load(weights(tmp_path / name)) for name in ("first", "adapted"))
    key = "encoder.top.project.weight"
    assert 0 < (adapted[key] - first[key]).abs().max() < 0.02
    assert adapted["encoder.adapters.up.mix"].shape == (1, 32, 4)
    assert adapted["encoder.adapters.up.mix"].any()
    examples = [Example("we saw Mara", [Span(7, 11, "person")])]
    [found] = Recognizer(examples, tmp_path / "adapted").predict(["we saw Finn"], threshold=0)
    assert {entity.label for entity in found} == {"person"}


def test_caution_weighs_only_the_spans_that_are_no_entity():
    classifier, features = SpanClassifier(3), torch.zeros(3, 2, 3)
    plain, cautious = (
        ClassifierCase(features, torch.tensor([0, 1, 2]), caution).losses(classifier)
        for caution in (1, 3)
    )
    assert (cautious / plain).tolist() == pytest.approx([1, 1, 3])
