"""From words to the encoder's input: tokens, cut into overlapping windows."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np

from pov_assistant.reading.encoder.questions import QUESTIONS, REACH
from pov_assistant.reading.encoder.words import GLUED, NEW_PARAGRAPH, Word

MARKS = 16
"""A token's mark tells its kind of text, its capital, and whether it opens a paragraph."""
MOST_TOKENS = 510
CONTEXT = 100
"""Each window also reads up to this many tokens of the one before it."""
SHE, HE, THEY, WE, SPEAKER = range(1, 6)
PRONOUN_CLASSES = {
    **dict.fromkeys(("she", "her", "hers", "herself"), SHE),
    **dict.fromkeys(("he", "him", "his", "himself"), HE),
    **dict.fromkeys(("they", "them", "their", "theirs", "themselves", "themself"), THEY),
    **dict.fromkeys(("we", "us", "our", "ours", "ourselves"), WE),
}
FACTS = ("scene", "paragraph", "kind", "pronoun", "capital", "spelling")

_PROBE = 'I told Ruth , so " she and he gave them our key'
_LONGEST_RUN = 32
"""Characters that are tokenized together. Of a longer word, the encoder sees this many."""


@dataclass(frozen=True, slots=True)
class Window:
    ids: list[int]
    marks: list[int]
    first: int
    """The number of the first word that it speaks for."""
    places: list[int]
    """Where each of those words starts among its tokens."""


class Cutter:
    """Cuts words into windows with a `tokenizers.Tokenizer`."""

    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer = tokenizer
        self._opening, self._closing = tokenizer.encode("").ids
        self._pieces = lru_cache(200_000)(self._tokenize)

    def windows(self, words: Sequence[Word]) -> Iterator[Window]:
        """Windows start at sentences where they can, and never cross into another scene."""
        ids, marks, places = self._tokens(words)
        scene_ends = [i for i in range(1, len(words)) if words[i].scene != words[i - 1].scene]
        for opening, end in zip([0, *scene_ends], [*scene_ends, len(words)], strict=True):
            first = opening
            while first < end:
                context = first
                while context > opening and places[first] - places[context - 1] <= CONTEXT:
                    context -= 1
                if context > opening:
                    context = _sentence_start(
                        words, range(context, (context + first) // 2), context
                    )
                last = first + 1
                while last < end and places[last + 1] - places[context] < MOST_TOKENS:
                    last += 1
                if last < end:
                    last = _sentence_start(words, range(last, (first + last) // 2, -1), last)
                origin = places[context]
                own = slice(origin, max(places[last], places[last - 1] + 1))
                yield Window(
                    [self._opening, *ids[own], self._closing],
                    [0, *marks[own], 0],
                    first,
                    [place - origin + 1 for place in places[first:last]],
                )
                first = last

    def _tokens(self, words: Sequence[Word]) -> tuple[list[int], list[int], list[int]]:
        """Ids and marks, and each word's first token, with the number of tokens after the last."""
        ids: list[int] = []
        marks: list[int] = []
        places: list[int] = []
        at = 0
        while at < len(words):
            end, length = at + 1, len(words[at].text)
            while end < len(words) and words[end].gap == GLUED and length < _LONGEST_RUN:
                length += len(words[end].text)
                end += 1
            run = words[at:end]
            pieces, firsts, owners = self._pieces(tuple(w.text[:_LONGEST_RUN] for w in run))
            places += (len(ids) + first for first in firsts)
            ids += pieces
            marks += (_mark(run[owner]) for owner in owners)
            at = end
        return ids, marks, [*places, len(ids)]

    def _tokenize(self, run: tuple[str, ...]) -> tuple[list[int], list[int], list[int]]:
        """A run's tokens, each word's first token, and each token's word."""
        found = self._tokenizer.encode(" " + "".join(run), add_special_tokens=False)
        if not found.ids:  # A WordPiece tokenizer drops control characters.
            return self._tokenize(("?",) * len(run))
        starts = list(accumulate(map(len, run), initial=1))[:-1]
        ends = [end for _, end in found.offsets]
        firsts = np.minimum(np.searchsorted(ends, starts, side="right"), len(ends) - 1)
        owners = np.maximum(np.searchsorted(starts, ends) - 1, 0)
        return found.ids, firsts.tolist(), owners.tolist()


def _mark(word: Word) -> int:
    return word.kind * 4 + word.text[0].isupper() * 2 + (word.gap == NEW_PARAGRAPH)


def _sentence_start(words: Sequence[Word], among: range, otherwise: int) -> int:
    return next((at for at in among if starts_sentence(words, at)), otherwise)


def starts_sentence(words: Sequence[Word], at: int) -> bool:
    """A rough guess, good enough to cut by."""
    word = words[at]
    if word.gap == NEW_PARAGRAPH or not at:
        return True
    ended = words[at - 1].text in (".", "?", "!") and not words[max(at - 2, 0)].text.istitle()
    return ended and word.gap != GLUED and not word.text[0].islower() and not word.kind


def facts_of(words: Sequence[Word]) -> np.ndarray:
    """(words, len(FACTS)): what the heads are told of each word beside its state."""
    rows = [
        (
            word.scene,
            word.gap == NEW_PARAGRAPH,
            word.kind,
            SPEAKER if word.opens_speech else PRONOUN_CLASSES.get(lower := word.text.lower(), 0),
            word.text[0].isupper(),
            0 if word.opens_speech else zlib.crc32(lower.encode()),
        )
        for word in words
    ]
    facts = np.array(rows, dtype=np.int64).reshape(-1, len(FACTS))
    facts[:, 1] = facts[:, 1].cumsum()
    return facts


def inputs_fingerprint() -> str:
    """A mark of what the reader is given and asked. Its weights file records the one it met."""
    words = [Word(text, at % 3, at % 4, at == 5) for at, text in enumerate(_PROBE.split())]
    given = [_mark(word) for word in words], facts_of(words).tolist()
    return f"{zlib.crc32(repr((given, QUESTIONS, REACH, MOST_TOKENS)).encode()):08x}"
