"""A story under review: its draft, its rewrite and what is left to check."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import Self

from pov_assistant.manuscripts import Manuscript, open_flags
from pov_assistant.records import Flag, Reading, Rewrite, Span
from pov_assistant.records.spans import bounds, overlapping
from pov_assistant.review.lost import Lost

LONGEST_PHRASE = 60
"""A flag on more characters than this is about a passage, not about a mention inside it."""


@dataclass(frozen=True, eq=False)
class Draft:
    manuscript: Manuscript
    reading: Reading

    @cached_property
    def words(self) -> int:
        return len(self.reading.text.split())


@dataclass(frozen=True, slots=True)
class Doubt(Span):
    """One place to check, with every reason for it. Its span is a slot's where it is about one."""

    flags: tuple[Flag, ...]
    """Riskiest first."""
    is_open: bool


@dataclass(frozen=True)
class Review:
    draft: Draft
    result: Rewrite
    dismissed: tuple[Span, ...] = ()
    """Doubts on no slot that the writer has seen and let stand."""
    questions: tuple[Flag, ...] = ()
    """Flags on the writer's own decisions, which a later change may have outdated. Sorted."""
    lost: tuple[Lost, ...] = ()
    """The decisions that are no longer in force, oldest first."""

    @classmethod
    def of(cls, manuscript: Manuscript, result: Rewrite) -> Self:
        return cls(Draft(manuscript, result.reading), result)

    def with_result(self, result: Rewrite) -> Self:
        """Another rewrite of the same manuscript."""
        if result.reading is self.draft.reading:
            return replace(self, result=result)
        return replace(self, draft=Draft(self.draft.manuscript, result.reading), result=result)

    def place_of(self, flag: Flag) -> tuple[int, int]:
        """The bounds of the doubt that a flag belongs to."""
        start, end = bounds(flag.place)
        slots = overlapping(self.result.slots, start, end) if end - start <= LONGEST_PHRASE else ()
        return bounds(slots[0] if slots else flag)

    @cached_property
    def doubts(self) -> tuple[Doubt, ...]:
        """In reading order, the settled ones included."""
        flags = (*open_flags(self.draft.manuscript, self.result), *self.questions)
        unsettled = {id(flag): flag for flag in flags}
        dismissed = set(map(bounds, self.dismissed))
        every = {id(flag): flag for flag in self.result.all_flags} | unsettled
        places: dict[tuple[int, int], list[Flag]] = defaultdict(list)
        for flag in sorted(every.values(), key=attrgetter("risk"), reverse=True):
            places[self.place_of(flag)].append(flag)
        return tuple(
            Doubt(
                *place,
                tuple(places[place]),
                place not in dismissed and not unsettled.keys().isdisjoint(map(id, places[place])),
            )
            for place in sorted(places)
        )

    @cached_property
    def open_doubts(self) -> tuple[Doubt, ...]:
        return tuple(doubt for doubt in self.doubts if doubt.is_open)

    @property
    def open_questions(self) -> list[Flag]:
        answered = set(map(bounds, self.dismissed))
        return [flag for flag in self.questions if self.place_of(flag) not in answered]
