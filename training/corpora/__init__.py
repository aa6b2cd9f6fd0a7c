"""Readers of coreference corpora. Each gives `Document`s with offsets in code points."""

from training.corpora.conll import read_conll
from training.corpora.documents import Document, GoldMention, read_jsonl
from training.corpora.folders import read_split

__all__ = ["Document", "GoldMention", "read_conll", "read_jsonl", "read_split"]
