"""Pairs the quotation marks of one paragraph.

A mark's neighbours say more than its shape, since word processors turn marks the wrong way
after a dash and before an elision.
"""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from pov_assistant.reading.layout import words

_DOUBLE = re.compile(r"[\"“”„‟«»「」『』‹›]|''(?<!\S'')(?=\w)|(?<=[\w.,!?])''(?![\w'])|<<|>>|``")
_SINGLE = re.compile(r"(?<![^\W_])['‘’‚]|['‘’](?![^\W_])")
_SHAPED_TO_OPEN = ("“", "„", "‟", "«", "「", "『", "‹", "<<", "``")
_BEFORE_OPENING = " ([{/" + words.DASHES
_STOPS = ".,!?…;:" + words.DASHES
_LAST_WORD = re.compile(r"[^\W_]*$")

_Side = Literal["open", "close", "either"]
_Strength = Literal["stop", "word", "clipped"]
"""What a single closing mark follows: "go,'" is surely one, "home'" likely, "boys'" hardly."""


@dataclass(frozen=True, slots=True)
class Pair:
    """A quotation, as offsets in a paragraph's plain text."""

    start: int
    end: int
    opened: bool = True
    closed: bool = True
    single: bool = False


def find_pairs(plain: str, *, british: bool) -> list[Pair]:
    """The outermost quotations, in order. `british`: the book's speech is in single marks."""
    doubles = _pair_doubles(plain)
    singles = _pair_singles(plain, [p for p in doubles if p.opened and p.closed], british)
    outermost: list[Pair] = []
    for pair in sorted(doubles + singles, key=lambda p: p.start if p.opened else p.end - 1):
        at = pair.start if pair.opened else pair.end - 1
        if not outermost or at >= outermost[-1].end:
            outermost.append(pair)
    return outermost


def _around(plain: str, start: int, end: int) -> tuple[str, str]:
    return plain[start - 1] if start else " ", plain[end : end + 1] or " "


def _side(plain: str, start: int, end: int) -> _Side:
    before, after = _around(plain, start, end)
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
    if after == " " or (after in _STOPS + ")]" and before not in words.DASHES):
        return "close"
    if before in words.DASHES + "‘" and plain[start:end] in _SHAPED_TO_OPEN and after.isalnum():
        return "open"
    return "either"


def _pair_doubles(plain: str) -> list[Pair]:
    marks = [(*m.span(), _side(plain, *m.span())) for m in _DOUBLE.finditer(plain)]
    pairs: list[Pair] = []
    opened: list[int] = []
    inner: list[Pair] = []
    for at, (start, end, side) in enumerate(marks):
        before, after = _around(plain, start, end)
        if (before.isdigit() or before in "½¼¾") and side != "open":
            closed_later = at + 1 < len(marks) and marks[at + 1][2] == "close"
            if not opened or (closed_later and len(opened) == 1):
                continue  # Inches: a 12" pipe.
        if side == "open" or (side == "either" and not opened and after not in " ,;:?!)"):
            opened.append(start)
        elif len(opened) > 1:
            pair = Pair(opened.pop(), end)
            if len(opened) == 1:
                inner.append(pair)
        elif opened:
            pairs.append(Pair(opened.pop(), end))
            inner = []
        elif side == "either" and plain[start] == '"' and after == " ":
            opened.append(start)
        else:
            pairs.append(Pair(start, end, opened=False))
    if opened:
        pairs += _left_open(plain, opened, inner, single=False)
    return pairs


def _left_open(plain: str, opened: list[int], inner: list[Pair], *, single: bool) -> list[Pair]:
    """In `“Stop, I said. “Now.” I ran.` the second quotation shows where the first has ended."""
    start = opened[0]
    if not inner or len(opened) > 1:
        return [Pair(start, len(plain), closed=False, single=single)]
    lead = plain[start + 1 : inner[0].start]
    nested = not lead.rstrip().endswith((".", "!", "?")) or re.search(r"(?:^|\s)['‘]\w", lead)
    if nested:
        return [Pair(start, len(plain), closed=False, single=single)]
    return [Pair(start, inner[0].start, closed=False, single=single), *inner]


def _pair_singles(plain: str, doubles: list[Pair], british: bool) -> list[Pair]:
    openers, closers = _single_marks(plain, doubles)
    if not openers and not closers:
        return []
    pairs: list[Pair] = []
    opened: list[int] = []
    inner: list[Pair] = []
    following = 0
    for (start, sure), (limit, _) in pairwise([(-1, False), *openers, (len(plain), False)]):
        own = []
        while following < len(closers) and closers[following][0] < limit:
            own.append(closers[following])
            following += 1
        stops = [at for at, strength in own if strength == "stop"]
        if start >= 0 and (sure or (not opened and _elision_opens(plain, start, own))):
            if own or opened or _begins_speech(plain, start, british):
                opened.append(start)
        for at in _closing(plain, opened, own, stops):
            pair = Pair(opened.pop(), at + 1, single=True)
            if not opened:
                pairs.append(pair)
                inner = []
            elif len(opened) == 1:
                inner.append(pair)
        if british:
            done = pairs[-1].end if pairs else 0
            strays = [at for at in stops if at >= done and not opened and plain[at - 1] in ".,!?"]
            pairs += [Pair(at, at + 1, opened=False, single=True) for at in strays]
    if opened and _begins_speech(plain, opened[0], british):
        return pairs + _left_open(plain, opened, inner, single=True)
    return pairs + inner


def _single_marks(
    plain: str, doubles: list[Pair]
) -> tuple[list[tuple[int, bool]], list[tuple[int, _Strength]]]:
    """Outside double marks: each opener and whether it surely is one, and each closer."""
    openers: list[tuple[int, bool]] = []
    closers: list[tuple[int, _Strength]] = []
    double = 0
    for found in _SINGLE.finditer(plain):
        at = found.start()
        while double < len(doubles) and doubles[double].end <= at:
            double += 1
        if double < len(doubles) and doubles[double].start <= at:
            continue
        before, after = _around(plain, at, at + 1)
        leads = before in _BEFORE_OPENING or (before in ",:'‘\"“" and after.isupper())
        if before in words.DASHES and not (after.isalnum() or after in '"“'):
            closers.append((at, "stop"))
        elif leads and after not in " ,;:!?)":
            word = words.WORD.match(plain, at + 1, at + 20)
            bare = word[0].lower().replace("’", "'") if word else ""
            elided = bare in words.ELISIONS or bool(re.fullmatch(r"\d\ds?", bare))
            openers.append((at, not elided and plain[at] != "’"))
        elif before == " ":
            if plain[at] == "‘" and at + 1 < len(plain) and plain[at + 2 : at + 3] in ("“", '"'):
                openers.append((at, True))
            elif at > 1 and plain[at - 2] in _STOPS + '"”':
                closers.append((at, "stop"))
        elif before.isalnum():
            closers.append((at, "clipped" if _is_clipped(plain[max(at - 12, 0) : at]) else "word"))
        elif not after.isalnum():
            closers.append((at, "stop" if before in _STOPS + "\"”'’" else "word"))
    return openers, closers


def _is_clipped(text: str) -> bool:
    found = _LAST_WORD.search(text)
    word = found[0].lower() if found else ""
    return word.endswith(("s", "in")) or word in words.CLIPPED or word.isdigit()


def _elision_opens(plain: str, start: int, closers: list[tuple[int, _Strength]]) -> bool:
    """Whether what looks like an elision opens a quotation: "'Cause I said so,' she said"."""
    if any(strength == "stop" for _, strength in closers):
        return True
    # The 'long way' round, but not rock 'n' roll.
    near = [at for at, strength in closers if strength == "word" and at - start < 40]
    return bool(near) and plain[start] != "’"


def _begins_speech(plain: str, start: int, british: bool) -> bool:
    """Whether a single mark opens speech even though nothing closes it."""
    if not british and (start > 0 or plain[0] != "‘"):
        return False
    return plain[start] == "‘" or not plain[start + 1 : start + 2].islower() or start == 0


def _closing(
    plain: str, opened: list[int], closers: list[tuple[int, _Strength]], stops: list[int]
) -> list[int]:
    """Of the marks before the next opener, those that close what is open."""
    depth = len(opened)
    if len(stops) >= depth:
        return stops[:depth]
    likely = [at for at, strength in closers if strength == "word"]
    if not likely and (depth > 1 or not stops):
        start = opened[-1]
        in_sentence = start > 0 and not words.ends_sentence(plain[max(start - 20, 0) : start])
        likely = [
            at
            for at, strength in closers
            if strength == "clipped"
            and (in_sentence or depth > 1 or _closes_clipped(plain, start, at))
        ]
    return sorted(stops + likely[: depth - len(stops)])


def _closes_clipped(plain: str, start: int, at: int) -> bool:
    """ "'Friends' was the word" and "'What I want is'—I coughed", but not "'The boys' coats"."""
    after = plain[at + 1 : at + 3].strip()[:1]
    return after in ("", "I", *_STOPS) or (at - start < 30 and " " not in plain[start:at])
