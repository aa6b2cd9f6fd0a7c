"""Fit the weights that join two people, after the reader: python -m training.coref.joining DATA

The reader's links are nearly always right on what it was trained on, so only dev texts are used.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file

from pov_assistant.reading.cast.chains import follow_links
from pov_assistant.reading.cast.joining import WEIGHTS, chances_of
from pov_assistant.reading.cast.pairs import CUES, Pairs, Person, inputs_fingerprint
from pov_assistant.reading.encoder.shipped import reader_fingerprint
from training.coref.answered import AnsweredText, answered, as_document
from training.corpora import read_split
from training.fiction.corpus import read_passages, read_third_person

_HIDDEN, _STEPS = 16, 150
_DECAY = 3.0

Example = tuple[list[float], bool]


def examples_of(text: AnsweredText) -> Iterator[Example]:
    """A phrase that has no label is nobody whom a pronoun means."""

    def entity(person: Person) -> int | None:
        return Counter(map(text.entities.get, person.phrases or person.rows)).most_common(1)[0][0]

    pairs = Pairs(follow_links(text.text, text.answers, text.others), text.answers, text.others)
    for one, other, cues in pairs:
        first, second = entity(pairs.people[one]), entity(pairs.people[other])
        if (first, second) != (None, None):
            yield cues, first == second


def fit(examples: Sequence[Example]) -> dict[str, np.ndarray]:
    """The weights that make the answers likeliest, under a penalty on their squares."""
    cues = torch.tensor([own for own, _ in examples], dtype=torch.float32)
    answers = torch.tensor([float(answer) for _, answer in examples])
    shapes = {"linear": (len(CUES),), "hidden": (len(CUES), _HIDDEN), "bias": (1,)}
    shapes |= {"hidden bias": (_HIDDEN,), "out": (_HIDDEN,)}
    seeded = torch.Generator().manual_seed(0)
    w = {k: (0.2 * torch.randn(s, generator=seeded)).requires_grad_() for k, s in shapes.items()}
    optimizer = torch.optim.LBFGS(w.values(), max_iter=_STEPS, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        hidden = torch.tanh(cues @ w["hidden"] + w["hidden bias"])
        odds = cues @ w["linear"] + hidden @ w["out"] + w["bias"]
        total = torch.nn.functional.binary_cross_entropy_with_logits(odds, answers, reduction="sum")
        total = total + _DECAY * sum(w[key].square().sum() for key in ("hidden", "out"))
        total = total + _DECAY / 10 * w["linear"].square().sum()
        total.backward()
        return total

    optimizer.step(loss)
    return {key: part.detach().numpy() for key, part in w.items()}


def _report(texts: Sequence[list[Example]]) -> None:
    """On each half of the texts, fitted on the other, beside the strongest single link."""
    halves = [[example for text in texts[at::2] for example in text] for at in (0, 1)]
    cues = [np.array([own for own, _ in half], dtype=np.float32) for half in halves]
    answers = np.array([answer for half in halves for _, answer in half])
    said = {
        "The strongest link": np.concatenate(cues)[:, CUES.index("best claim")],
        "All cues": np.concatenate([chances_of(cues[at], fit(halves[1 - at])) for at in (0, 1)]),
    }
    for way, chances in said.items():
        right, error = ((chances >= 0.5) == answers).mean(), np.square(chances - answers).mean()
        print(f"{way}: {right:.1%} of {len(answers):,} pairs right, Brier score {error:.3f}")


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args(argv)
    passages = (*read_passages("dev", args.data), *read_third_person("dev", args.data))
    documents = [as_document(passage) for passage in passages if passage["source"] != "drills"]
    documents += read_split(args.data / "coref/litbank", "dev")
    texts = [list(examples_of(answered(document))) for document in documents]
    _report(texts)
    weights = fit([example for text in texts for example in text])
    save_file(weights, args.out, {"inputs": inputs_fingerprint(), "reader": reader_fingerprint()})


if __name__ == "__main__":
    main()
