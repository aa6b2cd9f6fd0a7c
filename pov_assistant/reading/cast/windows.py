"""Where a text is cut for the encoder.

The cuts depend on the words around them and not on their offsets, so a word added in chapter 1
leaves the later windows as they were.
"""

import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

LONGEST = 2200
"""Characters. A longer stretch of prose never fits the encoder, so it need not be tokenized."""
SHORTEST = 700
CONTEXT = 260
"""Each window also reads up to this many characters of the one before it."""

_STRAIGHT = str.maketrans("“”„«»‘’", '"""""\'\'')
_BLANKS = re.compile(r"\s{2,}")
_SENTENCE_END = re.compile(
    r"(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)(?<!\bSt)[.!?][\"')]{0,3}(?= [^a-z])"
)
_UNENCODABLE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class EncoderWindow:
    """The encoder reads from `context` to `end`, and speaks for `start` to `end`."""

    context: int
    start: int
    end: int


def flatten(text: str) -> tuple[str, np.ndarray]:
    """The text with straight quotation marks and one space for each run of white space.

    Line ends and typography then make no difference to the encoder. Also gives the new offset of
    each old one.
    """
    kept = np.ones(len(text), dtype=bool)
    for blanks in _BLANKS.finditer(text):
        kept[blanks.start() + 1 : blanks.end()] = False
    flat = re.sub(r"\s+", " ", _UNENCODABLE.sub("\ufffd", text.translate(_STRAIGHT)))
    return flat, np.cumsum(kept) - 1


def cut_windows(flat: str, fits: Callable[[str], bool]) -> Iterator[EncoderWindow]:
    """Windows that cover a flattened text, in order.

    A stretch that does not fit is cut at its sentence end with the lowest hash, and so on.
    """
    ends = np.array([match.end() for match in _SENTENCE_END.finditer(flat)], dtype=np.int64)
    ranks = np.array([zlib.crc32(flat[max(end - 24, 0) : end + 8].encode()) for end in ends])
    pending = [(0, len(flat))] if flat else []
    while pending:
        start, end = pending.pop()
        context = _context(flat, start, end, ends)
        if end - start <= LONGEST and fits(flat[context:end]):
            yield EncoderWindow(context, start, end)
            continue
        margin = min(SHORTEST, (end - start) // 3) or 1
        first, last = np.searchsorted(ends, [start + margin, end - margin])
        if first < last:
            cut = int(ends[first + ranks[first:last].argmin()])
        else:
            middle = (start + end) // 2
            space = flat.find(" ", middle, end - margin)
            cut = middle if space < 0 else space
        pending += [(cut, end), (start, cut)]


def _context(flat: str, start: int, end: int, ends: np.ndarray) -> int:
    """Whole sentences before `start` if they fill half of the allowance, or else whole words."""
    allowance = min(CONTEXT, end - start)
    earliest = start - allowance
    if earliest <= 0:
        return 0
    after = np.searchsorted(ends, earliest)
    if after < len(ends) and ends[after] <= start - allowance // 2:
        return int(ends[after])
    space = flat.find(" ", earliest, start)
    return start if space < 0 else space
