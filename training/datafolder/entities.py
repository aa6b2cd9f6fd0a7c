"""The named-entity corpora, from columns of words and tags."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from training.datafolder.files import json_lines
from training.datafolder.sources import Sources
from training.ner.corpora import NerSentence, read_columns

Files = Iterator[tuple[str, str]]
_FEW_NERD = "https://ningding97.github.io/fewnerd"
_MULTICONER = "https://multiconer.github.io"


def build_listed(sources: Sources, pin: dict[str, Any]) -> Files:
    """A corpus with one published file for each of ours, less the sentences of `without`."""
    repository = sources.repository(pin["source"], pin["commit"])

    def read(path: str) -> list[NerSentence]:
        return _sentences(repository.read(path), path)

    barred = [f"{folder}/{n}" for folder in pin.get("without", ()) for n in repository.list(folder)]
    left_out = {sentence.words for path in barred for sentence in read(path)}
    for name, path in pin["files"].items():
        yield _file(name, (sentence for sentence in read(path) if sentence.words not in left_out))


def build_multiconer(sources: Sources, pin: None) -> Files:
    for split in ("train", "dev"):
        text = sources.download("multiconer2", _MULTICONER, path := f"en_{split}.conll")
        yield _file(f"multiconer2/{split}", _sentences(re.sub(r"(?m)^# id .*", "", text), path))


def build_few_nerd(sources: Sources, pin: None) -> Files:
    """No training file keeps a sentence of either test file."""

    def read(name: str) -> list[NerSentence]:
        return _sentences(sources.download("fewnerd", _FEW_NERD, f"{name}.txt"), f"{name}.txt")

    tested = set()
    for split in ("inter", "intra"):
        sentences = read(f"{split}/test")
        tested |= set(map(_letters, sentences))
        yield _file(f"fewnerd/{split}/test", sentences)
    names = {f"{s}/{part}": f"{s}/{part}" for s in ("inter", "intra") for part in ("train", "dev")}
    for name, published in (names | {"extra/train_all66": "supervised/dev"}).items():
        yield _file(f"fewnerd/{name}", (s for s in read(published) if _letters(s) not in tested))


def _sentences(text: str, name: str) -> list[NerSentence]:
    return list(read_columns(enumerate(text.split("\n"), 1), name))


def _letters(sentence: NerSentence) -> str:
    return re.sub(r"\W", "", "".join(sentence.words).lower())


def _file(name: str, sentences: Iterable[NerSentence]) -> tuple[str, str]:
    rows = ({"tokens": sentence.words, "spans": sentence.spans} for sentence in sentences)
    return f"ner/{name}.jsonl.gz", json_lines(rows)
