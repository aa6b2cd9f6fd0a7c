"""The difference between two states of a review. It is what is saved, undone and redone.

A change holds both of its sides whole, so undoing one runs no model and no selector, and gives
back exactly what was there whichever release made it. Of slots that a new draft has only shifted,
which may be a whole book's, it holds the two places.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from pov_assistant.records import Choice, Flag, Rewrite, Settings, Slot, Span
from pov_assistant.records.shifting import moved_slots
from pov_assistant.records.spans import S, bounds, starting_in, unshared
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
    shifted: tuple[Span, ...] = ()
    """Stretches whose slots are those of the other side's, which lists them in the same order."""


@dataclass(frozen=True)
class Change:
    """The parts that go, and the parts that come."""

    before: Side
    after: Side

    def reversed(self) -> "Change":
        return Change(self.after, self.before)

    def shifts(self) -> Iterator[tuple[Span, int]]:
        """Each stretch whose slots are shifted, and by how many characters."""
        for was, now in zip(self.before.shifted, self.after.shifted, strict=True):
            yield was, now.start - was.start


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
    pairs = list(_shifted(old.slots, new.slots)) if old.frame.draft != new.frame.draft else []
    was, now = (tuple(pair[side] for pair in pairs) for side in (0, 1))
    slots = _differing(_outside(old.slots, was), _outside(new.slots, now))
    choices = _differing(old.choices, new.choices)
    dismissals = _differing(old.dismissals, new.dismissals)
    notices = (None, None) if old.notices == new.notices else (old.notices, new.notices)
    return Change(
        Side(old.frame, slots[0], choices[0], dismissals[0], notices[0], was),
        Side(new.frame, slots[1], choices[1], dismissals[1], notices[1], now),
    )


def applied(old: Side, change: Change) -> Side:
    going, coming = change.before, change.after
    slots = list(coming.slots)
    for was, by in change.shifts():
        slots += moved_slots(starting_in(old.slots, *bounds(was)), by)
    return Side(
        coming.frame,
        _exchanged(_outside(old.slots, going.shifted), going.slots, slots),
        _exchanged(old.choices, going.choices, coming.choices),
        _exchanged(old.dismissals, going.dismissals, coming.dismissals),
        coming.notices or old.notices,
    )


def _shifted(old: Sequence[Slot], new: Sequence[Slot]) -> Iterator[tuple[Span, Span]]:
    """The old and new place of each run of slots that differ in nothing else."""
    # A shifted copy shares its candidates with the slot that it was made from.
    numbers = {id(slot.candidates): at for at, slot in enumerate(new)}

    def shift(at: int) -> tuple[int, int]:
        """In places of the list, and in characters."""
        twin = numbers.pop(id(old[at].candidates), None)
        return (0, 0) if twin is None else (twin - at, new[twin].start - old[at].start)

    for (places, by), group in groupby(range(len(old)), key=shift):
        run = list(group)
        if by:
            copies = moved_slots(old[run[0] : run[-1] + 1], by)
            same = {at for at, copy in zip(run, copies, strict=True) if copy == new[at + places]}
            for is_same, part in groupby(run, key=same.__contains__):
                slots = [old[at] for at in part]
                if is_same:
                    start, end = slots[0].start, slots[-1].end
                    yield Span(start, end), Span(start + by, end + by)


def _outside(slots: Sequence[Slot], stretches: Sequence[Span]) -> Sequence[Slot]:
    inside = {id(slot) for span in stretches for slot in starting_in(slots, *bounds(span))}
    return [slot for slot in slots if id(slot) not in inside] if inside else slots


def _differing(old: Sequence[S], new: Sequence[S]) -> tuple[tuple[S, ...], tuple[S, ...]]:
    # Nearly all are the very same objects, and need not be compared field by field.
    gone, come = ({bounds(part): part for part in parts} for parts in unshared(old, new))
    return (
        tuple(gone[at] for at in sorted(gone) if gone[at] != come.get(at)),
        tuple(come[at] for at in sorted(come) if come[at] != gone.get(at)),
    )


def _exchanged(parts: Sequence[S], going: Sequence[S], coming: Sequence[S]) -> tuple[S, ...]:
    gone = set(map(bounds, going))
    return tuple(sorted([*(p for p in parts if bounds(p) not in gone), *coming], key=bounds))
