"""Which of a reading's names and characters are the viewpoint character whom the writer named."""

import re
from collections import Counter
from functools import cached_property

from pov_assistant.errors import UnknownNameError
from pov_assistant.grammar.name_parts import parts_of
from pov_assistant.reading.mentions.names import folded_words, parse_name
from pov_assistant.records import Character, Mention, Narrator, Reading
from pov_assistant.retelling.cast import CorrectedCast

SURE = 0.97
_SURNAME, _RELATIVE = 0.8, 0.35
"""For "Quinn", and for "Mrs. Quinn", who may be family."""
_NICKNAME = 0.35
"""For a name that only the cast ties to them. A wrong tie would make a second person "I"."""
ENDEARMENTS = ("poor", "dear")
"""At the start of a sentence these look like part of the name."""
_MOST_LISTED = 12


class Identity:
    """The viewpoint character in one reading. Its figures are probabilities that it is them."""

    def __init__(self, reading: Reading, cast: CorrectedCast, narrator: Narrator) -> None:
        self.narrator, self._reading, self._cast = narrator, reading, cast
        parts = parts_of(narrator.name)
        typed = (narrator.name, narrator.everyday, *narrator.aliases, parts.given, parts.nickname)
        self._typed = [name for name in dict.fromkeys(typed) if folded_words(name)]
        self._forms = set(map(_key, self._typed))
        self._words = {word for name in self._typed for word in parse_name(name).words}
        self._given = set(folded_words(parts.given))
        self._has_surname = bool(parts.surname)
        found = (cast.character(character.id) for character in reading.cast)
        self._characters = {character.id: character for character in found if character}
        names = (name for character in self._characters.values() for name in character.names)
        self._is_named_as_typed = any(_key(name) in self._forms for name in names)
        fits = ((id, self._of_character(character)) for id, character in self._characters.items())
        self._ids = {id: fit for id, fit in fits if fit}

    def of_id(self, id: int | None) -> float:
        merged = self._cast.merged(id)
        return 0.0 if merged is None else self._ids.get(merged, 0.0)

    def is_typed(self, mention: Mention) -> bool:
        """Whether its words are one of the names that the writer gave."""
        return _key(self._written(mention)) in self._forms

    def by_cast(self, mention: Mention) -> float:
        """By a name's own words, and for anything else by the cast's links."""
        if mention.form != "pronoun" and self.is_typed(mention):
            return 1.0
        known = self.of_id(mention.character)
        if mention.form != "name":
            links = (self.of_id(id) * chance for id, chance in mention.others)
            return min(known * mention.confidence + sum(links), 1.0)
        character = self._cast.character_of(mention)
        if character is None or self._is_ruled_out(self._written(mention)):
            return self._of_name(self._written(mention))
        shares_a_word = not self._words.isdisjoint(folded_words(self._written(mention)))
        is_vouched = self._cast.is_corrected(character) or character.id != mention.character
        return known if shares_a_word or is_vouched else min(known, _NICKNAME)

    def is_first_use(self, mention: Mention) -> bool:
        """Whether no earlier name in the narration is spelled like this one."""
        return self._first_uses.get(self._written(mention)) == mention.start

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Finds the names as they were typed, the longest first."""
        names = sorted(self._typed, key=len, reverse=True) or [self.narrator.name]
        either = "|".join(r"\s+".join(map(re.escape, name.split())) for name in names)
        return re.compile(rf"(?<![\w-])(?:{either})(?![\w-])", re.IGNORECASE)

    def check(self) -> None:
        """Refuse a name that the text never uses."""
        if self._ids or self.pattern.search(self._reading.text):
            return
        counts = Counter(self._cast.merged(m.character) for m in self._reading.mentions)
        named = [c for c in self._characters.values() if c.names]
        named.sort(key=lambda c: (c.names[0].islower(), -counts[c.id]))
        listed = ", ".join(dict.fromkeys(c.names[0] for c in named[:_MOST_LISTED]))
        listed += f" and {len(named) - _MOST_LISTED} more" if named[_MOST_LISTED:] else ""
        raise UnknownNameError(
            f"The text never uses the name “{self.narrator.name}”: "
            + (f"choose one of its characters, which are {listed}." if named else _NOBODY)
        )

    @cached_property
    def _first_uses(self) -> dict[str, int]:
        mentions = reversed(self._reading.mentions)
        return {self._written(m): m.start for m in mentions if m.form == "name"}

    def _of_character(self, character: Character) -> float:
        if any(_key(name) in self._forms for name in character.names):
            return 1.0
        if {character.pronouns, self.narrator.pronouns} == {"she", "he"}:
            return 0.0
        fits = [self._of_name(name) for name in character.names]
        # "Quinn" is not Mara Quinn where it is short for Tom Quinn.
        return max(fits) if fits and (all(fits) or max(fits) >= SURE) else 0.0

    def _of_name(self, written: str) -> float:
        name = parse_name(written)
        if not name.words or self._is_ruled_out(written):
            return 0.0
        if not self._words.issuperset(name.words):
            is_fuller = name.words[0] in self._given and not self._has_surname
            return 0.0 if not is_fuller else _RELATIVE if self._is_named_as_typed else SURE
        if not self._given.isdisjoint(name.words):
            return SURE
        if not self._is_named_as_typed:
            return _SURNAME if name.titles else SURE
        return _RELATIVE if name.titles or not self._given else _SURNAME

    def _is_ruled_out(self, written: str) -> bool:
        """ "Mr. Quinn" is no "she"."""
        name = parse_name(written)
        return bool(name.titles) and {name.pronouns, self.narrator.pronouns} == _BOTH

    def _written(self, mention: Mention) -> str:
        return self._reading.text[mention.start : mention.end]


_BOTH = {"she", "he"}
_NOBODY = "no character was found in it either, so check that it is the right text."


def _key(name: str) -> tuple[str, ...]:
    words = folded_words(name)
    return tuple(words[1:] if words[1:] and words[0] in ENDEARMENTS else words)
