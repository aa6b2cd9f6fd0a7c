"""Offers a slot for each verb and word of time that another tense may change."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby

from pov_assistant.records import Candidate, Flag, Likely, Reading, Settings, Slot, Span, Verb
from pov_assistant.records.reading import Tense
from pov_assistant.records.result import SlotKind
from pov_assistant.records.spans import bounds, overlapping, starting_in
from pov_assistant.retelling.pinning import Pins
from pov_assistant.retelling.tense import flashbacks, forms
from pov_assistant.retelling.tense.doubts import doubt, ranked
from pov_assistant.retelling.tense.echoes import repeated_by
from pov_assistant.retelling.tense.frames import REACH, Frames
from pov_assistant.retelling.tense.hedges import hedge_at
from pov_assistant.retelling.tense.times import time_slot
from pov_assistant.retelling.thoughts import LIKELY, kept_thoughts
from pov_assistant.runtime import Progress

_HEDGE_RISK = 0.5
_UNDER_HALF = 0.45


class TensePass:
    """What becomes of a verb is the reader's judgement. This keeps it to the story's own tense."""

    kinds: tuple[SlotKind, ...] = ("verb", "time")

    def __init__(self, reading: Reading, settings: Settings, pins: Pins, is_revised: bool) -> None:
        # New words bear on the verbs around them. A choice bears only on its own flashback.
        self._reach = REACH if is_revised else 0
        self._reading, self._settings, self._pins = reading, settings, pins
        self._text, self._verbs = reading.text, reading.verbs
        self._frames = Frames(reading)

    def offer(self, old: Sequence[Slot], changed: Sequence[Span], progress: Progress) -> list[Slot]:
        slots: list[Slot] = []
        at = 0
        for numbers in self._widened(changed):
            start = self._verbs[numbers.start].start if numbers.start else 0
            is_last = numbers.stop == len(self._verbs)
            end = len(self._text) if is_last else self._verbs[numbers.stop].start
            new = [*self._verb_slots(numbers), *self._time_slots(start, end)]
            slots += [*starting_in(old, at, start), *self._apart(sorted(new, key=bounds))]
            at = end
        return [*slots, *starting_in(old, at, len(self._text))]

    def _widened(self, changed: Sequence[Span]) -> list[range]:
        """The numbers of the verbs on which the changes bear, with whole flashbacks."""
        count, found = len(self._verbs), list[range]()
        for span in sorted(changed, key=bounds):
            first = max(self._frames.number_at(span.start) - self._reach - 1, 0)
            stop = min(self._frames.number_at(span.end) + self._reach + 1, count)
            done = found[-1].stop if found else 0
            while first > done and self._is_earlier(first - 1):
                first -= 1
            while done < stop < count and self._is_earlier(stop):
                stop += 1
            if found and first <= done:
                first, stop = found.pop().start, max(stop, done)
            found.append(range(first, stop))
        return found

    def _verb_slots(self, numbers: range) -> Iterator[Slot]:
        def run_of(number: int) -> tuple[Tense | None, bool, range]:
            tense = self._settings.tense_at(self._verbs[number])
            return tense, self._is_earlier(number), self._frames.scene(number)

        for (tense, is_earlier, _), own in groupby(numbers, key=run_of):
            if tense and is_earlier:
                yield from self._earlier_events(list(own), tense)
            elif tense:
                yield from filter(None, map(self._slot, own))

    def _is_earlier(self, number: int) -> bool:
        """Whether a verb may tell of a time before the story's own."""
        verb = self._verbs[number]
        if verb.tense == "present":
            return False
        return self._settings.tense_at(verb) != "present" or forms.chance(verb, "present") < 0.5

    def _slot(self, number: int) -> Slot | None:
        """For a verb of the story's own time."""
        verb, text = self._verbs[number], self._text
        tense = self._settings.tense_at(verb)
        is_modal_perfect = tense == "present" and forms.is_modal_perfect(text, verb)
        is_fixed = tense == verb.tense or forms.is_invariable(text, verb)
        if tense is None or (is_fixed and not is_modal_perfect) or self._follows_another(verb):
            return None
        if kept := overlapping(self._thoughts, *bounds(verb)):
            return self._in_a_thought(verb, kept[0]) if tense == "past" else None
        # The reader keeps the tense of a thought, and this one is to be retold all the same.
        thoughts = overlapping(self._reading.thoughts, *bounds(verb))
        is_retold = any(thought.probability >= LIKELY for thought in thoughts)
        change = 1.0 if is_retold else forms.chance(verb, tense)
        if tense == "past":
            slot = self._ranked(verb, tense, forms.to_past(text, verb, change))
            return self._with_hedge(number, slot)
        if not self._frames.is_told_in("past", number):
            return None
        if is_modal_perfect:
            offered = forms.modal_to_present(
                text, verb, self._after(number), may_change=not is_fixed
            )
            return self._ranked(verb, tense, offered)
        return self._ranked(verb, tense, forms.to_present(text, verb, change))

    def _in_a_thought(self, verb: Verb, thought: Likely) -> Slot:
        """It stays, with its past on offer. A thought with an "I" has a flag of its own."""
        change = min(1 - thought.probability, _UNDER_HALF)
        slot = self._ranked(verb, "past", forms.to_past(self._text, verb, change))
        flags = starting_in(self._reading.flags, thought.start, thought.start + 1)
        is_first = starting_in(self._verbs, *bounds(thought))[0] is verb
        is_asked = not is_first or any(flag.kind == "thought" for flag in flags)
        return replace(slot, flag=None) if is_asked else slot

    def _earlier_events(self, numbers: list[int], tense: Tense) -> Iterator[Slot]:
        """For a run of past verbs. Each is pinned here, since those after it may follow it."""
        if tense == "present":
            slots = {number: slot for number in numbers if (slot := self._slot(number))}
        elif any(self._frames.is_told_in("present", number) for number in numbers):
            slots = {
                number: self._further_back(number)
                for number in numbers
                if self._may_go_back(number)
            }
        else:
            return
        slots = {n: slot for n, slot in slots.items() if not self._pins.hides(slot)}
        if is_flashback := len(slots) >= flashbacks.FEWEST_VERBS:
            slots = dict(zip(slots, flashbacks.asked([*slots.values()], tense), strict=True))
        done: dict[int, Slot] = {}
        answer = None
        for place, (number, slot) in enumerate(slots.items()):
            if is_flashback and place:
                slot = flashbacks.answered(slot, answer, place, len(slots))
            if tense == "past" and self._shares_had(number, done.get(number - 1)):
                slot = replace(slot, candidates=tuple(map(forms.shared, slot.candidates)))
            done[number] = self._pins.pin(slot)
            answer = answer if place else done[number].meaning
        yield from done.values()

    def _may_go_back(self, number: int) -> bool:
        verb = self._verbs[number]
        is_open = not overlapping(self._thoughts, *bounds(verb))
        return is_open and forms.has_a_perfect(self._text, verb) and not self._follows_another(verb)

    def _follows_another(self, verb: Verb) -> bool:
        """A tag is edited with the verb that it repeats, unless the writer has reworded that."""
        repeated = repeated_by(self._reading, verb)
        choices = self._pins.within(repeated) if repeated else ()
        return repeated is not None and all(bounds(c) == bounds(repeated) for c in choices)

    def _further_back(self, number: int) -> Slot:
        may_change = self._frames.is_told_in("present", number)
        perfect = forms.chance(self._verbs[number], "past") if may_change else 0.0
        return self._ranked(self._verbs[number], "past", forms.further_back(perfect))

    def _shares_had(self, number: int, before: Slot | None) -> bool:
        """Whether the "had" of the verb before serves this one too: "had stood and waited"."""
        if not before or not before.meaning or before.meaning.form != "past perfect":
            return False
        return forms.can_share(self._text, self._verbs[number - 1], self._verbs[number])

    def _with_hedge(self, number: int, slot: Slot) -> Slot:
        hedge = hedge_at(self._reading, self._verbs[number], self._after(number))
        if hedge is None or self._frames.past_share(number) < 0.5:
            return slot
        words = self._text[hedge.start : slot.end].strip(", \n")
        reason = f"“{words}” is the narrator’s, looking back. In the past it may be better dropped."
        flag = Flag(slot.start, slot.end, reason, f"Drop “{words}”?", _HEDGE_RISK, "hedge")
        return replace(slot, flag=flag)

    def _after(self, number: int) -> Verb | None:
        return self._verbs[number + 1] if number + 1 < len(self._verbs) else None

    def _time_slots(self, start: int, end: int) -> Iterator[Slot]:
        for word in starting_in(self._reading.times, start, end):
            tense = self._settings.tense_at(word)
            if tense and not overlapping(self._thoughts, *bounds(word)):
                other: Tense = "past" if tense == "present" else "present"
                may_change = self._frames.is_told_in(other, self._frames.number_near(word.start))
                change = may_change * (word.to_past if tense == "past" else word.to_present)
                if slot := time_slot(self._text, word, tense, change):
                    yield slot

    def _ranked(self, verb: Verb, tense: Tense, offered: Iterator[Candidate]) -> Slot:
        candidates = ranked(offered)
        flag = doubt(self._text, verb, tense, candidates)
        return Slot(verb.start, verb.end, verb.lemma, candidates, flag=flag, kind="verb")

    @staticmethod
    def _apart(slots: list[Slot]) -> Iterator[Slot]:
        end = 0
        for slot in slots:
            if slot.start >= end:
                yield slot
                end = slot.end

    @cached_property
    def _thoughts(self) -> Sequence[Likely]:
        return kept_thoughts(self._reading, self._settings)
