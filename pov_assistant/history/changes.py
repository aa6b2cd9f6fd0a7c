"""The difference between two states of a review. It is what is saved, undone and redone.

A change holds both of its sides whole, so undoing one runs no model and no selector, and gives
back exactly what was there whichever release made it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from pov_assistant.records import Choice, Flag, Rewrite, Settings, Slot, Span
from pov_assistant.records.spans import S, bounds
from pov_assistant.review.lost import Lost
from pov_assistant.review.state import Draft, Review


@dataclass(frozen=True)
class Frame:
    """What a review has only one of."""

    draft: int
    settings: Settings
    least_risk: float


@dataclass(frozen=True)
class Notices:
    """What earlier changes have left for the writer to look at."""

    questions: tuple[Flag, ...] = ()
    lost: tuple[Lost, ...] = ()


@dataclass(frozen=True)
class Side:
    frame: Frame
    slots: tuple[Slot, ...] = ()
    choices: tuple[Choice, ...] = ()
    dismissals: tuple[Span, ...] = ()
    notices: Notices | None = None
    """None in a change that leaves them as they are."""


@dataclass(frozen=True)
class Change:
    """The parts that go, and the parts that come."""

    before: Side
    after: Side

    def reversed(self) -> "Change":
        return Change(self.after, self.before)


def whole(review: Review, draft: int) -> Side:
    result = review.result
    frame = Frame(draft, result.settings, result.least_risk)
    notices = Notices(review.questions, review.lost)
    return Side(frame, result.slots, result.choices, review.dismissed, notices)


def assemble(draft: Draft, side: Side) -> Review:
    """The opposite of `whole`."""
    frame, notices = side.frame, side.notices or Notices()
    result = Rewrite(draft.reading, frame.settings, side.choices, side.slots, frame.least_risk)
    return Review(draft, result, side.dismissals, notices.questions, notices.lost)


def between(old: Side, new: Side) -> Change:
    slots = _differing(old.slots, new.slots)
    choices = _differing(old.choices, new.choices)
    dismissals = _differing(old.dismissals, new.dismissals)
    notices = (None, None) if old.notices == new.notices else (old.notices, new.notices)
    return Change(
        Side(old.frame, slots[0], choices[0], dismissals[0], notices[0]),
        Side(new.frame, slots[1], choices[1], dismissals[1], notices[1]),
    )


def applied(old: Side, change: Change) -> Side:
    going, coming = change.before, change.after
    return Side(
        coming.frame,
        _exchanged(old.slots, going.slots, coming.slots),
        _exchanged(old.choices, going.choices, coming.choices),
        _exchanged(old.dismissals, going.dismissals, coming.dismissals),
        coming.notices or old.notices,
    )


def _differing(old: Sequence[S], new: Sequence[S]) -> tuple[tuple[S, ...], tuple[S, ...]]:
    # Nearly all are the very same objects, and need not be compared field by field.
    shared = set(map(id, old)) & set(map(id, new))
    gone, come = ({bounds(p): p for p in parts if id(p) not in shared} for parts in (old, new))
    return (
        tuple(gone[at] for at in sorted(gone) if gone[at] != come.get(at)),
        tuple(come[at] for at in sorted(come) if come[at] != gone.get(at)),
    )


def _exchanged(parts: Sequence[S], going: Sequence[S], coming: Sequence[S]) -> tuple[S, ...]:
    gone = set(map(bounds, going))
    return tuple(sorted([*(p for p in parts if bounds(p) not in gone), *coming], key=bounds))
