"""Which names in a book belong to one character.

A wrong merge puts a wrong name in the text, while a missed one costs only confidence. So a short
form joins a fuller one only when no other character could claim it, passers-by aside.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from pov_assistant.reading.mentions.names import Name
from pov_assistant.records.reading import Pronouns

Alias = tuple[Name, Pronouns | None]

_MOST_SHARERS = 200
"""A word that is part of more names than this is no evidence of anything."""
_MAIN_CHARACTER = 10
"""Beside someone whose fuller names are used this often, one named once is a passer-by."""


def group_aliases(used: Iterable[Alias]) -> dict[Alias, int]:
    """A character's number for each alias, given every use of a name."""
    counts = Counter(used)
    alone = Counter[str]()
    for (name, _), count in counts.items():
        alone[name.words[0]] += count if len(name.words) == 1 else 0
    groups: list[list[Alias]] = []
    by_word: dict[str, list[int]] = defaultdict(list)
    numbers: dict[Alias, int] = {}
    for alias in sorted(counts, key=_fullness, reverse=True):
        sharers = by_word[alias[0].words[-1]]
        sharers = sharers if len(sharers) <= _MOST_SHARERS else []
        claims = [number for number in sharers if _belongs(alias, groups[number])]
        uses = {number: sum(counts[other] for other in groups[number]) for number in claims}
        if max(uses.values(), default=0) >= _MAIN_CHARACTER:
            claims = [number for number in claims if uses[number] > 1]
        has_family = len(sharers) > 1
        if len(claims) == 1 and not _may_be_a_relative(alias, groups[claims[0]], alone, has_family):
            groups[claims[0]].append(alias)
            numbers[alias] = claims[0]
            continue
        numbers[alias] = len(groups)
        groups.append([alias])
        for word in set(alias[0].words):
            by_word[word].append(numbers[alias])
    return numbers


def _fullness(alias: Alias) -> tuple[int, int, bool]:
    name, pronouns = alias
    return len(name.words), len(name.titles), pronouns is not None


def _belongs(alias: Alias, group: list[Alias]) -> bool:
    name, pronouns = alias
    fullest = iter(group[0][0].words)
    return all(word in fullest for word in name.words) and not any(
        _differ(pronouns, other_pronouns) or _titles_differ(name, other)
        for other, other_pronouns in group
    )


def _differ(one: Pronouns | None, other: Pronouns | None) -> bool:
    return one != other and ("they" in (one, other) or None not in (one, other))


def _titles_differ(one: Name, other: Name) -> bool:
    return bool(one.titles and other.titles) and set(one.titles).isdisjoint(other.titles)


def _may_be_a_relative(
    alias: Alias, group: list[Alias], alone: Counter[str], has_family: bool
) -> bool:
    """If John Reed is called "John", or there are more Reeds, "Mr. Reed" may be his father."""
    name, fullest = alias[0], group[0][0]
    is_formal = bool(name.titles) and name.words[0] != fullest.words[0]
    return (
        is_formal and name.titles != fullest.titles and (has_family or alone[fullest.words[0]] > 0)
    )
