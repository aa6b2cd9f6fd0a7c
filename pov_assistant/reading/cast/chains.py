"""From links between mentions to the people whom each may mean.

No link is settled early. Each mention hands on its chances of being each person, so a doubt early
in a run of pronouns is still there at its end.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

import numpy as np

from pov_assistant.reading.answers import Answers
from pov_assistant.reading.cast.aliases import Alias, group_aliases
from pov_assistant.reading.encoder.questions import NARRATOR as TO_NARRATOR
from pov_assistant.reading.encoder.questions import NEW, REACH
from pov_assistant.reading.encoder.words import NARRATION
from pov_assistant.reading.mentions.names import parse_name
from pov_assistant.records import Mention
from pov_assistant.records.reading import NARRATOR, Pronouns

Chances = dict[int, float]
"""By person, likeliest first. A person's number is that of their first mention, or NARRATOR."""

_NEGLIGIBLE, _MOST_CHANCES = 0.003, 6
_JOINS = 0.9
"""A noun phrase this likely to be an earlier person is that one, and otherwise someone new."""
_WRONG_GENDER = 0.03


@dataclass(frozen=True)
class Chains:
    """Rows are places in `Answers.last`. One person may still have several numbers here."""

    chances: list[Chances]
    claims: dict[int, Chances]
    """For the row of each name and noun phrase, whom its own links point to."""
    by_link: dict[int, tuple[Chances, Chances]]
    """For the row of each "he" or "she", the chances by each kind of link."""
    votes: dict[int, np.ndarray]
    """By person, the summed answers to the question "gender"."""


def follow_links(text: str, answers: Answers, mentions: Mapping[int, Mention]) -> Chains:
    """`mentions` are those of other people, by their last word."""
    return _Follower(text, answers, mentions).follow()


class _Follower:
    def __init__(self, text: str, answers: Answers, mentions: Mapping[int, Mention]) -> None:
        self._by_link: dict[int, tuple[Chances, Chances]] = {}
        self._answers, self._last = answers, answers.last.tolist()
        self._mentions = [mentions.get(last) for last in self._last]
        self._by_name = self._group_names(text)
        self._votes: dict[int, np.ndarray] = defaultdict(lambda: np.zeros(4))
        for row, who in self._by_name.items():
            self._votes[who] += self._gender_at(row)
        self._chances: list[Chances] = []
        self._claims: dict[int, Chances] = {}

    def follow(self) -> Chains:
        for row in range(len(self._last)):
            self._chances.append(self._settle(row))
        return Chains(self._chances, self._claims, self._by_link, self._votes)

    def _settle(self, row: int) -> Chances:
        mention, linked = self._mentions[row], self._linked(row)
        if mention and mention.form != "pronoun":
            self._claims[row] = linked
        if row in self._by_name:
            who, narrator = self._by_name[row], linked.get(NARRATOR, 0)
            is_spoken = self._answers.words[self._last[row]].kind != NARRATION
            is_narrators = is_spoken and narrator > 0.5
            return {NARRATOR: narrator, who: 1 - narrator} if is_narrators else {who: 1.0}
        if mention and mention.form != "pronoun":
            best, chance = next(iter(linked.items()))
            linked = {best if chance >= (0.5 if best == NARRATOR else _JOINS) else row: 1.0}
        if mention:
            who = next(iter(linked))
            self._votes[who] += self._gender_at(row) * linked[who] / 2
        return linked

    def _linked(self, row: int) -> Chances:
        """What the link to any mention and the link to a name or noun say together."""
        links, mention = self._answers.links, self._mentions[row]
        if links is None:
            return {row: 1.0}
        chained, named = self._handed_on(row, links.antecedent), self._handed_on(row, links.naming)
        # With no name in reach, it is still whoever its antecedents are.
        unnamed = max(named[row] - chained[row], 0) / max(1 - chained[row], _NEGLIGIBLE)
        named = {who: named.get(who, 0) + unnamed * chained.get(who, 0) for who in chained | named}
        named[row] = chained[row]
        summed = {who: (chance + chained.get(who, 0)) / 2 for who, chance in named.items()}
        if mention and mention.form == "pronoun":
            summed = {who: p * self._fit(who, mention, row) for who, p in summed.items()}
            if mention.pronouns != "they":
                self._by_link[row] = chained, named
        total = sum(summed.values()) or 1.0
        ranked = sorted(summed.items(), key=lambda pair: -pair[1])[:_MOST_CHANCES]
        return {who: p / total for who, p in ranked if p > _NEGLIGIBLE * total} or {row: 1.0}

    def _handed_on(self, row: int, links: np.ndarray) -> Chances:
        own = links[row].tolist()
        summed: Chances = {NARRATOR: own[TO_NARRATOR], row: own[NEW]}
        for back in np.flatnonzero(links[row, : min(REACH, row)] > _NEGLIGIBLE).tolist():
            for who, chance in self._chances[row - 1 - back].items():
                summed[who] = summed.get(who, 0) + own[back] * chance
        return summed

    def _fit(self, who: int, pronoun: Mention, row: int) -> float:
        """ "He" is hardly someone whom the book as a whole calls "she"."""
        if who == NARRATOR:
            return float(self._answers.words[self._last[row]].kind != NARRATION)
        votes = self._votes.get(who)
        if votes is None or pronoun.pronouns == "they":
            return 1.0
        opposite = votes[1 if pronoun.pronouns == "she" else 0]
        return _WRONG_GENDER if opposite >= 0.9 * votes.sum() > 1.5 else 1.0

    def _gender_at(self, row: int) -> np.ndarray:
        mention, chances = self._mentions[row], self._answers.chances["gender"][self._last[row]]
        if mention and mention.form == "pronoun" and mention.pronouns != "they":
            return np.eye(4)[int(mention.pronouns == "he")] * 4
        return chances.astype(np.float64)

    def _group_names(self, text: str) -> dict[int, int]:
        """For each name's row, the first row of a name of the same person."""
        names = {
            row: parse_name(text[m.start : m.end])
            for row, m in enumerate(self._mentions)
            if m and m.form == "name"
        }
        names = {row: name for row, name in names.items() if name.words}
        said: dict[object, Counter[Pronouns | None]] = defaultdict(Counter)
        for row, name in names.items():
            said[name][cast(Mention, self._mentions[row]).pronouns] += 1
        aliases: dict[int, Alias] = {
            row: (name, said[name].most_common(1)[0][0]) for row, name in names.items()
        }
        numbers, first = group_aliases(aliases.values()), dict[int, int]()
        return {row: first.setdefault(numbers[alias], row) for row, alias in aliases.items()}
