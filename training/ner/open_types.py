"""Reads the sentences that a model labelled with open types. See training/data/ner/README.md."""

import gzip
import hashlib
import json
import lzma
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from pov_assistant.errors import InputError
from training.ner.corpora import Labelled, NerSentence, read_sentences

FOLDER = Path(__file__).parents[1] / "data" / "ner"
_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.?!])\s+(?=[A-Z“\"])|(?<=[.?!][”\"])\s+(?=[A-Z“\"])")


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def read_rows() -> list[dict[str, Any]]:
    """Each has `source`, `spans` in code points, and `text` or, for other people's, `digest`."""
    with lzma.open(FOLDER / "sentences.jsonl.xz", "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_descriptions() -> dict[str, str]:
    return json.loads(lzma.decompress((FOLDER / "descriptions.json.xz").read_bytes()))


def broad_kinds(types: Iterable[str]) -> dict[str, str]:
    """The broad kind of each type that has one, by its whole name or else its last word."""
    lines = (FOLDER / "kinds.txt").read_text(encoding="utf-8").splitlines()
    kinds = {
        word.replace("_", " "): kind
        for kind, _, words in (line.partition(":") for line in lines)
        for word in words.split()
    }
    return {t: kind for t in types if (kind := kinds.get(t) or kinds.get(t.split()[-1]))}


def read_open_types(data: Path) -> list[NerSentence]:
    """Every labelled sentence, with other people's text found again in `data`."""
    rows = read_rows()
    wanted = {row["digest"] for row in rows if "digest" in row}
    try:
        texts = {key: text for text in _texts(data) if (key := digest(text)) in wanted}
    except OSError as error:
        raise InputError(f"{error.filename} cannot be read: see docs/ner-model.md.") from error
    if lost := [row["source"] for row in rows if "text" not in row and row["digest"] not in texts]:
        raise InputError(
            f"{len(lost):,} labelled sentences are not in {data}, the first from {lost[0]}: "
            "see training/data/ner/README.md for their sources."
        )
    return [cut_words(row.get("text") or texts[row["digest"]], row["spans"]) for row in rows]


def cut_words(text: str, spans: Sequence[Labelled]) -> NerSentence:
    """Words end at spaces and at the ends of spans, which are in order."""
    words: list[str] = []
    placed, at = [], 0
    for start, end, label in spans:
        words += text[at:start].split()
        inside = text[start:end].split()
        placed.append((len(words), len(words) + len(inside), label))
        words += inside
        at = end
    return NerSentence((*words, *text[at:].split()), tuple(placed))


def _texts(data: Path) -> Iterator[str]:
    folder = data / "ner"
    files = [folder / name / "train.jsonl.gz" for name in ("fewnerd/inter", "multiconer2")]
    for path in [*files, *sorted(folder.glob("fewnerd/extra/train*.jsonl.gz"))]:
        yield from (" ".join(sentence.words) for sentence in read_sentences(path))
    for book in sorted((data / "books" / "third").glob("*.txt.gz")):
        for paragraph in _lines(book):
            yield from _SENTENCE_END.split(paragraph)
    for line in _lines(data / "treebanks" / "ewt-train.conllu.gz"):
        if line.startswith("# text = "):
            yield line.removeprefix("# text = ").strip()
    for document in map(json.loads, _lines(data / "coref" / "gum" / "train.jsonl.gz")):
        tokens = document["tokens"]
        yield from (
            document["text"][tokens[a][0] : tokens[b - 1][1]] for a, b in document["sentences"]
        )


def _lines(path: Path) -> list[str]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        return [line.removesuffix("\n") for line in file]
