"""Keeps the mentions and verbs of a reworded sentence live when the settings change.

A rewording is stored as the words that the writer typed. They began as the retold sentence, so
this is a three-way merge: what the new settings change in that sentence is changed in the typed
words too, wherever those still have it.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from pov_assistant.records import Choice, Edit, Rewrite, Span, apply_edits
from pov_assistant.records.spans import bounds, overlapping
from pov_assistant.review.excerpts import rewritten
from pov_assistant.review.voices import ANY_PRONOUN

_TOKEN = re.compile(r"\w+|[^\w\s]")
_LOWER_CASE = (ANY_PRONOUN - {"i"}) | {"the", "a", "an"}


@dataclass(frozen=True, slots=True)
class Merged:
    text: str
    own_words: str
    """Those that follow no setting, with a dot in place of each of the others."""
    is_whole: bool
    """False if the writer has replaced one of the sentence's mentions or verbs, or has put a word
    before a name that is now a pronoun, or the reverse."""


def choices_inside(bare: Rewrite, rewording: Choice) -> Iterator[Choice]:
    """For each slot under a rewording, the candidate that the typed words have in its place.

    `bare` is the rewrite without the rewording.
    """
    match = _Match(bare, rewording)
    for slot in overlapping(bare.slots, *bounds(rewording)):
        if rewording.contains(slot):
            typed = match.around(slot)
            present = [
                candidate
                for candidate in slot.candidates
                if re.search(rf"(?<!\w){re.escape(candidate.text)}(?!\w)", typed, re.IGNORECASE)
            ]
            best = max(present, key=lambda c: len(c.text.split()), default=slot.candidates[0])
            yield Choice(slot.start, slot.end, best.text, best.meaning)


def merged(old: Rewrite, new: Rewrite, rewording: Choice, now: Span) -> Merged:
    """The typed words under the new settings. Both rewrites have `choices_inside` in its place.

    `now` is where the same words are in the source of `new`.
    """
    match = _Match(old, rewording)
    slots = overlapping(old.slots, *bounds(rewording))
    replaced = [slot for slot in slots if match.find(_with_edits(old, slot)) is None]
    there = _offsets(old.source, rewording, new.source, now)
    back = _offsets(new.source, now, old.source, rewording)

    def in_old(edits: Iterable[Edit]) -> list[Span]:
        return [Span(back(edit.start), back(edit.end)) for edit in edits if now.contains(edit)]

    changed = in_old(overlapping(new.edits, *bounds(now)))
    changed += filter(rewording.contains, overlapping(old.edits, *bounds(rewording)))
    # A verb whose subject the writer has replaced does not follow that subject any more.
    orphans: list[Span] = [edit for slot in replaced for edit in slot.edits]
    for slot in overlapping(new.slots, *bounds(now)):
        if any(each.start == back(slot.start) for each in replaced):
            orphans += in_old(slot.edits)
    edits, stuck, is_whole = [], [], not replaced
    for place in _joined(changed):
        words = rewritten(new, there(place.start), there(place.end))
        if words == (was := rewritten(old, *bounds(place))):
            continue
        found = match.find(place)
        if found is None or any(map(place.overlaps, orphans)):
            is_whole = False
            stuck.append(was if found else "")
        else:
            edits.append(Edit(*bounds(found), match.with_capital(place, found, words)))
            # A word that goes with a name may not go with a pronoun: "poor Mara", "poor I".
            if _is_pronoun(words) != _is_pronoun(was) and match.follows_own_word(found):
                is_whole = False
    own_words = " ".join([match.own_words(), *stuck])
    return Merged(apply_edits(rewording.text or "", edits), own_words, is_whole)


class _Match:
    """Pairs the words of a retold stretch with those that the writer typed over it."""

    def __init__(self, result: Rewrite, rewording: Choice) -> None:
        self._edits = overlapping(result.edits, *bounds(rewording))
        self._start = rewording.start
        self._retold, self._typed = rewritten(result, *bounds(rewording)), rewording.text or ""
        self._old, self._new = (list(_TOKEN.finditer(text)) for text in (self._retold, self._typed))
        old, new = ([token[0].lower() for token in tokens] for tokens in (self._old, self._new))
        blocks = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
        self._pairs = {i + step: j + step for i, j, size in blocks for step in range(size)}

    def find(self, span: Span) -> Span | None:
        """Where the typed words have what a stretch of the source was retold as."""
        start, end = map(self._in_retold, bounds(span))
        tokens = self._tokens(start, end)
        if not tokens or any(token not in self._pairs for token in tokens):
            return None
        by = self._new[self._pairs[tokens[0]]].start() - self._old[tokens[0]].start()
        is_same = _plain(self._typed[start + by : end + by]) == _plain(self._retold[start:end])
        return Span(start + by, end + by) if is_same and start + by >= 0 else None

    def around(self, span: Span) -> str:
        """The typed words between the nearest shared ones on either side of a stretch."""
        tokens = self._tokens(*map(self._in_retold, bounds(span)))
        before = [j for i, j in self._pairs.items() if i < tokens.start]
        after = [j for i, j in self._pairs.items() if i >= tokens.stop]
        start = self._new[before[-1]].end() if before else 0
        return self._typed[start : self._new[after[0]].start() if after else None]

    def own_words(self) -> str:
        shared = set(self._pairs.values())
        pieces = (Edit(*self._new[at].span(), "·") for at in sorted(shared))
        return apply_edits(self._typed, pieces)

    def follows_own_word(self, found: Span) -> bool:
        before = bisect_right(self._new, found.start, key=lambda token: token.end()) - 1
        return before >= 0 and self._new[before][0].isalpha() and before not in self._pairs.values()

    def with_capital(self, place: Span, found: Span, words: str) -> str:
        """The new words, where the writer has moved the old ones to or from a sentence's start."""
        at = self._in_retold(place.start)
        was, typed = self._retold[at], self._typed[found.start]
        opened, opens = _opens(self._retold, at), _opens(self._typed, found.start)
        if typed.isupper() and (was.islower() or (opens and not opened)):
            return words[:1].upper() + words[1:]
        first = _TOKEN.search(words)
        if opened and not opens and first and first[0].lower() in _LOWER_CASE:
            return words[:1].lower() + words[1:]
        return words

    def _in_retold(self, at: int) -> int:
        before = (edit for edit in self._edits if edit.start < at)
        return at - self._start + sum(len(e.replacement) - (e.end - e.start) for e in before)

    def _tokens(self, start: int, end: int) -> range:
        first = bisect_right(self._old, start, key=lambda token: token.end())
        return range(first, bisect_left(self._old, end, first, key=lambda token: token.start()))


def _with_edits(result: Rewrite, span: Span) -> Span:
    """A stretch, widened over the edits that it cuts: "I" is part of one in "I'm"."""
    parts = [span, *overlapping(result.edits, *bounds(span))]
    return Span(min(part.start for part in parts), max(part.end for part in parts))


def _offsets(old: str, was: Span, new: str, now: Span) -> Callable[[int], int]:
    """From an offset in a stretch to one in the same words elsewhere, with other white space."""
    before, after = (
        [at for at in range(*bounds(span)) if not text[at].isspace()]
        for text, span in ((old, was), (new, now))
    )

    def moved(at: int) -> int:
        passed = bisect_left(before, at)
        if passed < len(before) and before[passed] == at:
            return after[passed]
        return after[passed - 1] + 1 if passed else now.start

    return moved


def _joined(spans: list[Span]) -> list[Span]:
    """Those that overlap or touch become one."""
    joined: list[Span] = []
    for span in sorted(spans, key=bounds):
        if joined and span.start <= joined[-1].end:
            last = joined.pop()
            span = Span(last.start, max(last.end, span.end))
        joined.append(Span(*bounds(span)))
    return joined


def _is_pronoun(words: str) -> bool:
    first = _TOKEN.search(words)
    return first is not None and first[0].lower() in ANY_PRONOUN


def _plain(words: str) -> str:
    return re.sub(r"\s", " ", words.lower())


def _opens(text: str, at: int) -> bool:
    """Whether a sentence starts at this offset."""
    gap = re.split(r"\w", text[:at])[-1]
    return len(gap) == at or any(stop in gap for stop in ".!?")
