"""What a name or a noun for a person says by itself, with no sentence around it."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from pov_assistant.lexicon import people_words as words
from pov_assistant.lexicon.given_names import FEMALE_NAMES, MALE_NAMES
from pov_assistant.records.reading import Pronouns

TITLES = words.FEMALE_TITLES | words.MALE_TITLES | words.OTHER_TITLES
_NOUNS = words.FEMALE_NOUNS | words.MALE_NOUNS | words.OTHER_NOUNS
_SAME_TITLE = {
    "mister": "mr",
    "missus": "mrs",
    "doctor": "dr",
    "doc": "dr",
    "professor": "prof",
    "captain": "capt",
    "colonel": "col",
    "lieutenant": "lt",
    "sergeant": "sgt",
    "reverend": "rev",
    "auntie": "aunt",
    "aunty": "aunt",
    "madame": "mme",
}
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")


@dataclass(frozen=True, slots=True)
class Name:
    """ "Mrs. Anne Watson" has the titles ("mrs",) and the words ("anne", "watson")."""

    titles: tuple[str, ...]
    words: tuple[str, ...]

    @property
    def pronouns(self) -> Pronouns | None:
        for title in self.titles:
            if title in words.FEMALE_TITLES or title in words.MALE_TITLES:
                return "she" if title in words.FEMALE_TITLES else "he"
        # In "Dr. Grace" the one word is a surname.
        if not self.words or (self.titles and len(self.words) == 1):
            return None
        first = self.words[0].split("-")[0]
        if first in FEMALE_NAMES or first in MALE_NAMES:
            return "she" if first in FEMALE_NAMES else "he"
        return noun_pronouns(first) if len(self.words) == 1 and first in _NOUNS else None


@lru_cache(maxsize=1 << 14)
def fold(word: str) -> str:
    """The word as the lists have it: "Señora" is "senora" and "Mr." is "mr"."""
    letters = unicodedata.normalize("NFKD", word.lower().replace("’", "'").rstrip("."))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def folded_words(phrase: str) -> list[str]:
    return _WORD.findall(fold(phrase))


@lru_cache(maxsize=1 << 12)
def parse_name(name: str) -> Name:
    parts = folded_words(name)
    if len(parts) > 1 and parts[0] == "the":
        del parts[0]
    count = 0
    while count < len(parts) - 1 and parts[count] in TITLES:
        count += 1
    return Name(tuple(_SAME_TITLE.get(t, t) for t in parts[:count]), tuple(parts[count:]))


def is_person_noun(noun: str) -> bool:
    """Whether a folded noun, singular or plural, is a word for people."""
    return noun in words.GROUP_NOUNS or any(map(_is_singular_person, _singulars(noun)))


def noun_pronouns(noun: str) -> Pronouns | None:
    """What a folded singular noun implies: "she" for "landlady", nothing for "doctor"."""
    noun = noun.removesuffix("-in-law").rsplit("-", 1)[-1]
    if noun in words.GROUP_NOUNS:
        return "they"
    if noun in words.FEMALE_NOUNS or noun.endswith("woman"):
        return "she"
    male_ending = noun.endswith("man") and noun not in ("human", "german", "roman", "shaman")
    return "he" if noun in words.MALE_NOUNS or male_ending else None


def _singulars(noun: str) -> list[str]:
    noun = noun.removesuffix("-in-law").rsplit("-", 1)[-1]
    endings = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("children", "child"))
    if noun in words.NOT_PEOPLE:
        return []
    return [noun, *(noun.removesuffix(old) + new for old, new in endings if noun.endswith(old))]


def _is_singular_person(noun: str) -> bool:
    endings = ("man", "ist", "ician", "keeper", "smith")
    return noun in _NOUNS or (noun.endswith(endings) and noun not in words.NOT_PEOPLE)
