"""Finding one split of a corpus in its folder."""

from pathlib import Path

from pov_assistant.errors import InputError
from training.corpora.conll import read_conll
from training.corpora.documents import Document, read_jsonl

_FOLDERS = {"dev": ("dev", "development")}


def read_split(corpus: Path, split: str) -> list[Document]:
    """The documents of `train`, `dev` or `test`.

    They are in `SPLIT.jsonl.gz` or `SPLIT.jsonl`, or in CoNLL-2012 files at any depth under
    `SPLIT/`: LitBank's `*.conll` or OntoNotes' `*gold_conll`.
    """
    for path in (corpus / f"{split}.jsonl.gz", corpus / f"{split}.jsonl"):
        if path.is_file():
            return read_jsonl(path)
    paths = sorted(
        path
        for folder in _FOLDERS.get(split, (split,))
        for path in (corpus / folder).rglob("*")
        if path.name.lower().endswith((".conll", "gold_conll"))
    )
    if not paths:
        raise InputError(
            f"{corpus} has no {split} split: put {split}.jsonl.gz there, "
            f"or CoNLL-2012 files under {split}/."
        )
    return [document for path in paths for document in read_conll(path)]
