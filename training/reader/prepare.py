"""Bring every corpus to labelled words, in the files that the trainer reads.

python -m training.reader.prepare DATA runs/reader/texts
"""

import argparse
import gzip
import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from training.fiction.corpus import read_passages, read_third_person
from training.reader.coreference import read_chains
from training.reader.fiction import label_passage
from training.reader.labelled import LabelledText, load_texts, save_texts
from training.reader.novels import read_novels
from training.reader.tagging import verb_tags
from training.reader.treebanks import read_treebank


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--novels", action="store_true", help="also the text for a teacher to read")
    args = parser.parse_args(argv)
    args.out.mkdir(parents=True, exist_ok=True)
    if args.novels:
        save_texts(read_novels(args.data), args.out / "novels.jsonl.gz")
    for split in ("train", "dev"):
        if not (public := args.out / f"public-{split}.jsonl.gz").exists():
            save_texts(_public(args.data, split), public)
        texts = [*_fiction(args.data, split, args.out / "tags.json"), *load_texts(public)]
        save_texts((text for text in texts if text.words), args.out / f"{split}.jsonl.gz")


def _public(data: Path, split: str) -> Iterator[LabelledText]:
    yield from read_treebank(data / f"treebanks/ewt-{split}.conllu.gz")
    yield from read_chains(data / f"coref/litbank/{split}.jsonl.gz")
    if split == "train":
        lines = gzip.decompress((data / "coref/gum/train.jsonl.gz").read_bytes()).splitlines()
        allowed = {row["id"] for row in map(json.loads, lines) if row["commercial"]}
        yield from read_treebank(data / "treebanks/gum-train.conllu.gz", allowed)
        yield from read_chains(data / "coref/gum/train.jsonl.gz")


def _fiction(data: Path, split: str, cache: Path) -> Iterator[LabelledText]:
    passages = [*read_passages(split, data), *read_third_person(split, data)]
    return map(label_passage, passages, verb_tags(passages, cache))


if __name__ == "__main__":
    main()
