"""Whether a writer's own words for somebody are singular or plural."""

import re
from dataclasses import dataclass

from pov_assistant.grammar.verbs import singulars

_AFTER_THE_HEAD = re.compile(
    r"\s(?:of|in|on|at|from|with|without|for|by|to|under|behind|next|who|whom|whose|that|which)\s|\("
)
_DETERMINERS = frozenset("the a an my your his her our their this that".split())
_ONE = frozenset("a an one each every either neither this that".split())
_SEVERAL = frozenset(
    """they we you both these those several many few all most some two three four five six seven
    eight nine ten people police folk folks others""".split()
)
_COLLECTIVE = frozenset(
    """audience band class company couple crew crowd duo family gang group half jury lot none pair
    party rest squad staff team trio deer fish sheep""".split()
)
"""Their verbs go either way, by the writer's sense and country."""


@dataclass(frozen=True, slots=True)
class Number:
    plural: bool
    is_sure: bool = True


def number_of(phrase: str) -> Number:
    """It goes by the head: "the twins" are plural, "the Head of Search and Rescue" is not."""
    head = _AFTER_THE_HEAD.split(phrase.strip(" *_"), maxsplit=1)[0].strip(", ")
    words = re.findall(r"[\w&]+(?:['’-]\w+)*", head)
    if not words:
        return Number(False, is_sure=False)
    lower = [word.lower() for word in words]
    is_determined = lower[0] in _DETERMINERS
    for at, word in enumerate(lower[1:-1], 1):
        if word in ("and", "&"):
            # "Her friend and mentor" may be one person, and "the Search and Rescue chief" is.
            is_open = is_determined and lower[at + 1] not in _DETERMINERS
            is_open &= words[at - 1].istitle() == words[at + 1].istitle()
            return Number(not is_open or singulars(lower[-1]) != (), is_sure=not is_open)
    if lower[0] in _SEVERAL or lower[-1] in _SEVERAL:
        return Number(True)
    if "," in head or lower[-1] in _COLLECTIVE:
        return Number(False, is_sure=False)
    if lower[0] in _ONE or (words[-1][0].isupper() and not is_determined):
        return Number(False)
    if singulars(lower[-1]):
        return Number(True, is_sure=words[-1].islower())
    # The Smiths, the Vorgs: a word that the dictionary lacks.
    may_be_plural = re.search(r"[^sui]s$", lower[-1]) is not None
    return Number(may_be_plural, is_sure=not may_be_plural)
