"""Splits a person's name into its parts, with the nameparser library."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nameparser import Parser

_PHRASE_OPENERS = frozenset("the a an our my your his her their this that".split())
_TITLES_IN_FICTION = "agent big constable inspector king little old prince queen young".split()
"""In the records that the library is made for, these are more often given names."""
_SAINT = re.compile(r"\bSte?\.? ")
"""The library takes the "St." of "Mr. St. John" for a title, unless it is joined to its name."""
_DOUBLE_NAMES = (
    frozenset("mary anna anne sarah sara betty billy bobby peggy emma lily ella john jean".split()),
    frozenset(
        "ann anne jane beth lou jo joe sue marie louise kate mae may ellen bob paul luc rose "
        "grace lynn margaret".split()
    ),
)
"""One from each makes a single given name: "Mary Anne"."""


@dataclass(frozen=True, slots=True)
class NameParts:
    """Any may be empty. A phrase such as "the stranger" has none."""

    given: str = ""
    surname: str = ""
    """With its particles: "de la Cruz"."""
    nickname: str = ""
    has_title: bool = False


@cache
def _parser() -> Parser:
    from nameparser import Lexicon, Parser

    lexicon = Lexicon.default()
    kinds = {word: {r.kind for r in lexicon.readings_of(word)} for word in _TITLES_IN_FICTION}
    lexicon = lexicon.remove(*(word for word in kinds if "given" in kinds[word]), kind="given")
    return Parser(lexicon=lexicon.add(*_TITLES_IN_FICTION, kind="title"))


@lru_cache(maxsize=1024)
def parts_of(name: str) -> NameParts:
    """The parts, as they are written in the name."""
    words = name.split()
    if words[0].lower() in _PHRASE_OPENERS or (words[-1].islower() and not words[0].islower()):
        return NameParts()
    if len(words) > 2 and words[1] in ("of", "the"):  # Joan of Arc
        return NameParts() if _parser().parse(f"{words[0]} Roe").title else NameParts(words[0])
    saint = next(iter(_SAINT.findall(name)), "St_")
    parsed = _parser().parse(name.replace(saint, "St_"))
    given, surname = (part.replace("St_", saint) for part in (parsed.given, parsed.family))
    rest = parsed.middle.split()
    # Alone, "Van Morrison" has a given name. After a title, "Van Helsing" is a surname.
    if parsed.title and surname and any(a.kind == "particle-or-given" for a in parsed.ambiguities):
        given, rest, surname = "", [], " ".join([given, *rest, surname])
    second = [*rest, surname][0]
    if given.lower() in _DOUBLE_NAMES[0] and second.lower() in _DOUBLE_NAMES[1]:
        given, surname = f"{given} {second}", surname if rest else ""
    if given.endswith(".") or len(given) == 1:  # J. R. Pike
        given = ""
    if not surname[:1].isalpha() and surname:  # Agent 47
        return NameParts()
    return NameParts(given, surname, parsed.nickname, bool(parsed.title))
