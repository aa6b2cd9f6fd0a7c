"""Read the labelled fiction that is kept in `training/data`."""

import gzip
import hashlib
import json
import lzma
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from pov_assistant.errors import InputError

FOLDER = Path(__file__).parents[1] / "data"
Passage = dict[str, Any]
"""The card, `training/data/README.md`, lists its keys."""


def read_passages(
    split: str | None = None, data: Path | None = None, folder: Path = FOLDER
) -> Iterator[Passage]:
    """The model-written scenes and drills; with the data folder, other people's passages too."""
    for name in ("scenes", "drills", *(["passages"] if data else [])):
        yield from _read(folder / f"{name}.jsonl.xz", split, data)


def read_third_person(split: str | None = None, data: Path | None = None) -> Iterator[Passage]:
    """The model-written scenes; with the data folder, the novels' passages too."""
    return _read(FOLDER / "third.jsonl.xz", split, data)


def read_tense_scenes(split: str | None = None) -> Iterator[Passage]:
    """Scenes with labels for the past tense alone. The reader is not trained on them."""
    return _read(FOLDER / "tense.jsonl.xz", split, None)


def _read(path: Path, split: str | None, data: Path | None) -> Iterator[Passage]:
    with lzma.open(path, "rt", encoding="utf-8") as file:
        for passage in map(json.loads, file):
            if split in (None, passage["split"]) and (data or "text" in passage):
                yield _with_text(passage, data) if data and "text" not in passage else passage


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _with_text(passage: Passage, data: Path) -> Passage:
    whole = _documents(data, passage["corpus"]).get(passage["document"], "")
    text = whole[passage["start"] : passage["end"]]
    if digest(text) != passage["digest"]:
        raise InputError(
            f"{passage['document']} in {data} is missing or is not the text that was labelled: "
            "use the corpora's pinned versions."
        )
    return passage | {"text": text}


@cache
def _documents(data: Path, corpus: str) -> dict[str, str]:
    if corpus == "books":
        books = (data / "books/third").glob("*.txt.gz")
        return {b.name.split(".")[0]: gzip.decompress(b.read_bytes()).decode() for b in books}
    if corpus != "ewt":
        paths = (data / "coref" / corpus / f"{split}.jsonl.gz" for split in ("train", "dev"))
        lines = (line for path in paths for line in gzip.decompress(path.read_bytes()).splitlines())
        return {document["id"]: document["text"] for document in map(json.loads, lines)}
    texts = {}
    whole = gzip.decompress((data / "treebanks/ewt-train.conllu.gz").read_bytes()).decode()
    for document in whole.split("# newdoc id = ")[1:]:
        parts = (
            ("\n\n" if "# newpar" in block else " ") + said[1]
            for block in document.split("\n\n")
            if (said := re.search(r"^# text = (.*)", block, re.M))
        )
        texts[document.split(maxsplit=1)[0]] = "".join(parts).lstrip()
    return texts
