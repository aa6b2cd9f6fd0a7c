"""The person pass fills its slots from left to right, each in the light of those before it."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from pov_assistant.grammar.wording import apostrophe_of
from pov_assistant.records import Candidate, Flag, Mention, Reading, Settings, Slot, Span
from pov_assistant.records.result import SlotKind
from pov_assistant.retelling.cast import CorrectedCast
from pov_assistant.retelling.person.candidates import narrator_options
from pov_assistant.retelling.person.context import REACH, Context, Selector
from pov_assistant.retelling.person.groups import group_slot
from pov_assistant.retelling.person.narrator_slots import rank
from pov_assistant.retelling.person.pairs import with_partner
from pov_assistant.retelling.person.rival_slots import rank_other
from pov_assistant.retelling.pinning import Pins
from pov_assistant.runtime import Progress

_STEP = "Choosing names and pronouns"
_REPORT_EVERY = 8


class PersonPass:
    """Offers a slot for each mention of the narrator, and for pronouns that could be misread."""

    kinds: tuple[SlotKind, ...] = ("mention",)

    def __init__(
        self, reading: Reading, settings: Settings, pins: Pins, selector: Selector
    ) -> None:
        self._reading, self._settings, self._selector = reading, settings, selector
        self._pins = pins
        self._cast = CorrectedCast(reading, settings)
        self._apostrophe = apostrophe_of(reading.text)
        self._borders = sorted({0, *(at for p in settings.passages for at in (p.start, p.end))})
        self._narrators = [settings.narrator_at(Span(at, at)) for at in self._borders]

    def offer(
        self, old: Sequence[Slot], changed: Sequence[Span], progress: Progress
    ) -> tuple[Slot, ...]:
        """Rank again from each changed stretch on, until nothing more comes out differently.

        It stops at the scene's end, so a story ranked by older weights keeps its other scenes.
        """
        mentions = self._reading.mentions
        slots = {slot.start: slot for slot in old}
        index = 0
        for span in sorted(changed, key=lambda span: span.start):
            first = bisect_left(mentions, span.start, key=lambda m: m.start)
            index = max(index, first - (first > 0 and mentions[first - 1].overlaps(span)))
            after = bisect_left(mentions, span.end, key=lambda m: m.start)
            last = after + REACH
            while index < min(last, len(mentions)):
                mention = mentions[index]
                if index >= after and mention.scene != mentions[index - 1].scene:
                    break
                if index % _REPORT_EVERY == 0:
                    progress(_STEP, index, len(mentions))
                if mention.form == "pronoun" and self._update(slots, index, mention):
                    last = max(last, index + REACH + 1)
                index += 1
        progress(_STEP, len(mentions), len(mentions))
        return tuple(slots[start] for start in sorted(slots))

    def _update(self, slots: dict[int, Slot], index: int, mention: Mention) -> bool:
        """Whether the words in the mention's place have changed."""
        old, new = slots.get(mention.start), self._slot(index, slots)
        if new is None:
            slots.pop(mention.start, None)
        else:
            slots[mention.start] = new
        return (old and old.chosen) != (new and new.chosen)

    def _slot(self, index: int, slots: dict[int, Slot]) -> Slot | None:
        mention = self._reading.mentions[index]
        stretch = bisect_right(self._borders, mention.start) - 1
        narrator = self._narrators[stretch]
        if narrator is None or self._pins.hides(mention):
            return None
        context = Context(self._reading, index, narrator, self._cast, slots, self._borders[stretch])
        flag: Flag | None = None
        candidates: tuple[Candidate, ...]
        if mention.referent == "narrator":
            options = narrator_options(context, self._apostrophe)
            entity = narrator.name
            candidates, flag = rank(context, options, self._selector, self._settings.name_rate)
        elif mention.referent == "group":
            group = group_slot(self._reading, index, narrator, self._cast, self._apostrophe)
            return self._pins.pin(group)
        elif ranked := rank_other(
            context, self._apostrophe, pinned=bool(self._pins.within(mention))
        ):
            entity, candidates, flag = ranked
        else:
            return None
        slot = Slot(mention.start, mention.end, entity, candidates, flag=flag)
        if mention.referent == "narrator":
            slot = with_partner(self._reading, index, slot, self._cast)
            slot = self._cast.namesakes(narrator).explained(index, slot)
        return self._pins.pin(slot)
