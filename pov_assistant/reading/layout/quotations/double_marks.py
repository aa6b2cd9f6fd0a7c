"""Pairs the double quotation marks and guillemets of one paragraph.

A mark's neighbours say more than its shape, since word processors turn marks the wrong way
after a dash and before an elision.
"""

import re
from dataclasses import dataclass
from typing import Literal

from pov_assistant.reading.layout import words

_DOUBLE = re.compile(r"[\"“”„‟«»「」『』‹›]|''(?<!\S'')(?=\w)|(?<=[\w.,!?])''(?![\w'])|<<|>>")
_SHAPED_TO_OPEN = ("“", "„", "‟", "«", "「", "『", "‹", "<<")
STOPS = ".,!?…;:" + words.DASHES

_Side = Literal["open", "close", "either"]


@dataclass(frozen=True, slots=True)
class Pair:
    """A quotation, as offsets in a paragraph's plain text."""

    start: int
    end: int
    opened: bool = True
    closed: bool = True
    single: bool = False


def around(plain: str, start: int, end: int) -> tuple[str, str]:
    return plain[start - 1] if start else " ", plain[end : end + 1] or " "


def _side(plain: str, start: int, end: int) -> _Side:
    before, after = around(plain, start, end)
    if start == 0:
        return "open"
    if end == len(plain):
        return "close"
    if before == " " and after == " ":
        mark = plain[start:end]  # « French spacing », or the thin space in “ ‘this’ ”
        return "either" if mark == '"' else "open" if mark in _SHAPED_TO_OPEN else "close"
    if before == " " and plain[max(start - 2, 0)] in "'’" and not after.isalnum():
        return "either" if plain[start] == '"' else "open" if plain[start] == "“" else "close"
    if before in " ([{":
        return "either" if after in ",;:?!)" or plain[start] in "”»" else "open"
    if after == " " or (after in STOPS + ")]" and before not in words.DASHES):
        return "close"
    if before in words.DASHES + "‘" and plain[start:end] in _SHAPED_TO_OPEN and after.isalnum():
        return "open"
    return "either"


def pair_doubles(plain: str) -> list[Pair]:
    marks = [(*m.span(), _side(plain, *m.span())) for m in _DOUBLE.finditer(plain)]
    pairs: list[Pair] = []
    opened: list[int] = []
    inner: list[Pair] = []
    for at, (start, end, side) in enumerate(marks):
        before, after = around(plain, start, end)
        if before.isnumeric() and side != "open":
            later = marks[at + 1 : at + 2]
            closed_later = any(s == "close" and not plain[n - 1].isnumeric() for n, _, s in later)
            if not opened or (closed_later and len(opened) == 1):
                continue  # Inches: a 12" pipe.
        leads = after not in " ,;:?!)" or (before == " " and after in "?!")
        if side == "open" or (side == "either" and not opened and leads):
            opened.append(start)
        elif len(opened) > 1:
            pair = Pair(opened.pop(), end)
            if len(opened) == 1:
                inner.append(pair)
        elif opened:
            pairs.append(Pair(opened.pop(), end))
            inner = []
        elif (side == "either" and plain[start] == '"' and after == " ") or (
            plain[start] == "“" and after in words.DASHES + ".…"
        ):
            opened.append(start)
        elif before != " " or plain[max(start - 2, 0)] in STOPS + "'’":  # Else a ditto mark.
            pairs.append(Pair(start, end, opened=False))
    if opened:
        pairs += left_open(plain, opened, inner, single=False)
    return pairs


def left_open(plain: str, opened: list[int], inner: list[Pair], *, single: bool) -> list[Pair]:
    """The pairs of a quotation that is never closed, and of those that follow it.

    In `“Stop, I said. “Now.” I ran.` the second quotation shows where the first has ended.
    """
    start = opened[0]
    if not inner or len(opened) > 1:
        return [Pair(start, len(plain), closed=False, single=single)]
    lead = plain[start + 1 : inner[0].start]
    nested = not lead.rstrip().endswith((".", "!", "?")) or re.search(r"(?:^|\s)['‘]\w", lead)
    if nested:
        return [Pair(start, len(plain), closed=False, single=single)]
    return [Pair(start, inner[0].start, closed=False, single=single), *inner]
