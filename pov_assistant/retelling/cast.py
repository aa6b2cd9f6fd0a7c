"""The cast with the writer's corrections applied."""

from pov_assistant.records import Character, Mention, Reading, Settings
from pov_assistant.records.reading import Pronouns


class CorrectedCast:
    """Says who a mention is, by the reading and then by the writer's corrections and merges."""

    def __init__(self, reading: Reading, settings: Settings) -> None:
        self._found = {character.id: character for character in reading.cast}
        self._corrected = {character.id: character for character in settings.characters}
        self._merged = dict(settings.merges)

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

    def pronouns_of(self, mention: Mention) -> Pronouns | None:
        """A pronoun speaks for itself. Of a name, the writer's word outranks the reading."""
        character = None if mention.form == "pronoun" else self.character_of(mention)
        if character is not None and (self.is_corrected(character) or mention.pronouns is None):
            return character.pronouns
        return mention.pronouns
