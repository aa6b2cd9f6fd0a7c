"""Retellings as the product reads them, kept on disk so that a stopped run can go on."""

from __future__ import annotations

import argparse
import gzip
import pickle
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from pov_assistant.reading.cast.annotator import CastAnnotator
from pov_assistant.reading.layout import lay_out
from pov_assistant.reading.narration import read_narration
from pov_assistant.records import Reading
from training.corpora import read_split
from training.ranker.retellings import Retelling, from_cast, from_gold

_PASSAGE = 9000
"""Characters."""
_HELD_OUT = 5
"""Every fifth book is dev data, and one further passage of it test data."""


@dataclass(frozen=True)
class TrainingStory:
    source: str
    retelling: Retelling
    reading: Reading
    states: np.ndarray
    """(the narrator's mentions, 768), float16."""


def add_story_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", type=Path, help="holds coref/NAME, by split, and books/third/*.txt.gz")
    add("--corpora", nargs="*", default=["litbank", "gum"])
    add("--passages", type=int, default=2, help="from each book")
    add("--texts", type=Path, default=Path("runs/ranker"), help="where they are kept once read")


def stories_from(args: argparse.Namespace, split: str) -> list[TrainingStory]:
    return load_stories(args.data, args.texts, split, args.corpora, args.passages)


def load_stories(
    data: Path, run: Path, split: str, corpora: list[str], passages: int
) -> list[TrainingStory]:
    """`corpora` are folders under `data/coref`; `passages` is how many to take from each book."""
    stories: list[TrainingStory] = []
    for corpus in corpora:
        for document in read_split(data / "coref" / corpus, split):
            if document.commercial or corpus != "gum":
                made = partial(from_gold, document)
                stories += _kept(run, corpus, document.id.replace("/", "-"), made)
    books = sorted(data.glob("books/third/*.txt.gz"))
    books = [b for at, b in enumerate(books) if (at % _HELD_OUT == 0) == (split != "train")]
    for number in range(passages) if split != "test" else [passages] * bool(passages):
        for book in books:
            stories += _kept(run, "books", f"{book.name}.{number}", partial(_of_book, book, number))
    return stories


def _kept(
    run: Path, source: str, name: str, make: Callable[[], Iterable[Retelling]]
) -> list[TrainingStory]:
    path = run / source / f"{name}.pickle"
    if not path.exists():
        stories = [_read(source, retelling) for retelling in make()]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".part").write_bytes(pickle.dumps(stories))
        path.with_suffix(".part").replace(path)
        print(f"{source} {name}: {sum(len(s.states) for s in stories)} mentions", flush=True)
    return pickle.loads(path.read_bytes())


def _read(source: str, retelling: Retelling) -> TrainingStory:
    seen: list[np.ndarray] = []

    def keep(states: np.ndarray) -> np.ndarray:
        seen.append(states)
        return np.zeros(len(states))

    reading = CastAnnotator(probe=keep).annotate(read_narration(retelling.text))
    return TrainingStory(source, retelling, reading, np.concatenate(seen).astype(np.float16))


def _of_book(book: Path, number: int) -> Iterator[Retelling]:
    """The start of a chapter: the passages of one book are spread through it."""
    text = gzip.decompress(book.read_bytes()).decode()
    place = int(len(text) * ((number * 0.618 + 0.2) % 0.95))
    near = [c.start for c in lay_out(text).chapters if 0 <= c.start - place < len(text) // 20]
    start = near[0] if near else text.find("\n\n", place)
    passage = text[start : text.rfind("\n\n", 0, start + _PASSAGE)]
    yield from from_cast(CastAnnotator().annotate(read_narration(passage)))
