"""The names that a narrator can go by."""

from functools import lru_cache

from pov_assistant.records import Meaning, Narrator
from pov_assistant.records.reading import NARRATOR

_PHRASE_OPENERS = frozenset("the a an our my your his her their this that".split())
_TITLES = frozenset(
    """mr mrs ms mx miss dr doctor prof professor sir dame lady lord aunt auntie uncle captain capt
    major colonel general sergeant sgt lieutenant lt detective inspector officer agent father sister
    brother mother reverend rev judge king queen prince princess madame master nurse old little
    young big""".split()
)
_SUFFIXES = frozenset("jr sr ii iii iv phd md esq".split())
_DOUBLE_NAMES = (
    frozenset("mary anna anne sarah sara betty billy bobby peggy emma lily ella john jean".split()),
    frozenset(
        "ann anne jane beth lou jo joe sue marie louise kate mae may ellen bob paul luc rose "
        "grace lynn margaret".split()
    ),
)
"""One from each makes a single given name: "Mary Anne"."""


@lru_cache(maxsize=256)
def names_of(narrator: Narrator) -> tuple[str, ...]:
    """The name for everyday use, then the aliases, the whole name and its other parts."""
    parts = _parts(narrator.name)
    shortened = [alias for alias in narrator.aliases if _shortens(alias, narrator.name)]
    usual = (shortened or parts)[0]
    return tuple(dict.fromkeys([usual, *narrator.aliases, narrator.name, *parts]))


@lru_cache(maxsize=1024)
def meaning_of(name: str, narrator: Narrator) -> Meaning:
    """Which form of the narrator's name one of `names_of` is."""
    whole = narrator.name
    if name == whole:
        # "The nurse" is also the everyday name, and after a rename becomes the new everyday one.
        return Meaning("given" if _parts(whole)[0] == whole else "whole", NARRATOR)
    if name not in _parts(whole):
        return Meaning("alias", NARRATOR, name)
    last = [word.rstrip(",") for word in whole.split() if _plain(word) not in _SUFFIXES][-1]
    return Meaning("surname" if name.split()[-1] == last else "given", NARRATOR)


def _plain(word: str) -> str:
    return word.lower().strip(".,")


def _shortens(alias: str, name: str) -> bool:
    """ "Quinn" for Mara Quinn, "Huck" for Huckleberry Finn."""
    return " " not in alias and any(word.startswith(alias) for word in name.split())


def _parts(name: str) -> list[str]:
    """The given name and the surname, where the name has them."""
    words = [word.rstrip(",") for word in name.split() if _plain(word) not in _SUFFIXES]
    if (
        not words
        or _plain(words[0]) in _PHRASE_OPENERS
        or words[-1].islower() != words[0].islower()
    ):
        return [name]
    titles = next((at for at, word in enumerate(words) if _plain(word) not in _TITLES), len(words))
    words = words[titles:]
    if len(words) < 2:
        return [name, *words]
    is_double = _plain(words[0]) in _DOUBLE_NAMES[0] and _plain(words[1]) in _DOUBLE_NAMES[1]
    given, rest = " ".join(words[: 1 + is_double]), words[1 + is_double :]
    if not rest:
        return [name]
    # A surname keeps its particles: "de la Cruz".
    start = next((at for at, word in enumerate(rest) if word.islower()), len(rest) - 1)
    surname = " ".join(rest[start:])
    if rest[start] in ("of", "the"):  # Joan of Arc
        return [given]
    return [surname] if given.endswith(".") or len(given) == 1 else [given, surname]
