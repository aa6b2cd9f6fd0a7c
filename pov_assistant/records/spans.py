"""Stretches of the source, and the two things done to one: it is edited or it is flagged."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import compress, count
from operator import attrgetter, is_not
from typing import Literal, TypeVar

from pov_assistant.errors import InputError

FlagKind = Literal[
    "layout",  # What is narration may have been misjudged, or some lies outside the main text.
    "author-note",
    "agreement",
    "past-or-present",
    "left-as-is",
    "aside",
    "looking-back",
    "generic-we",
    "time-word",
    "tense",
    "flashback",  # It covers the whole flashback, and is answered on its first verb.
    "hedge",
    "own-telling",
    "kin-name",
    "name-or-pronoun",
    "named-twice",
    "who-is-meant",
    "right-person",
    "group",  # Whether a "they" includes the viewpoint character.
    "absent",  # The viewpoint character is not in a scene.
    "other-mind",
    "awkward",
    "namesake",
    "renaming",
    "thought",
    "number",  # The writer's own words may be singular or plural.
    "own-words",  # The writer's own wording may be out of date.
    "who-tells",  # A new draft leaves a chapter's narrator in doubt.
]
ON_WHO_IS_MEANT: tuple[FlagKind, ...] = ("who-is-meant", "right-person")


_WEIGHT_OF_TENSE = 5


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int

    def __post_init__(self) -> None:
        if not 0 <= self.start <= self.end:
            raise InputError(
                f"{self.start} to {self.end} is no stretch of text: "
                "give a start of 0 or more and an end that is not before it."
            )

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


S = TypeVar("S", bound=Span)
_START, _END = attrgetter("start"), attrgetter("end")


def bounds(span: Span) -> tuple[int, int]:
    return span.start, span.end


def overlapping(spans: Sequence[S], start: int, end: int) -> Sequence[S]:
    """Those of `spans`, which are sorted and do not overlap, that reach into a stretch."""
    first = bisect_right(spans, start, key=_END)
    return spans[first : bisect_left(spans, end, first, key=_START)]


def starting_in(spans: Sequence[S], start: int, end: int) -> Sequence[S]:
    """Those of `spans`, which are sorted, that start in a stretch."""
    first = bisect_left(spans, start, key=_START)
    return spans[first : bisect_left(spans, end, first, key=_START)]


def in_order(spans: Iterable[S]) -> list[S]:
    return sorted(spans, key=_START)


def unshared(old: Sequence[S], new: Sequence[S]) -> tuple[list[S], list[S]]:
    """The objects that only one list holds. It is quick where a book's differ in one place."""
    most = min(len(old), len(new))
    head = next(compress(count(), map(is_not, old, new)), most)
    tail = next(compress(count(), map(is_not, reversed(old), reversed(new))), most)
    tail = min(tail, most - head)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    shared = set(map(id, old)) & set(map(id, new))
    return [s for s in old if id(s) not in shared], [s for s in new if id(s) not in shared]


@dataclass(frozen=True, slots=True)
class Edit(Span):
    replacement: str


@dataclass(frozen=True, slots=True)
class Flag(Span):
    """Something a person should look at."""

    reason: str
    """A full sentence in a writer's words."""
    title: str
    """A few words for a list of flags: "Name or pronoun?"."""
    risk: float = 0.5
    """From 0 to 1: how likely it is that the writer will want to step in."""
    kind: FlagKind = "layout"
    """What code goes by. The wording is for the writer alone."""

    @property
    def place(self) -> Span:
        """Where it is answered: for a flashback, at its first verb."""
        return Span(self.start, self.start + 1) if self.kind == "flashback" else self

    @property
    def standing(self) -> float:
        """What a step of thoroughness goes by: the risk, with ties broken evenly through the text.

        A doubt about tense takes one look to settle, so a slighter one is worth showing.
        """
        weight = _WEIGHT_OF_TENSE if self.kind in ("tense", "flashback") else 1
        return weight * self.risk + self.start * 0.618 % 1 * 1e-5


def apply_edits(source: str, edits: Iterable[Edit]) -> str:
    """The source with the edits, which are sorted and do not overlap, applied."""
    pieces, at = [], 0
    for edit in edits:
        pieces += [source[at : edit.start], edit.replacement]
        at = edit.end
    return "".join([*pieces, source[at:]])
