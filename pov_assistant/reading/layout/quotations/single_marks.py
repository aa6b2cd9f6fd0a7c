"""Pairs single quotation marks, which look just like apostrophes."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from pov_assistant.reading.layout import words
from pov_assistant.reading.layout.quotations.double_marks import STOPS, Pair, around, left_open

_SINGLE = re.compile(r"(?<![^\W_])['‘’‚]|['‘’](?![^\W_])")
_BEFORE_OPENING = " ([{/" + words.DASHES
_LAST_WORD = re.compile(r"[^\W_]*$")
_YEAR = re.compile(r"\d\ds?")
_NO_NOUN = re.compile(
    rf"\W*(?:{'|'.join(sorted(words.SMALL_WORDS))}|is|was|are|were|had|has|would|when|because|that"
    r"|which|so|if|like|again|once|all|it|s?he|they|we|you|my|his|her|\w+(?:ly|ed))\b|\)"
)
_TAG = re.compile(rf" (?:\w+ )?{words.SAYING}\b")

_Strength = Literal["stop", "word", "clipped"]
"""What a closing mark follows: "go,'" is surely one, "home'" likely, "boys'" hardly."""


@dataclass(slots=True)
class _MarkGroup:
    """A mark that can only open, and the marks up to the next such. The first has none: -1."""

    opener: int
    closers: list[tuple[int, _Strength]] = field(default_factory=list)
    elisions: list[int] = field(default_factory=list)
    """Marks that stand before a word, as in 'em and '90s."""

    def after(self, *strengths: _Strength) -> list[int]:
        return [at for at, strength in self.closers if strength in strengths]


def pair_singles(plain: str, doubles: list[Pair], british: bool) -> list[Pair]:
    """The quotations outside `doubles`. `british`: the book's speech is in single marks."""
    pairs: list[Pair] = []
    opened: list[int] = []
    inner: list[Pair] = []
    for stretch in _stretches(plain, doubles, british):
        if stretch.opener >= 0 and _opens(plain, stretch, bool(opened), british):
            opened.append(stretch.opener)
        for at in _closing(plain, opened, stretch):
            pair = Pair(opened.pop(), at + 1, single=True)
            if not opened:
                pairs.append(pair)
                inner = []
            elif len(opened) == 1:
                inner.append(pair)
        if not opened:
            pairs += _left_over(plain, stretch, pairs[-1].end if pairs else 0, british)
    if opened and _begins_speech(plain, opened[0], british):
        return pairs + left_open(plain, opened, inner, single=True)
    return pairs + inner


def _stretches(plain: str, doubles: list[Pair], british: bool) -> list[_MarkGroup]:
    stretches = [_MarkGroup(-1)]
    double = 0
    for found in _SINGLE.finditer(plain):
        at = found.start()
        while double < len(doubles) and doubles[double].end <= at:
            double += 1
        if double < len(doubles) and doubles[double].start <= at:
            continue
        closers = stretches[-1].closers
        before, after = around(plain, at, at + 1)
        leads = before in _BEFORE_OPENING or (before in ",:'‘\"“" and after.isupper())
        if before in words.DASHES and not (after.isalnum() or after in '"“'):
            closers.append((at, "stop"))
        elif leads and after not in " ,;:!?)":
            if _is_elision(plain, at, british):
                stretches[-1].elisions.append(at)
            else:
                stretches.append(_MarkGroup(at))
        elif before == " ":
            if plain[at : at + 3] == "‘ “":
                stretches.append(_MarkGroup(at))
            elif at > 1 and plain[at - 2] in STOPS + '"”':
                closers.append((at, "stop"))
        elif before.isalnum():
            closers.append((at, "clipped" if _is_clipped(plain[max(at - 12, 0) : at]) else "word"))
        elif not after.isalnum():
            closers.append((at, "stop" if before in STOPS + "\"”'’" else "word"))
    return stretches


def _starts_clause(plain: str, at: int) -> bool:
    return at == 0 or plain[max(at - 2, 0)] in STOPS


def _word_after(plain: str, at: int) -> str:
    found = words.WORD.match(plain, at + 1, at + 20)
    return found[0].lower().replace("’", "'") if found else ""


def _is_elision(plain: str, at: int, british: bool) -> bool:
    word = _word_after(plain, at)
    if plain[at] == "’" or word in words.ELISIONS or _YEAR.fullmatch(word):
        return True
    return word in words.ELISIONS_OR_WORDS and not (british and _starts_clause(plain, at))


def _is_clipped(text: str) -> bool:
    found = _LAST_WORD.search(text)
    word = found[0].lower() if found else ""
    return word.endswith(("s", "in")) or word in words.CLIPPED or word.isdigit()


def _opens(plain: str, stretch: _MarkGroup, within: bool, british: bool) -> bool:
    start, closers = stretch.opener, stretch.closers
    if not within:
        return bool(closers) or _begins_speech(plain, start, british)
    # "‘I’ll make her a ‘lowance afore I go.’" has an elision, and the speech's own closer.
    return bool(closers) and (
        not plain[start + 1].islower()
        or _starts_clause(plain, start)
        or (closers[0][0] - start < 30 and closers[0][1] != "stop")
        or bool(stretch.after("word"))
        or len(stretch.after("stop")) > 1
    )


def _begins_speech(plain: str, start: int, british: bool) -> bool:
    """Whether a mark opens speech even though nothing closes it."""
    if not british:
        return start == 0 and plain[0] == "‘"
    if not plain[start + 1].islower():
        return True
    return _starts_clause(plain, start) and _word_after(plain, start) not in words.ELISIONS_OR_WORDS


def _closing(plain: str, opened: list[int], stretch: _MarkGroup) -> list[int]:
    """The marks of a stretch that close what is open."""
    depth, stops = len(opened), stretch.after("stop")
    if len(stops) >= depth:
        return stops[:depth]
    start = opened[-1]
    cited = depth > 1 or (start > 0 and not _starts_clause(plain, start))
    likely = [at for at in stretch.after("word") if cited or _closes(plain, start, at, reach=60)]
    if not likely:
        # A noun after the mark makes it a possessive: "the 'Vette at my parents' house".
        likely = [
            at
            for at in stretch.after("clipped")
            if _closes(plain, start, at, reach=80 if cited and _NO_NOUN.match(plain, at + 1) else 0)
        ]
    return sorted(stops + likely[: depth - len(stops)])


def _closes(plain: str, start: int, at: int, reach: int = 0) -> bool:
    """Whether a mark with no stop before it closes a quotation: "'Friends' was the word"."""
    following = plain[at + 1 : at + 3].strip()[:1]
    one_word = at - start < 30 and " " not in plain[start:at]
    short = one_word or at - start < reach
    return short or following in ("", "I", *STOPS) or bool(_TAG.match(plain, at + 1))


def _left_over(plain: str, stretch: _MarkGroup, done: int, british: bool) -> Iterator[Pair]:
    """Pairs the closers that closed nothing. An elision may open one: "'Cause I say so,'"."""
    for at, strength in stretch.closers:
        if at < done or strength == "clipped":
            continue
        first, last = bisect_left(stretch.elisions, done), bisect_left(stretch.elisions, at)
        elisions = stretch.elisions[max(first, last - 20) : last]
        if strength == "word":  # The 'long way' round.
            elisions = [start for start in elisions if at - start < 40 and plain[start] != "’"]
        if elisions:
            start = next((start for start in elisions if _starts_clause(plain, start)), elisions[0])
            yield Pair(start, at + 1, single=True)
            done = at + 1
        elif british and plain[at - 1] in ".,!?":
            yield Pair(at, at + 1, opened=False, single=True)
            done = at + 1
