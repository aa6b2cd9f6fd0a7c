"""Fit the viewpoint blend, after the reader: python -m training.viewpoint runs/reader/texts"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file

from pov_assistant.reading.encoder.shipped import reader_fingerprint
from pov_assistant.retelling.viewpoint.blend import WEIGHTS, Blend
from pov_assistant.retelling.viewpoint.evidence import Question
from training.viewpoint.examples import Example, examples_of
from training.viewpoint.scenes import read_scenes

_HIDDEN, _FOLDS, _STEPS = 6, 4, 60
_DECAY, _HIDDEN_DECAY = 1.5, 3.0


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, help="the folder that training.reader.prepare wrote")
    parser.add_argument("--kept", type=Path, default=Path("runs/viewpoint"), help="for readings")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args(argv)
    weights: dict[str, np.ndarray] = {}
    for question, examples in examples_of(read_scenes(args.texts, args.kept)).items():
        _report(question, examples)
        weights |= fit(question, examples)
    save_file(weights, args.out, {"reader": reader_fingerprint()})


def fit(question: Question, examples: Sequence[Example]) -> dict[str, np.ndarray]:
    """The weights that make the answers likeliest, under a penalty on their squares."""
    rows = torch.from_numpy(np.stack([example.row for example in examples]))
    answers = torch.tensor([float(example.answer) for example in examples])
    counts = torch.tensor([example.weight for example in examples])
    seeded = torch.Generator().manual_seed(0)
    shapes = {"linear": (rows.shape[1],), "hidden": (rows.shape[1], _HIDDEN), "out": (_HIDDEN,)}
    parts = {
        k: (0.2 * torch.randn(s, generator=seeded)).requires_grad_() for k, s in shapes.items()
    }
    linear, hidden, out = parts.values()
    optimizer = torch.optim.LBFGS(parts.values(), max_iter=_STEPS, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        odds = rows @ linear + torch.tanh(rows @ hidden) @ out
        total = torch.nn.functional.binary_cross_entropy_with_logits(
            odds, answers, counts, reduction="sum"
        )
        total = total + _DECAY * linear[:-1].square().sum()
        total = total + _HIDDEN_DECAY * (hidden.square().sum() + out.square().sum() / 3)
        total.backward()
        return total

    optimizer.step(loss)
    return {f"{question}.{key}": part.detach().numpy() for key, part in parts.items()}


def _report(question: Question, examples: Sequence[Example]) -> None:
    """F1 on scenes that are held out in turn, beside that of each source alone."""
    rows = np.stack([example.row for example in examples])
    folds = np.array([example.scene % _FOLDS for example in examples])
    chances = np.zeros(len(examples))
    for fold in range(_FOLDS):
        blend = Blend(fit(question, [e for e in examples if e.scene % _FOLDS != fold]))
        chances[folds == fold] = blend.chances(question, rows[folds == fold])
    answers = np.array([example.answer for example in examples])
    said = {key: np.array([getattr(e, key) for e in examples]) for key in ("cast", "view")}
    said["blend"] = chances >= 0.5
    for chosen in dict.fromkeys(example.chosen for example in examples):
        own = np.array([example.chosen == chosen for example in examples])
        wanted = answers[own].sum()
        scores = (
            f"{key} {200 * (yes & answers)[own].sum() / max(yes[own].sum() + wanted, 1):.1f}"
            for key, yes in said.items()
        )
        wrong = (said["blend"] != answers)[own].sum()
        print(f"{question}, {chosen} ({wanted} of {own.sum()}): {', '.join(scores)}; {wrong} wrong")


if __name__ == "__main__":
    main()
