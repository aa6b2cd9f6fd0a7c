"""The cast with the writer's corrections applied."""

import re
from functools import cached_property

from pov_assistant.grammar.pronouns import THIRD
from pov_assistant.records import Character, Mention, Narrator, Reading, Settings
from pov_assistant.records.reading import Pronouns
from pov_assistant.retelling.person.namesakes import Namesakes
from pov_assistant.retelling.renaming.bearers import Bearers, People

_OWNER = re.compile(r"^(?:my|your|her|his|their) ", re.IGNORECASE)


def description_key(phrase: str) -> str:
    """A description apart from its capitals and the narrator's pronouns, for comparing."""
    return _OWNER.sub("my ", " ".join(phrase.lower().split()))


class CorrectedCast:
    """Says who a mention is, by the reading and then by the writer's corrections and merges."""

    def __init__(self, reading: Reading, settings: Settings) -> None:
        self._found = {character.id: character for character in reading.cast}
        self._corrected = {character.id: character for character in settings.characters}
        self._merged = dict(settings.merges)
        self._kin = {word.lower(): becomes for word, becomes in settings.kin}
        self._barred = set(map(description_key, settings.barred_descriptions))
        self._reading, self._settings = reading, settings
        self._namesakes: dict[Narrator, Namesakes] = {}

    def character_of(self, mention: Mention) -> Character | None:
        return self.character(mention.character)

    def character(self, number: int | None) -> Character | None:
        number = self.merged(number)
        return None if number is None else self._corrected.get(number, self._found.get(number))

    def merged(self, number: int | None) -> int | None:
        """The id under which a character goes after the writer's merges."""
        seen = set()
        while number in self._merged and number not in seen:
            seen.add(number)
            number = self._merged[number]
        return number

    def is_corrected(self, character: Character) -> bool:
        return character.id in self._corrected

    @cached_property
    def renamed(self) -> list[Bearers]:
        """Whom each of the writer's renames means."""
        if not self._settings.renames:
            return []
        people = People(self._reading, self.merged)
        return [Bearers(people, rename, self._settings) for rename in self._settings.renames]

    @cached_property
    def new_pronouns(self) -> dict[object, Pronouns]:
        """By id, for the characters who are given others."""
        return {
            who: new for each in self.renamed if (new := each.rename.pronouns) for who in each.own
        }

    def pronouns_of(self, mention: Mention) -> Pronouns | None:
        """Those that the rewrite has for whoever is mentioned."""
        new = self.new_pronouns.get(self.merged(mention.character))
        return new if new and mention.confidence >= 0.5 else self.pronouns_as_written(mention)

    def pronouns_as_written(self, mention: Mention) -> Pronouns | None:
        """A pronoun speaks for itself. Of a name, the writer's word outranks the reading."""
        character = None if mention.form == "pronoun" else self.character_of(mention)
        if character is not None and (self.is_corrected(character) or mention.pronouns is None):
            return character.pronouns
        return mention.pronouns

    def called(self, name: str, narrator: Narrator) -> str:
        """A name as the rewrite has it: "her mother" for "Mom", if the writer has set that."""
        if (becomes := self._kin.get(name.lower())) is None:
            return name
        return _OWNER.sub(f"{THIRD[narrator.pronouns]['determiner']} ", becomes)

    def is_relative(self, name: str) -> bool:
        """Whether a name becomes a phrase such as "her mother"."""
        return _OWNER.match(self._kin.get(name.lower(), "")) is not None

    def may_stand(self, description: str) -> bool:
        """Whether the writer lets a phrase such as "the doctor" take a pronoun's place."""
        return not self._barred or description_key(description) not in self._barred

    def namesakes(self, narrator: Narrator) -> Namesakes:
        if narrator not in self._namesakes:
            self._namesakes[narrator] = Namesakes(self._reading, narrator)
        return self._namesakes[narrator]
