"""Offers a slot for each verb of the narration that another tense may change."""

from collections.abc import Iterator, Sequence

from pov_assistant.records import Candidate, Meaning, Reading, Settings, Slot, Span
from pov_assistant.records.result import SlotKind
from pov_assistant.records.spans import overlapping
from pov_assistant.retelling.pinning import Pins
from pov_assistant.retelling.thoughts import kept_thoughts
from pov_assistant.runtime import Progress


class TensePass:
    kinds: tuple[SlotKind, ...] = ("verb", "time")

    def __init__(self, reading: Reading, settings: Settings, pins: Pins) -> None:
        self._reading, self._settings, self._pins = reading, settings, pins

    def offer(
        self, old: Sequence[Slot], changed: Sequence[Span], progress: Progress
    ) -> Iterator[Slot]:
        slots = {slot.start: slot for slot in old}
        thoughts = kept_thoughts(self._reading, self._settings)
        for verb in self._reading.verbs:
            if not any(map(verb.overlaps, changed)):
                yield from filter(None, [slots.get(verb.start)])
                continue
            tense = self._settings.tense_at(verb)
            if tense and tense != verb.tense and not overlapping(thoughts, verb.start, verb.end):
                candidates = (Candidate("", 1.0, "verb", meaning=Meaning(tense)),)
                yield Slot(verb.start, verb.end, verb.lemma, candidates, kind="verb")
