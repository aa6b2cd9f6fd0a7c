"""Fill the slots from left to right, each in the light of the choices before it."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pov_assistant.grammar.wording import apostrophe_of, edits_for, looks_plural
from pov_assistant.records import Candidate, Choice, Flag, Mention, Reading, Settings, Slot, Span
from pov_assistant.retelling.cast import CorrectedCast
from pov_assistant.retelling.person.candidates import group_option, narrator_options
from pov_assistant.retelling.person.context import REACH, Context, Selector
from pov_assistant.retelling.person.narrator_slots import rank
from pov_assistant.retelling.person.rival_slots import rank_other
from pov_assistant.runtime import Progress, silent

_STEP = "Choosing names and pronouns"
_REPORT_EVERY = 8


class SlotFiller:
    def __init__(
        self, reading: Reading, settings: Settings, choices: Sequence[Choice], selector: Selector
    ) -> None:
        """`choices` are sorted and do not overlap."""
        self._reading, self._settings, self._selector = reading, settings, selector
        self._choices = choices
        self._cast = CorrectedCast(reading, settings)
        self._apostrophe = apostrophe_of(reading.text)
        self._borders = sorted({0, *(at for p in settings.passages for at in (p.start, p.end))})
        self._narrators = [settings.narrator_at(Span(at, at)) for at in self._borders]

    def fill(self, progress: Progress = silent) -> tuple[Slot, ...]:
        return self.refill((), [Span(0, len(self._reading.text))], progress)

    def refill(
        self, old: Iterable[Slot], changed: Iterable[Span], progress: Progress = silent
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
        elif new != old:
            slots[mention.start] = new
        return (old and old.chosen) != (new and new.chosen)

    def _slot(self, index: int, slots: dict[int, Slot]) -> Slot | None:
        mention = self._reading.mentions[index]
        stretch = bisect_right(self._borders, mention.start) - 1
        narrator, choice = self._narrators[stretch], self._choice_at(mention)
        if narrator is None or (
            choice and (choice.start, choice.end) != (mention.start, mention.end)
        ):
            return None
        context = Context(self._reading, index, narrator, self._cast, slots, self._borders[stretch])
        doubt: Flag | None = None
        candidates: tuple[Candidate, ...]
        if mention.referent == "narrator":
            options = narrator_options(context, self._apostrophe)
            entity = narrator.name
            candidates, doubt = rank(context, options, self._selector, self._settings.name_rate)
        elif mention.referent == "group":
            entity, candidates = "we", (Candidate(group_option(mention).text, 1.0, "pronoun"),)
        elif ranked := rank_other(context, self._apostrophe, pinned=choice is not None):
            entity, candidates, doubt = ranked
        else:
            return None
        slot = Slot(
            mention.start, mention.end, entity, candidates, candidates[0].text, False, (), doubt
        )
        return self._worded(slot, mention, choice)

    def _worded(self, slot: Slot, mention: Mention, choice: Choice | None) -> Slot:
        text, words = self._reading.text, slot.chosen
        if choice is not None:
            words = text[mention.start : mention.end] if choice.text is None else choice.text
        is_name = any(c.text == words and c.kind != "pronoun" for c in slot.candidates)
        plural = looks_plural(words) and not is_name
        edits = edits_for(text, mention, words, plural=plural)
        return replace(slot, chosen=words, pinned=choice is not None, edits=edits)

    def _choice_at(self, mention: Mention) -> Choice | None:
        at = bisect_right(self._choices, mention.start, key=lambda choice: choice.end)
        found = self._choices[at] if at < len(self._choices) else None
        return found if found is not None and found.start < mention.end else None
