"""A window as the backbone's tokens, with what an uncased backbone cannot see."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from typing import Any

from ner_lab.windows import find_words

PIECE, SYMBOL, NUMBER, YEAR, CODE, LOWER, TITLE, UPPER, MIXED, CASELESS = range(10)
JOINED = 10
"""Added to the shape of "-" and "Luc" in "Jean-Luc"."""
SHAPES = 2 * JOINED

# A word is known by its first pieces, so that any window fits the backbone's 512 positions.
_PIECES = 5
# Curly and straight marks must read alike.
_PLAIN = str.maketrans("‘’“”", "''\"\"")
_STAND_IN = "•"
"""For a symbol that has no token, such as an emoji. [UNK] would pass for part of a foreign name."""
_EMPHASIS = re.compile(r"[_*]+")


@dataclass(frozen=True, slots=True)
class WindowTokens:
    text: str
    ids: tuple[int, ...]
    shapes: tuple[int, ...]
    starts: tuple[int, ...]
    """Where each token's word starts in the text."""
    ends: tuple[int, ...]

    def __len__(self) -> int:
        return len(self.ids)

    def cover(self, start: int, end: int) -> tuple[int, int]:
        """The first and last token of the words that these characters touch.

        Marks of emphasis have no token, so by themselves they stand for the word beside them.
        """
        first = min(bisect_right(self.ends, start), len(self) - 1)
        return first, max(bisect_left(self.starts, end) - 1, first)


def tokenize(tokenizer: Any, text: str) -> WindowTokens:
    """Words are tokenized one by one, so offsets never depend on the tokenizer's normalising."""
    offsets = _without_emphasis(text, find_words(text))
    # Half an emoji, as a browser can send it, is not valid UTF-8.
    words = [text[a:b].translate(_PLAIN).encode(errors="replace").decode() for a, b in offsets]
    pieces = tokenizer(words, add_special_tokens=False, return_attention_mask=False).input_ids
    caseless = text.islower() or text.isupper()
    rows = []
    for word, ids, (start, end) in zip(words, pieces, offsets, strict=True):
        shape = _shape(word, caseless) + JOINED * (_joins(text, start) or _joins(text, start - 1))
        if shape % JOINED == SYMBOL and ids == [tokenizer.unk_token_id]:
            ids = tokenizer(_STAND_IN, add_special_tokens=False).input_ids
        for n, token in enumerate(ids[:_PIECES] or [tokenizer.unk_token_id]):
            rows.append((token, PIECE if n else shape, start, end))
    return WindowTokens(text, *zip(*rows, strict=True))


def _without_emphasis(text: str, words: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Leave out Markdown's marks, which the model has not learned. "* * *" and "a_b" are none."""
    marks: set[int] = set()
    for match in _EMPHASIS.finditer(text):
        start, end = match.span()
        beside = text[start - 1 : start] + text[end : end + 1]
        if beside.strip() and not (len(beside) == 2 and beside.isalnum()):
            marks.update(range(start, end))
    return [word for word in words if word[0] not in marks] or words


def _joins(text: str, at: int) -> bool:
    inside = 0 < at < len(text) - 1 and text[at] in "-–./&:"
    return inside and text[at - 1].isalnum() and text[at + 1].isalnum()


def _shape(word: str, caseless: bool) -> int:
    if word.isdigit():
        return YEAR if len(word) == 4 else NUMBER
    if not word[0].isalnum():
        return SYMBOL
    if any(letter.isdigit() for letter in word):
        return CODE
    if caseless:
        return CASELESS
    if word.istitle():
        return TITLE
    if word.isupper():
        return UPPER
    return LOWER if word.islower() else MIXED
