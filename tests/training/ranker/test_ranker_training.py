import json
import random
import sys

import pytest
import torch

from pov_assistant.reading.narration import read_narration
from pov_assistant.records import Span
from pov_assistant.retelling.person.ranker import load_ranker
from training.ranker.__main__ import main
from training.ranker.fitting import ranking_loss
from training.ranker.retellings import retell


def test_the_ranking_loss_by_hand():
    scores = torch.tensor([[0.5, 0.2, 0.48], [0.0, 0.3, -1.0]])
    # The first row is 0.03 short of the margin against its third score; the second, 0.35.
    assert ranking_loss(scores, torch.tensor([0, 0])).item() == pytest.approx((0.03 + 0.35) / 2)


@pytest.mark.models
def test_a_chain_becomes_first_person():
    text = "Ada sat. She took her hat. Tom saw Ada's dog and the widow."
    chain = [Span(0, 3), Span(9, 12), Span(18, 21), Span(35, 38), Span(49, 58)]
    retelling = retell(read_narration(text), chain)
    assert retelling.text == "I sat. I took my hat. Tom saw my dog and me."
    assert retelling.observed == {
        0: "name",
        7: "pronoun",
        14: "pronoun",
        30: "name",
        41: "description",
    }


def document(number):
    """Its author names Ada at the start of each paragraph, and nowhere else."""
    rng, text, mentions = random.Random(number), "", []
    for _ in range(8):
        for subject in ["The widow" if rng.random() < 0.1 else "Ada", *["She"] * rng.randint(1, 3)]:
            mentions.append({"start": len(text), "end": len(text) + len(subject), "entity": 0})
            text += f"{subject} {rng.choice(['waited', 'smiled', 'looked up', 'sat down'])}. "
        text += "\n\n"
    return json.dumps({"id": f"story {number}", "text": text, "mentions": mentions})


@pytest.mark.models
def test_training_learns_an_authors_habit_and_resumes(tmp_path, monkeypatch, capsys):
    (tmp_path / "coref/own").mkdir(parents=True)
    for split, numbers in (("train", range(4)), ("dev", range(4, 6))):
        (tmp_path / f"coref/own/{split}.jsonl").write_text("\n".join(map(document, numbers)))
    for name in ("first", "second"):
        options = ["--corpora", "own", "--texts", tmp_path / "run", "--weights", tmp_path / name]
        monkeypatch.setattr(sys, "argv", list(map(str, ["ranker", tmp_path, *options])))
        main()
    printed = capsys.readouterr().out
    assert printed.count("own story 0:") == 1
    assert "accuracy 100.0%" in printed.splitlines()[-1]
    assert load_ranker(tmp_path / "first") == load_ranker(tmp_path / "second")
