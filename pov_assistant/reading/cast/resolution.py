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
from pov_assistant.reading.encoder.questions import NEW, QUESTIONS, REACH
from pov_assistant.reading.encoder.tokens import PRONOUN_CLASSES, WE
from pov_assistant.reading.encoder.words import NARRATION
from pov_assistant.reading.mentions.names import parse_name
from pov_assistant.records import Mention
from pov_assistant.records.reading import NARRATOR, Pronouns

Chances = dict[int, float]
"""By person, likeliest first. A person's number is that of their first mention, or NARRATOR."""

_NEGLIGIBLE, _MOST_CHANCES = 0.003, 6
_JOINS = 0.6
"""A noun phrase this likely to be an earlier person is that one, and otherwise someone new."""
_SAME_AS_NAME = 0.97
"""Below this, half of the pairs of names in the dev split are two people."""
_WRONG_GENDER = 0.03
_CLEAR_GENDER = 0.7


@dataclass(frozen=True)
class Resolution:
    """Each list has an entry for each of `Answers.last`."""

    chances: list[Chances]
    members: list[tuple[int, ...]]
    """Of a "they" or "we"."""
    genders: dict[int, str]
    """By person, where it is clear: an answer to the question "gender"."""
    votes: dict[int, np.ndarray]
    """By person, the summed answers to that question."""
    by_link: dict[int, tuple[Chances, ...]]
    """For the row of each "he" or "she", the chances by each kind of link."""


def resolve(text: str, answers: Answers, mentions: Mapping[int, Mention]) -> Resolution:
    """By the links alone. `mentions` are those of other people, by their last word."""
    return _Resolver(text, answers, mentions).resolve()


class _Resolver:
    def __init__(self, text: str, answers: Answers, mentions: Mapping[int, Mention]) -> None:
        self._by_link: dict[int, tuple[Chances, Chances]] = {}
        self._answers, self._last = answers, answers.last.tolist()
        self._mentions = [mentions.get(last) for last in self._last]
        self._by_name = self._group_names(text)
        self._votes: dict[int, np.ndarray] = defaultdict(lambda: np.zeros(4))
        for row, who in self._by_name.items():
            self._votes[who] += self._gender_at(row)
        self._named = set(self._by_name.values())
        self._turns_out: dict[int, int] = {}
        self._introductions: dict[tuple[int, int], list[float]] = defaultdict(list)
        self._chances: list[Chances] = []
        self._in_scene: dict[int, None] = {}

    def resolve(self) -> Resolution:
        scene = -1
        for row, last in enumerate(self._last):
            if self._answers.words[last].scene != scene:
                scene, self._in_scene = self._answers.words[last].scene, {}
            self._chances.append(self._settle(row))
        self._join_nicknames()
        chances = [self._joined(own) for own in self._chances]
        votes: dict[int, np.ndarray] = defaultdict(lambda: np.zeros(4))
        for who, own in self._votes.items():
            votes[self._final(who)] += own
        genders = {
            who: QUESTIONS["gender"][int(own.argmax())]
            for who, own in votes.items()
            if own.max() >= _CLEAR_GENDER * own.sum() > 0
        }
        members = [self._members(row, chances) for row in range(len(chances))]
        by_link = {row: tuple(map(self._joined, both)) for row, both in self._by_link.items()}
        return Resolution(chances, members, genders, votes, by_link)

    def _settle(self, row: int) -> Chances:
        mention, linked = self._mentions[row], self._linked(row)
        best, chance = next(iter(linked.items()), (row, 1.0))
        if row in self._by_name:
            return self._settle_name(row, linked)
        if mention and mention.form == "noun" and (chance < _JOINS or best == row):
            linked = {row: 1.0}
        elif mention and mention.form == "noun":
            linked = {best: 1.0}
        if mention:
            who = next(iter(linked))
            self._votes[who] += self._gender_at(row) * linked[who] / 2
        return linked

    def _settle_name(self, row: int, linked: Chances) -> Chances:
        who = self._by_name[row]
        is_spoken = self._answers.words[self._last[row]].kind != NARRATION
        if is_spoken and linked.get(NARRATOR, 0) > 0.5:
            return {NARRATOR: linked[NARRATOR], who: 1 - linked[NARRATOR]}
        if who not in self._in_scene:
            # Only a name's first use in a scene shows whether it is someone's second name.
            for other in self._in_scene:
                pair = min(who, other), max(who, other)
                self._introductions[pair].append(linked.get(other, 0.0))
            self._in_scene = dict.fromkeys([*self._in_scene, who][-20:])
        for other, chance in linked.items():
            if chance >= _JOINS and other not in self._named and other not in (NARRATOR, row):
                self._turns_out[other] = who  # "My sister" turns out to be Joan.
        return {who: 1.0}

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
                who = self._final(who)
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

    def _join_nicknames(self) -> None:
        for (first, second), chances in self._introductions.items():
            if np.mean(chances) >= _SAME_AS_NAME and self._final(first) != self._final(second):
                self._turns_out[self._final(second)] = self._final(first)

    def _final(self, who: int) -> int:
        while who in self._turns_out:
            who = self._turns_out[who]
        return who

    def _joined(self, chances: Chances) -> Chances:
        joined: Chances = {}
        for who, chance in chances.items():
            joined[self._final(who)] = joined.get(self._final(who), 0) + chance
        return dict(sorted(joined.items(), key=lambda pair: -pair[1]))

    def _members(self, row: int, chances: list[Chances]) -> tuple[int, ...]:
        links, mention = self._answers.links, self._mentions[row]
        is_we = PRONOUN_CLASSES.get(self._answers.lower(self._last[row])) == WE
        is_they = mention is not None and (mention.form, mention.pronouns) == ("pronoun", "they")
        if links is None or not (is_we or is_they):
            return ()
        said: dict[int, list[float]] = defaultdict(list)
        if links.member[row].max() >= 0.5:
            for back in range(min(REACH, row)):
                if self._mentions[row - 1 - back]:
                    said[next(iter(chances[row - 1 - back]))].append(links.member[row, back])
        return tuple(sorted(who for who, own in said.items() if np.mean(own[:3]) >= 0.5))
