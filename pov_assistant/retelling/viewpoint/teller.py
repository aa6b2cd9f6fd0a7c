"""For one viewpoint character, how likely each mention is to become "I" or "we"."""

from dataclasses import dataclass

from pov_assistant.records import Choice, Mention, Narrator, Reading
from pov_assistant.records.reading import NARRATOR
from pov_assistant.records.spans import bounds
from pov_assistant.retelling.cast import CorrectedCast
from pov_assistant.retelling.pinning import Pins
from pov_assistant.retelling.viewpoint.blend import Blend
from pov_assistant.retelling.viewpoint.evidence import Evidence
from pov_assistant.retelling.viewpoint.identity import Identity

_BINDING_REACH = 12


@dataclass(frozen=True, slots=True)
class Chances:
    own: float = 0.0
    """That a mention is the viewpoint character."""
    group: float = 0.0
    """That it is several people, with them among those."""

    @property
    def either(self) -> float:
        return self.own + self.group


class Teller:
    """Weighs the mentions of a reading. The writer's word on one outranks the models."""

    def __init__(
        self, reading: Reading, cast: CorrectedCast, narrator: Narrator, pins: Pins, blend: Blend
    ) -> None:
        self.narrator, self.identity = narrator, Identity(reading, cast, narrator)
        self._reading, self._pins, self._blend = reading, pins, blend
        self._evidence = Evidence(reading, cast, self.identity, self._decided)
        self._chances: dict[int, Chances] = {}

    def chances(self, index: int) -> Chances:
        """Of the mention with this number, as its slot's candidates are ranked."""
        if index not in self._chances:
            self._chances[index] = self._weigh(index)
        return self._chances[index]

    def is_theirs(self, index: int) -> bool:
        """Whether it is now told as them or their group."""
        decided = self._decided(self._reading.mentions[index])
        return self.chances(index).either >= 0.5 if decided is None else decided

    def is_open(self, mention: Mention) -> bool:
        """Whether the writer should be able to say who it is."""
        return bool(self._evidence.questions(mention))

    def _weigh(self, index: int) -> Chances:
        mention = self._reading.mentions[index]
        if mention.referent != "other":
            return Chances()
        if mention.form == "name" or (mention.form == "noun" and self.identity.is_typed(mention)):
            return Chances(self.identity.by_cast(mention))
        questions = self._evidence.questions(mention)
        choice = self._choice(mention)
        if questions and choice and choice.meaning and choice.meaning.form == "whoever":
            is_them = float(bool(self._decided(mention)))
            return Chances(group=is_them) if questions[0] == "group" else Chances(is_them)
        if questions and (bound := self._bound(index)):
            return bound
        found = {q: self._blend.chance(q, self._evidence.cues(index, q)) for q in questions}
        own = found.get("pronoun", found.get("description", 0.0))
        return Chances(own, (1 - own) * found.get("group", 0.0))

    def _bound(self, index: int) -> Chances | None:
        """A reflexive is whoever its sentence last had for a subject with the same pronouns."""
        mentions = self._reading.mentions
        mention = mentions[index]
        if mention.case != "reflexive":
            return None
        for at in range(index - 1, max(index - _BINDING_REACH, -1), -1):
            other = mentions[at]
            if other.sentence != mention.sentence or other.coordinated:
                break
            if other.case == "subject" and other.pronouns == mention.pronouns:
                return self._as_told(at)
            if other.case == "object" and other.pronouns == mention.pronouns:
                break  # "Ruth told her to help herself" is for the models.
        return None

    def _as_told(self, index: int) -> Chances:
        chances, is_theirs = self.chances(index), self.is_theirs(index)
        if is_theirs == (chances.either >= 0.5):
            return chances
        is_group = chances.group > chances.own
        return Chances(is_theirs and not is_group, is_theirs and is_group)

    def _choice(self, mention: Mention) -> Choice | None:
        return next((c for c in self._pins.within(mention) if bounds(c) == bounds(mention)), None)

    def _decided(self, mention: Mention) -> bool | None:
        """Whether the writer has said that it is them or their group; None if they have not."""
        choice = self._choice(mention)
        if choice is None or (choice.meaning is None and choice.text is not None):
            return None
        if choice.meaning is None:
            return False
        who = choice.meaning.character
        is_group = choice.meaning.form == "pronoun" and who is None
        return is_group or who == NARRATOR or self.identity.of_id(who) >= 0.5
