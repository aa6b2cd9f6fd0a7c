"""Settles what stands in a slot: the writer's choice, or else the best candidate."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from pov_assistant.grammar.wording import in_place
from pov_assistant.records import (
    Candidate,
    Character,
    Choice,
    Meaning,
    Mention,
    Reading,
    Settings,
    Slot,
    Span,
)
from pov_assistant.records.result import NameForm
from pov_assistant.records.spans import bounds, overlapping, starting_in
from pov_assistant.retelling.cast import CorrectedCast


class Pins:
    """The writer's choices, which are sorted and do not overlap, ready to be laid on slots."""

    def __init__(self, reading: Reading, settings: Settings, choices: Sequence[Choice]) -> None:
        self._source, self._choices = reading.text, choices
        self._mentions = reading.mentions
        self.cast = CorrectedCast(reading, settings)

    def within(self, span: Span) -> Sequence[Choice]:
        """The choices that reach into a stretch."""
        return overlapping(self._choices, span.start, span.end)

    def hides(self, span: Span) -> bool:
        """Whether a slot here would lie in a stretch that is reworded or left alone."""
        return any(bounds(choice) != bounds(span) for choice in self.within(span))

    def who_is(self, mention: Mention) -> tuple[Character | None, float]:
        """Whom a mention means, by the writer's word or else the reading, and how surely."""
        for choice in self.within(mention):
            said = choice.meaning and bounds(choice) == bounds(mention) and choice.meaning
            if said and (character := self.cast.character(said.character)):
                return character, 1.0
        character = self.cast.character_of(mention)
        merged = (p for other, p in mention.others if self.cast.character(other) == character)
        return character, min(mention.confidence + sum(merged), 1.0)

    def pin(self, slot: Slot) -> Slot:
        """The slot, which no choice hides, with `chosen`, `meaning` and `pinned` filled in."""
        choice = next(iter(self.within(slot)), None)
        if choice is None or not choice.gives_words:
            words, meaning = slot.candidates[0].text, slot.candidates[0].meaning
        elif choice.text is None:
            words, meaning = self._source[slot.start : slot.end], None
        elif choice.meaning and slot.kind == "verb":
            words, meaning = choice.text, choice.meaning
        elif choice.meaning and (heir := self._heir(slot.candidates, choice.meaning)):
            words, meaning = heir.text, heir.meaning
        else:
            words = self._typed(slot, choice.text)
            meaning = slot.choice(words).meaning
        return replace(slot, chosen=words, meaning=meaning, pinned=choice is not None)

    def _typed(self, slot: Slot, words: str) -> str:
        """Words for a mention take the capital of its place."""
        if slot.kind != "mention" or any(c.text == words for c in slot.candidates):
            return words
        here = starting_in(self._mentions, slot.start, slot.start + 1)
        mention = next((m for m in here if m.form == "pronoun"), None)
        return in_place(words, mention) if mention else words

    def _heir(self, candidates: Sequence[Candidate], wanted: Meaning) -> Candidate | None:
        """The candidate with this meaning. A name that is gone passes to its bearer's nearest."""
        bearer = self.cast.character(wanted.character)
        if bearer and bearer.id != wanted.character:  # Merged, and so called by the other's names.
            wanted = replace(wanted, character=bearer.id)
            if wanted.form == "alias":
                own = [c for c in candidates if c.meaning and c.meaning.which in bearer.names]
                candidates = own or candidates
        if exact := next((c for c in candidates if c.meaning == wanted), None):
            return exact
        forms = get_args(NameForm) if wanted.form in get_args(NameForm) else ("pronoun",)
        heirs = [
            (
                meaning.form != wanted.form,
                abs(meaning.which.count(" ") - wanted.which.count(" ")),
                at,
            )
            for at, meaning in enumerate(candidate.meaning for candidate in candidates)
            if meaning and wanted.form in forms and meaning.form in forms
            if (meaning.character, meaning.swaps) == (wanted.character, wanted.swaps)
        ]
        return candidates[min(heirs)[2]] if heirs else None
