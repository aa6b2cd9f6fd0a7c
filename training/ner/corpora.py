"""Readers of labelled sentences and episodes, in this project's format and as published."""

import gzip
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from pathlib import Path
from typing import Any, TypeVar

from ner_lab import Example, Span
from pov_assistant.errors import InputError

T = TypeVar("T")
Labelled = tuple[int, int, str]

_LITBANK_TYPES = {"PER": "character", "GPE": "place", "LOC": "place", "FAC": "place"}


@dataclass(frozen=True, slots=True)
class NerSentence:
    words: tuple[str, ...]
    spans: tuple[Labelled, ...]
    """First word, the word after the last, and type."""

    def example(self) -> Example:
        starts = [0, *accumulate(len(word) + 1 for word in self.words)]
        spans = [Span(starts[a], starts[b] - 1, label) for a, b, label in self.spans]
        return Example(" ".join(self.words), spans)

    def only(self, types: Iterable[str]) -> "NerSentence":
        kept = set(types)
        return NerSentence(self.words, tuple(span for span in self.spans if span[2] in kept))


@dataclass(frozen=True, slots=True)
class Episode:
    types: tuple[str, ...]
    support: tuple[NerSentence, ...]
    query: tuple[NerSentence, ...]


def read_sentences(path: Path) -> list[NerSentence]:
    """JSON Lines of sentences or of episodes, or columns (Few-NERD, CoNLL), gzipped or not."""
    if not {".json", ".jsonl"} & set(path.suffixes):
        return list(read_columns(_lines(path), path))
    sentences: list[NerSentence] = []
    for found in _rows(path, lambda row: _episode(row) if "support" in row else _sentence(row)):
        sentences += found.support + found.query if isinstance(found, Episode) else [found]
    return list(dict.fromkeys(sentences))


def read_episodes(path: Path) -> list[Episode]:
    """Episodes in this project's format, or in that of Few-NERD's official episode files."""
    return list(_rows(path, _episode))


def read_litbank(path: Path, form: str = "PROP") -> list[NerSentence]:
    """Characters and places in LitBank's documents: names (PROP) or common nouns (NOM).

    Of two nested mentions the outer is kept.
    """
    sentences = []
    for document in _rows(path, dict):
        tokens, text = document["tokens"], document["text"]
        first = {start: i for i, (start, _) in enumerate(tokens)}
        stop = {end: i + 1 for i, (_, end) in enumerate(tokens)}
        mentions = [
            (first[m["start"]], stop[m["end"]], _LITBANK_TYPES[m["type"]])
            for m in document["mentions"]
            if m["form"] == form and m["type"] in _LITBANK_TYPES
        ]
        for a, b in document["sentences"]:
            inside = [(s - a, e - a, label) for s, e, label in mentions if a <= s and e <= b]
            sentences.append(NerSentence(tuple(text[s:e] for s, e in tokens[a:b]), _outer(inside)))
    return sentences


def spans_of_tags(tags: Sequence[str]) -> tuple[Labelled, ...]:
    """Spans from BIO, BIOES or IO tags; Few-NERD's bare types are IO."""
    spans: list[Labelled] = []
    open_label = None
    for i, tag in enumerate(tags):
        prefix, label = (tag[0], tag[2:]) if tag[:2] in ("B-", "I-", "E-", "S-") else ("I", tag)
        if tag != "O" and prefix in "IE" and label == open_label:
            spans[-1] = (spans[-1][0], i + 1, label)
        elif tag != "O":
            spans.append((i, i + 1, label))
        open_label = None if tag == "O" or prefix in "ES" else label
    return tuple(spans)


def _outer(spans: Iterable[Labelled]) -> tuple[Labelled, ...]:
    kept: list[Labelled] = []
    for span in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not kept or span[0] >= kept[-1][1]:
            kept.append(span)
    return tuple(kept)


def _sentence(row: dict[str, Any]) -> NerSentence:
    return NerSentence(tuple(row["tokens"]), _outer((a, b, label) for a, b, label in row["spans"]))


def _episode(row: dict[str, Any]) -> Episode:
    def sentences(part: Any) -> tuple[NerSentence, ...]:
        if isinstance(part, list):
            return tuple(map(_sentence, part))
        pairs = zip(part["word"], part["label"], strict=True)
        return tuple(NerSentence(tuple(words), spans_of_tags(tags)) for words, tags in pairs)

    return Episode(tuple(row["types"]), sentences(row["support"]), sentences(row["query"]))


def _lines(path: Path) -> list[tuple[int, str]]:
    try:
        data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        lines = data.decode("utf-8-sig").split("\n")
    except (OSError, EOFError, UnicodeDecodeError) as error:
        raise InputError(f"{path} cannot be read ({error}): give a UTF-8 data file.") from error
    return [(number, line.strip()) for number, line in enumerate(lines, 1)]


def _rows(path: Path, parse: Callable[[Any], T]) -> Iterator[T]:
    for number, line in _lines(path):
        if line:
            try:
                yield parse(json.loads(line))
            except json.JSONDecodeError as error:
                raise InputError(f"Line {number} of {path} is not JSON: mend it.") from error
            except (KeyError, TypeError, ValueError) as error:
                raise InputError(
                    f"Line {number} of {path} is neither a sentence nor an episode of the kind "
                    "wanted here: see docs/ner-model.md for the formats."
                ) from error


def read_columns(numbered: Iterable[tuple[int, str]], path: Path | str) -> Iterator[NerSentence]:
    """The sentences in a file's numbered lines, of which each holds a word and its tag."""
    lines = ((n, line.split()) for n, line in numbered if not line.startswith("-DOCSTART-"))
    for filled, block in groupby(lines, key=lambda line: bool(line[1])):
        if not filled:
            continue
        rows = []
        for number, columns in block:
            if len(columns) > 1:
                rows.append(columns)
            elif columns != ["O"]:  # Few-NERD has words that are only a space.
                raise InputError(f"Line {number} of {path} needs a word and a tag: mend it.")
        if rows:
            yield NerSentence(
                tuple(row[0] for row in rows), spans_of_tags([row[-1] for row in rows])
            )
