"""Unmarked thoughts: which of them stay in the narrator's own words, and their italics."""

from collections.abc import Iterator, Sequence

from pov_assistant.records import Candidate, Flag, Likely, Meaning, Reading, Settings, Slot, Span
from pov_assistant.records.result import SlotKind
from pov_assistant.runtime import Progress

LIKELY = 0.5


def kept_thoughts(reading: Reading, settings: Settings) -> list[Likely]:
    """The thoughts in which no pass changes a word, sorted."""
    if settings.thoughts == "retell":
        return []
    return [
        thought
        for thought in reading.thoughts
        if thought.probability >= LIKELY and not any(map(thought.overlaps, settings.narrated))
    ]


class ItalicsPass:
    """Offers italics for each kept thought.

    In text and Markdown they are asterisks. In a Word file no character changes, and the exporter
    formats the stretches of `Rewrite.italics`.
    """

    kinds: tuple[SlotKind, ...] = ("thought",)

    def __init__(self, reading: Reading, settings: Settings) -> None:
        self._reading, self._settings = reading, settings

    def offer(
        self, old: Sequence[Slot], changed: Sequence[Span], progress: Progress
    ) -> Iterator[Slot]:
        slots = {slot.start: slot for slot in old}
        for thought in kept_thoughts(self._reading, self._settings):
            if not any(map(thought.overlaps, changed)):
                yield from filter(None, [slots.get(thought.start)])
            elif slot := self._slot(thought):
                yield slot

    def _slot(self, thought: Likely) -> Slot | None:
        reading = self._reading
        marks = [m for m in reading.layout.marks if m.kind == "italic" and m.overlaps(thought)]
        if any(mark.contains(thought) for mark in marks):
            return None
        words = reading.text[thought.start : thought.end]
        # With another sign than a stressed word inside it has, the two nest as Markdown expects.
        sign = "" if reading.is_formatted else "_" if "*" in words else "*"
        sure = thought.probability
        candidates = (
            Candidate(f"{sign}{words}{sign}", sure, "words", "In italics", Meaning("italics")),
            Candidate(words, round(1 - sure, 3), "words", "As it was", Meaning("words")),
        )
        reason = "This was taken for a direct thought, so it was kept and set in italics."
        flag = Flag(thought.start, thought.end, reason, "A thought?", round(1 - sure, 3), "thought")
        return Slot(thought.start, thought.end, "A thought", candidates, flag=flag, kind="thought")
