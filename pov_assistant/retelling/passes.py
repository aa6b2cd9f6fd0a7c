"""The protocol of a pass, and how the slots of several become one list with its edits."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Protocol

from pov_assistant.records import Reading, Settings, Slot, Span
from pov_assistant.records.result import SlotKind
from pov_assistant.records.spans import bounds, in_order, overlapping, starting_in, unshared
from pov_assistant.retelling.editing import with_edits
from pov_assistant.retelling.pinning import Pins
from pov_assistant.runtime import Progress, silent


class Pass(Protocol):
    """One kind of change. It says what could stand where, and writes no edits."""

    @property
    def kinds(self) -> tuple[SlotKind, ...]:
        """Those of its slots. No two passes of a rewrite share one."""

    def offer(
        self, old: Sequence[Slot], changed: Sequence[Span], progress: Progress
    ) -> Iterable[Slot]:
        """All its slots, sorted and not overlapping: new ones wherever `changed` bears on them,
        and elsewhere the very objects of `old`. At first `changed` is the whole text."""


def retell(
    reading: Reading,
    settings: Settings,
    pins: Pins,
    passes: Iterable[Pass],
    old: Sequence[Slot] = (),
    changed: Sequence[Span] | None = None,
    progress: Progress = silent,
) -> tuple[Slot, ...]:
    """The passes' slots, pinned and with their edits. Unchanged ones stay the same objects.

    Where slots overlap the earlier pass holds, and there is none where the writer left the text
    alone or reworded it. Only a new name goes into the chapters that are left alone too.
    """
    changed = [Span(0, len(reading.text))] if changed is None else changed
    slots: list[Slot] = []
    fresh: list[Slot] = []
    for each in passes:
        kinds = each.kinds
        own = [slot for slot in old if slot.kind in kinds]
        offered = list(each.offer(own, changed, progress))
        new = unshared(own, offered)[1]
        # Old slots never overlap, so only a new one can be in an old one's way.
        gone = {id(s) for s in new} | {
            id(s) for f in fresh for s in overlapping(offered, *bounds(f))
        }
        new = [
            pins.pin(slot)
            for slot in new
            if (slot.kind == "name" or not settings.leaves_alone(slot)) and not pins.hides(slot)
            if not overlapping(slots, slot.start, slot.end)
        ]
        fresh += new
        slots = in_order([*slots, *(slot for slot in offered if id(slot) not in gone), *new])
    for paragraph in _paragraphs(reading, [*chain(*unshared(old, slots)), *changed]):
        before = {slot.start: slot for slot in starting_in(old, *bounds(paragraph))}
        first = bisect_left(slots, paragraph.start, key=lambda slot: slot.start)
        edited = with_edits(reading, paragraph, starting_in(slots, *bounds(paragraph)), pins)
        for at, slot in enumerate(edited, first):
            slots[at] = before[slot.start] if before.get(slot.start) == slot else slot
    return tuple(slots)


def _paragraphs(reading: Reading, spans: Iterable[Span]) -> list[Span]:
    """Those in which the spans start, each with the white space after it."""
    blocks = reading.layout.blocks
    numbers = {bisect_right(blocks, span.start, key=lambda block: block.start) for span in spans}
    return [
        Span(
            blocks[after - 1].start if after else 0,
            blocks[after].start if after < len(blocks) else len(reading.text),
        )
        for after in sorted(numbers)
    ]
