"""Texts whose names and pronouns are known, as the product reads them. They are kept on disk."""

from __future__ import annotations

import argparse
import gzip
import pickle
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, get_args

from pov_assistant.reading.encoder.shipped import reader_fingerprint
from pov_assistant.reading.layout import lay_out
from pov_assistant.reading.narration import read_narration
from pov_assistant.records import Reading
from pov_assistant.records.reading import Pronouns
from training.fiction.corpus import FOLDER, Passage, read_passages
from training.ranker.retellings import Retelling, from_cast

_PASSAGE = 9000
"""Characters."""
_HELD_OUT = 5
"""Every fifth book is dev data."""


@dataclass(frozen=True)
class TrainingStory:
    source: str
    """`fiction`, `vignettes`, `people` or `books`."""
    retelling: Retelling
    reading: Reading


def add_story_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", type=Path, help="the data folder")
    add("--passages", type=int, default=1, help="from each third-person novel")
    add("--labelled", type=Path, default=FOLDER, help="laid out as training/data is")
    add("--most", type=int, help="labelled passages of each split, for a trial")
    add("--texts", type=Path, default=Path("runs/ranker"), help="where they are kept once read")


def stories_from(args: argparse.Namespace, split: str) -> list[TrainingStory]:
    """The labelled passages, and passages of novels with one character turned into "I"."""
    run = args.texts / reader_fingerprint().replace("@", "-")
    labelled = [
        p for p in read_passages(split, args.data, args.labelled) if p["source"] != "drills"
    ]
    stories: list[TrainingStory] = []
    for passage in labelled[: args.most]:
        stories += _kept(run, passage["source"], passage["id"], partial(_of_passage, passage))
    books = sorted(args.data.glob("books/third/*.txt.gz"))
    books = [b for at, b in enumerate(books) if (at % _HELD_OUT == 0) == (split != "train")]
    for number in range(args.passages):
        for book in books:
            stories += _kept(run, "books", f"{book.name}.{number}", partial(_of_book, book, number))
    return stories


def _kept(
    run: Path, source: str, name: str, make: Callable[[], Iterable[Retelling]]
) -> list[TrainingStory]:
    path = run / source / f"{name}.pickle"
    if not path.exists():
        stories = [TrainingStory(source, told, read_narration(told.text)) for told in make()]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".part").write_bytes(pickle.dumps(stories))
        path.with_suffix(".part").replace(path)
    return pickle.loads(path.read_bytes())


def _of_passage(passage: Passage) -> Iterator[Retelling]:
    """Nothing for a passage that has no narrator of known pronouns."""
    labels = passage["labels"]
    narrator = next((p["pronouns"] for p in labels["people"] if p["id"] == "N"), "")
    pronouns: Any = passage.get("pronouns") or narrator.removesuffix("1")
    if pronouns in get_args(Pronouns):
        yield Retelling(passage["text"], pronouns, {p[0]: p[3] for p in labels["pronouns"]})


def _of_book(book: Path, number: int) -> Iterator[Retelling]:
    """The start of a chapter: the passages of one book are spread through it."""
    text = gzip.decompress(book.read_bytes()).decode()
    place = int(len(text) * ((number * 0.618 + 0.2) % 0.95))
    near = [c.start for c in lay_out(text).chapters if 0 <= c.start - place < len(text) // 20]
    start = near[0] if near else text.find("\n\n", place)
    yield from from_cast(read_narration(text[start : text.rfind("\n\n", 0, start + _PASSAGE)]))
