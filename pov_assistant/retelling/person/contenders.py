"""Everyone whom the narrator's new pronoun could stand for, mention by mention."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from pov_assistant.grammar.pronouns import THIRD_FORMS
from pov_assistant.records import Mention, Narrator, Reading, Settings, Slot, Span
from pov_assistant.records.reading import NARRATOR, Pronouns
from pov_assistant.records.spans import overlapping
from pov_assistant.retelling.person.constraints import required_by_form
from pov_assistant.retelling.person.context import REACH, stands_named
from pov_assistant.retelling.pinning import Pins
from pov_assistant.retelling.thoughts import kept_thoughts


@dataclass(slots=True)
class Contender:
    """A mention of the narrator, or of a rival: someone who has the narrator's pronouns."""

    mention: Mention
    index: int
    """In `reading.mentions`."""
    who: int | None
    """`NARRATOR`, a `Character.id`, or None if nobody knows."""
    confidence: float
    named: bool | None
    """Whether it stands as anything but a pronoun; None while that is open."""


class Paragraphs:
    """Finds the contenders of each paragraph. One is the range of its mentions' numbers."""

    def __init__(self, reading: Reading, settings: Settings, pins: Pins) -> None:
        self._reading, self._pins = reading, pins
        self._thoughts = kept_thoughts(reading, settings)
        self._borders = sorted({0, *(at for p in settings.passages for at in (p.start, p.end))})
        self._narrators = [settings.narrator_at(Span(at, at)) for at in self._borders]

    def narrator_of(self, paragraph: range) -> Narrator | None:
        return self._narrators[self._stretch(self._reading.mentions[paragraph.start])]

    def floor_of(self, paragraph: range) -> int:
        """Where its narrator's stretch of the text starts."""
        return self._borders[self._stretch(self._reading.mentions[paragraph.start])]

    def _stretch(self, mention: Mention) -> int:
        return bisect_right(self._borders, mention.start) - 1

    def around(self, index: int) -> range:
        """The numbers of the mentions that share this one's paragraph and narrator."""

        def place(mention: Mention) -> tuple[int, int]:
            return mention.block, self._stretch(mention)

        mentions = self._reading.mentions
        own = place(mentions[index])
        return range(bisect_left(mentions, own, key=place), bisect_right(mentions, own, key=place))

    def contenders(
        self, slots: Mapping[int, Slot], paragraph: range, narrator: Narrator
    ) -> tuple[list[Contender], int]:
        """Those before the paragraph and in it, and the place of its first among them."""
        reading, opening = self._reading, self._reading.mentions[paragraph.start]
        floor = self.floor_of(paragraph)
        among = [
            at
            for at in range(max(paragraph.start - REACH, 0), paragraph.stop)
            if (mention := reading.mentions[at]).scene == opening.scene and mention.start >= floor
            if not self.is_thought(mention)
        ]
        found = list(_contenders_of(reading, among, narrator.pronouns, self._pins))
        is_introduced = False
        for contender in found:
            mention = contender.mention
            if contender.index < paragraph.start or mention.start in slots:
                contender.named = stands_named(reading.text, mention, slots)
            elif contender.named is None:
                contender.named = self._settled(mention, is_introduced)
            is_introduced |= contender.who == NARRATOR and not mention.anticipates
        return found, sum(contender.index < paragraph.start for contender in found)

    def is_thought(self, mention: Mention) -> bool:
        """Whether it stands in an unmarked thought that keeps its words."""
        return bool(overlapping(self._thoughts, mention.start, mention.end))

    def _settled(self, mention: Mention, is_introduced: bool) -> bool | None:
        """Whether the writer or grammar has it named; None if they leave that open."""
        if self._pins.hides(mention):
            return False
        choice = next(iter(self._pins.within(mention)), None)
        if choice and not (choice.meaning and choice.meaning.form == "whoever"):
            if choice.meaning:
                return choice.meaning.form not in ("pronoun", "words")
            return choice.text is not None and choice.text.lower() not in THIRD_FORMS
        required = required_by_form(mention, is_introduced=is_introduced)
        return required and required == "name"


def _contenders_of(
    reading: Reading, among: Sequence[int], pronouns: Pronouns, pins: Pins
) -> Iterator[Contender]:
    """Of the mentions with these numbers, as a reader meets them: "my" before "my sister"."""
    for index in sorted(among, key=lambda index: reading.mentions[index].end):
        mention = reading.mentions[index]
        named = None if mention.form == "pronoun" else True
        if mention.referent == "narrator":
            yield Contender(mention, index, NARRATOR, 1.0, named)
        elif mention.referent == "group":
            if pronouns == "they":
                yield Contender(mention, index, None, 0.0, False)
        elif pins.cast.pronouns_of(mention) == pronouns:
            character, confidence = pins.who_is(mention)
            yield Contender(mention, index, character.id if character else None, confidence, named)
