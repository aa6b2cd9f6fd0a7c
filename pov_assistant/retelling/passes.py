"""The protocol of a pass, and how the slots of several become one list with its edits."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import Protocol

from pov_assistant.records import Reading, Settings, Slot, Span
from pov_assistant.records.result import SlotKind
from pov_assistant.records.spans import bounds, overlapping, starting_in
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
    known = set(map(id, old))
    slots: list[Slot] = []
    for each in passes:
        own = [slot for slot in old if slot.kind in each.kinds]
        added = []
        for slot in each.offer(own, changed, progress):
            if id(slot) in known:
                added.append(slot)
            elif (slot.kind == "name" or not settings.leaves_alone(slot)) and not pins.hides(slot):
                added.append(pins.pin(slot))
        if slots:
            added = [slot for slot in added if not overlapping(slots, slot.start, slot.end)]
        slots = sorted([*slots, *added], key=lambda slot: slot.start)
    kept = set(map(id, slots))
    touched = [*(s for s in slots if id(s) not in known), *(s for s in old if id(s) not in kept)]
    edited: dict[int, Slot] = {}
    for paragraph in _paragraphs(reading, [*touched, *changed]):
        before = {slot.start: slot for slot in starting_in(old, *bounds(paragraph))}
        for slot in with_edits(reading, paragraph, starting_in(slots, *bounds(paragraph)), pins):
            edited[slot.start] = before[slot.start] if before.get(slot.start) == slot else slot
    return tuple(edited.get(slot.start, slot) for slot in slots)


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
