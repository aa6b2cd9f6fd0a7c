"""CoNLL-2012 files, as OntoNotes and LitBank publish them.

A line is a token: the word is the fourth column and its chains are the last, as in `(3|(12)`.
The files keep no spacing, so the text is rebuilt with ordinary English spacing.
"""

import re
from collections import defaultdict
from pathlib import Path

from pov_assistant.errors import InputError
from training.corpora.documents import Document, GoldMention, in_order

_BEGIN = re.compile(r"#begin document \((.*)\);?(?: part (\d+))?", re.IGNORECASE)
_CHAIN = re.compile(r"(\(?)(\d+)(\)?)")
_ESCAPES = {
    **dict(zip(("-LRB-", "-RRB-", "-LSB-", "-RSB-", "-LCB-", "-RCB-"), "()[]{}", strict=True)),
    **{"``": "“", "''": "”", "/.": ".", "/?": "?", "/-": "-"},
}
_JOINS_LEFT = re.compile(r"[.,;:!?)\]}”’%]+|n['’]t|['’](s|d|m|ll|re|ve)", re.IGNORECASE)
_JOINS_RIGHT = ("(", "[", "{", "“", "‘", "$")


class _Builder:
    def __init__(self, name: str) -> None:
        self.name = name
        self.pieces: list[str] = []
        self.length = 0
        self.mentions: list[GoldMention] = []
        self.open: dict[int, list[int]] = defaultdict(list)
        self.joins = True
        self.in_quote = False

    def add(self, word: str, chains: str) -> None:
        word = _ESCAPES.get(word, word)
        if word == '"':
            self.in_quote = not self.in_quote
        closes = _JOINS_LEFT.fullmatch(word) or (word == '"' and not self.in_quote)
        self.pieces.append(word if self.joins or closes else f" {word}")
        self.length += len(self.pieces[-1])
        self.joins = word in _JOINS_RIGHT or (word == '"' and self.in_quote)
        for opens, number, ends in _CHAIN.findall(chains):
            starts = self.open[int(number)]
            if opens:
                starts.append(self.length - len(word))
            if ends and not starts:
                raise ValueError(f"chain {number} is closed but was never opened")
            if ends:
                self.mentions.append(GoldMention(starts.pop(), self.length, int(number)))

    def finish(self) -> Document:
        for number, starts in self.open.items():
            if starts:
                raise ValueError(f"chain {number} is never closed")
        return Document(self.name, "".join(self.pieces), in_order(self.mentions))


def read_conll(path: Path) -> list[Document]:
    """Each part of each document in the file."""
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"{path} cannot be read ({error}): give a whole UTF-8 file.") from error
    documents: list[Document] = []
    builder = None
    for number, line in enumerate(map(str.strip, lines), 1):
        try:
            builder = _read_line(line, builder, documents)
        except ValueError as error:
            raise InputError(
                f"Line {number} of {path} is not CoNLL-2012 ({error}): give the file as published."
            ) from error
    if builder or not documents:
        raise InputError(f"{path} has no '#end document' at its end: give the whole file.")
    return documents


def _read_line(line: str, builder: _Builder | None, documents: list[Document]) -> _Builder | None:
    if not line:
        return builder
    if builder is None:
        if not (begin := _BEGIN.match(line)):
            raise ValueError("no '#begin document' comes before it")
        return _Builder(f"{begin[1]}/{int(begin[2] or 0)}")
    if line.lower().startswith("#end document"):
        documents.append(builder.finish())
        return None
    # LitBank leaves the last column empty where OntoNotes writes "-".
    columns = line.split()
    if len(columns) < 5 or not columns[2].isdigit():
        raise ValueError("it is not a token's row")
    if columns[3] == "[WORD]":
        raise ValueError("it is from a skeleton file, which has no words")
    builder.add(columns[3], columns[-1] if re.fullmatch(r"[()|\d]+", columns[-1]) else "")
    return builder
