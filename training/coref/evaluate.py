"""Measure how often a renamed pronoun would name the right person.

    python -m training.coref.evaluate DATA/coref/litbank --split dev

The product reads each document from its plain text: layout, mentions and links are all its own.
"""

import argparse
import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from pov_assistant.errors import AssistantError, InputError
from pov_assistant.reading.layout import lay_out
from pov_assistant.reading.narration import ReaderAnnotator
from pov_assistant.records import Mention, Reading
from pov_assistant.retelling.person.rival_slots import RENAME_THRESHOLD
from training.coref.gold import gold_entities
from training.coref.scores import are_right, summary, surest
from training.corpora import Document, read_split

_COLUMNS = [
    ("pronouns", "U4"),
    ("confidence", float),
    ("is_right", bool),
    ("has_name", bool),
    ("has_nearest", bool),
    ("nearest_is_right", bool),
]


def judge_document(document: Document, coref_model: str | None) -> np.ndarray:
    """A row for each third-person pronoun in the narration."""
    blank = Reading(document.text, lay_out(document.text))
    reading = ReaderAnnotator(coref_model=coref_model).annotate(blank)
    mentions = [mention for mention in reading.mentions if mention.referent == "other"]
    entities = gold_entities(document, mentions)
    characters = np.array([-1 if m.character is None else m.character for m in mentions])
    is_right = are_right(entities, characters, [mention.form for mention in mentions])
    nearest = _nearest_names(mentions)
    rows, named = [], set()
    for mention, entity, right, name in zip(mentions, entities, is_right, nearest, strict=True):
        if mention.form == "name" and entity >= 0:
            named.add(entity)
        elif mention.form == "pronoun":
            by_nearest = name is not None and entity == entities[name] >= 0
            outcome = (mention.confidence, right, entity in named, name is not None, by_nearest)
            rows.append((mention.pronouns, *outcome))
    return np.array(rows, dtype=_COLUMNS)


def _nearest_names(mentions: Sequence[Mention]) -> list[int | None]:
    """The baseline: for each mention, the place of the last name of its gender."""
    latest: dict[str | None, int] = {}
    nearest = []
    for i, mention in enumerate(mentions):
        nearest.append(latest.get(mention.pronouns))
        if mention.form == "name":
            latest[mention.pronouns] = i
    return nearest


def report(rows: np.ndarray) -> None:
    singular = rows[rows["pronouns"] != "they"]
    groups = {
        "he and she": singular,
        "he and she, whose character has been named": singular[singular["has_name"]],
        "they": rows[rows["pronouns"] == "they"],
    }
    for title, group in groups.items():
        sure = group["confidence"] >= RENAME_THRESHOLD
        print(title)
        print(f"  at {RENAME_THRESHOLD} or more:  {summary(sure, group['is_right'])}")
        print(f"  at any confidence:  {summary(group['confidence'] > 0, group['is_right'])}")
        precise = surest(group["confidence"], group["is_right"], 0.95)
        print(f"  at 95% precision:  {summary(precise, group['is_right'])}")
        print(f"  nearest name:  {summary(group['has_nearest'], group['nearest_is_right'])}")
    print("calibration of he and she")
    for low, high in pairwise((0.0, 0.5, 0.7, 0.8, 0.9, 0.95, 1.0)):
        band = singular[(singular["confidence"] > low) & (singular["confidence"] <= high)]
        if len(band):
            said, was = band["confidence"].mean(), band["is_right"].mean()
            print(f"  {low} to {high}:  {len(band):,} at {said:.1%}, {was:.1%} right")


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", default="dev", choices=("train", "dev", "test"))
    parser.add_argument("--coref-model", help="a full fastcoref checkpoint, by name or folder")
    args = parser.parse_args(argv)
    try:
        documents = read_split(args.corpus, args.split)
        if not documents or any(document.partial for document in documents):
            raise InputError(f"{args.corpus} has no fully labelled documents: give LitBank's.")
        report(np.concatenate([judge_document(d, args.coref_model) for d in documents]))
    except AssistantError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
