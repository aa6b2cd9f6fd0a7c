"""Fit the weights of who is on stage, after the reader: python -m training.coref.stage DATA

The reader's links are nearly always right on what it was trained on, so only dev texts are used.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from pov_assistant.reading.answers import Answers
from pov_assistant.reading.cast.resolution import resolve
from pov_assistant.reading.cast.stage import CUES, WEIGHTS, cues_of, inputs_fingerprint
from pov_assistant.reading.encoder.asking import ask
from pov_assistant.reading.encoder.model import load_reader
from pov_assistant.reading.encoder.shipped import reader_fingerprint
from pov_assistant.reading.encoder.splitting import split_words
from pov_assistant.reading.layout import lay_out
from pov_assistant.reading.mentions.narrator import find_narrator
from pov_assistant.reading.mentions.others import find_others
from pov_assistant.reading.mentions.placing import Placer
from pov_assistant.reading.syntax.sentences import split_sentences
from pov_assistant.records import Mention
from training.coref.gold import gold_entities
from training.corpora import Document, GoldMention, read_split
from training.fiction.corpus import Passage, read_passages, read_third_person

_DECAY = 0.003
_LINKS_ALONE = np.array([float(cue == "either link") for cue in CUES])

Example = tuple[np.ndarray, np.ndarray]
"""The cues of each person whom a pronoun may mean, and whether each is right."""


@dataclass(frozen=True)
class AnsweredText:
    text: str
    answers: Answers
    others: dict[int, Mention]
    entities: dict[int, int]
    """By the row of each labelled mention."""


def answered(document: Document) -> AnsweredText:
    words = split_words(document.text, lay_out(document.text))
    answers = ask(load_reader(), words, lambda *_: None)
    placer = Placer(answers, split_sentences(words))
    others = find_others(answers, placer, find_narrator(answers, placer, 1)[0])
    rows = {last: row for row, last in enumerate(answers.last.tolist())}
    found = zip(others, gold_entities(document, list(others.values())).tolist(), strict=True)
    entities = {rows[last]: entity for last, entity in found if entity >= 0}
    return AnsweredText(document.text, answers, others, entities)


def as_document(passage: Passage) -> Document:
    people = passage["labels"]["people"]
    numbers = {person["id"]: number for number, person in enumerate(people)}
    spans = [(*span, person["id"]) for person in people for span in person["mentions"]]
    spans += [(start, end, who) for start, end, who, _ in passage["labels"]["pronouns"]]
    mentions = (
        GoldMention(start, end, numbers[who]) for start, end, who in spans if who in numbers
    )
    return Document(passage["id"], passage["text"], tuple(mentions))


def examples_of(text: AnsweredText) -> Iterator[Example]:
    """A chain of bare pronouns is right only if no name or noun phrase for the person is offered,
    and someone new only if the person has not come up."""
    resolution = resolve(text.text, text.answers, text.others)
    first = {entity: row for row, entity in sorted(text.entities.items(), reverse=True)}
    for row, cues in cues_of(resolution, text.answers, text.others):
        people = list(resolution.chances[row])
        if (entity := text.entities.get(row)) is not None:
            right = np.array([text.entities.get(who) == entity for who in people])
            right &= (np.array(people) != row) | (first[entity] == row)
            called = right & (cues[:, CUES.index("has only pronouns")] == 0)
            yield cues, called if called.any() else right


def fit(examples: Sequence[Example]) -> np.ndarray:
    examples = [(cues, right) for cues, right in examples if right.any()]
    pad = torch.nn.utils.rnn.pad_sequence
    cues = pad([torch.from_numpy(own).float() for own, _ in examples], True)
    marks = pad([torch.from_numpy(right) + 1.0 for _, right in examples], True)
    start = torch.from_numpy(_LINKS_ALONE).float()
    weights = start.clone().requires_grad_(True)
    optimizer = torch.optim.LBFGS([weights], max_iter=80, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        offered, right = (
            (cues @ weights).masked_fill(marks < n, -1e4).logsumexp(1) for n in (1, 2)
        )
        value = (offered - right).mean() + _DECAY * (weights - start).square().sum()
        value.backward()
        return value

    optimizer.step(loss)
    return weights.detach().numpy()


def scored(examples: Sequence[Example], weights: np.ndarray) -> np.ndarray:
    """The share right, and the mean squared error of the confidence (Brier's score)."""
    rows = []
    for cues, right in examples:
        chances = np.exp((scores := cues @ weights) - scores.max())
        rows.append((is_right := right[scores.argmax()], (1 / chances.sum() - is_right) ** 2))
    return np.mean(rows, 0)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args(argv)
    documents = [as_document(p) for p in read_passages("dev", args.data) if p["source"] != "drills"]
    documents += map(as_document, read_third_person("dev", args.data))
    documents += read_split(args.data / "coref/litbank", "dev")
    texts = [list(examples_of(answered(document))) for document in documents]
    halves = [[example for text in texts[at::2] for example in text] for at in (0, 1)]
    examples = [*halves[0], *halves[1]]
    held_out = np.mean([scored(own, fit(other)) for own, other in (halves, halves[::-1])], 0)
    for way, (right, error) in {"Links": scored(examples, _LINKS_ALONE), "Stage": held_out}.items():
        print(f"{way}: {right:.1%} right, Brier score {error:.3f}")
    weights = {
        cue: round(weight, 3) for cue, weight in zip(CUES, fit(examples).tolist(), strict=True)
    }
    content = {"inputs": inputs_fingerprint(), "reader": reader_fingerprint(), "weights": weights}
    args.out.write_text(json.dumps(content, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
