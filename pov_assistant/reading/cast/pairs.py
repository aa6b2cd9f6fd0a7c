"""What speaks for and against two of the chains' people being one, as numbers to weigh."""

import zlib
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from math import log, log1p

import numpy as np

from pov_assistant.reading.answers import Answers
from pov_assistant.reading.cast.chains import Chains
from pov_assistant.reading.encoder.questions import REACH
from pov_assistant.reading.encoder.words import NARRATION
from pov_assistant.records import Mention
from pov_assistant.records.reading import NARRATOR

BARE, DESCRIBED, NAMED = range(3)
"""How well a person is known: by pronouns only, by a noun phrase, or by a name."""
OF_EACH = ("described", "named", "phrases", "pronouns", "narrated", "absent", "a person", "owned")
CUES = (
    *("best claim", "best claim, odds", "first claim", "mean claim", "chances to claim"),
    *("shared pronouns", "share of them", "either pronouns", "same gender", "same word"),
    *("same phrase", "same sentence", "nested", "adjacent", "nearest", "turns", "indefinite"),
    *(f"{which} {cue}" for which in ("earlier", "later") for cue in OF_EACH),
)
_LEAST, _MOST_COMPARED = 0.02, 40
_OWNERS = ("my", "our", "your", "his", "her", "their")


def inputs_fingerprint() -> str:
    return f"{zlib.crc32(repr((CUES, _LEAST, _MOST_COMPARED)).encode()):08x}"


@dataclass(slots=True)
class Person:
    rows: list[int] = field(default_factory=list)
    """Of every mention that is likeliest theirs."""
    phrases: list[int] = field(default_factory=list)
    """Of their names and noun phrases."""
    known: int = BARE


@dataclass(slots=True)
class _Evidence:
    claims: dict[int, float] = field(default_factory=dict)
    """By the row of a name or noun phrase of one, its link to the other."""
    shared: float = 0.0
    """Pronouns whose two kinds of link go to one each."""
    either: float = 0.0
    """Pronouns that may be either."""


class Pairs:
    """People go by the numbers of `Chances`."""

    def __init__(self, chains: Chains, answers: Answers, mentions: Mapping[int, Mention]) -> None:
        self._chains, self._answers = chains, answers
        self._lasts, self._firsts = answers.last.tolist(), answers.first.tolist()
        self._mentions = {r: mentions[at] for r, at in enumerate(self._lasts) if at in mentions}
        self.people: dict[int, Person] = defaultdict(Person)
        for row, mention in self._mentions.items():
            person = self.people[next(iter(chains.chances[row]))]
            person.rows.append(row)
            if mention.form != "pronoun":
                person.phrases.append(row)
                person.known = max(person.known, NAMED if mention.form == "name" else DESCRIBED)
        self.people = {who: person for who, person in self.people.items() if who != NARRATOR}
        self._own = {who: self._cues_of(person) for who, person in self.people.items()}

    def __iter__(self) -> Iterator[tuple[int, int, list[float]]]:
        """Each pair that any link joins, the earlier first, with its `CUES`."""
        for (one, other), evidence in self._evidence().items():
            is_linked = max([evidence.shared, evidence.either, *evidence.claims.values()]) > _LEAST
            if is_linked and one != other and one in self.people and other in self.people:
                cues = self._cues_between(one, other, evidence)
                yield one, other, [*cues, *self._own[one], *self._own[other]]

    def _evidence(self) -> dict[tuple[int, int], _Evidence]:
        found: dict[tuple[int, int], _Evidence] = defaultdict(_Evidence)
        for row, claims in self._chains.claims.items():
            who = next(iter(self._chains.chances[row]))
            for other, chance in claims.items():
                found[min(who, other), max(who, other)].claims[row] = chance
        for row, (chained, named) in self._chains.by_link.items():
            own = self._chains.chances[row]
            for one in own:
                for other in own:
                    evidence = found[min(one, other), max(one, other)]
                    evidence.shared += chained.get(one, 0) * named.get(other, 0)
                    evidence.either += own[one] * own[other]
        return found

    def _cues_between(self, one: int, other: int, evidence: _Evidence) -> list[float]:
        earlier, later = self.people[one], self.people[other]
        best = max(evidence.claims.values(), default=0.0)
        chances = _near(earlier.phrases, later.rows) + _near(later.phrases, earlier.rows)
        claimed = sum(evidence.claims.get(row, 0.0) for row in chances)
        pronouns = min(len(person.rows) - len(person.phrases) for person in (earlier, later))
        genders = [self._chains.votes.get(who, np.zeros(4)) + 0.02 for who in (one, other)]
        neighbours = _neighbours(earlier.rows, later.rows)
        beside = [(self._mentions[a], self._mentions[b]) for a, b in neighbours]
        phrases = [{self._phrase(row) for row in p.phrases[:9]} for p in (earlier, later)]
        return [
            best,
            log((best + 0.01) / (1.01 - best)) / 4,
            evidence.claims.get(min(chances, default=-1), 0.0),
            claimed / max(len(chances), 1),
            log1p(len(chances)),
            log1p(evidence.shared),
            min(evidence.shared / (pronouns + 1), 1.0),
            log1p(evidence.either),
            float(genders[0] @ genders[1] / genders[0].sum() / genders[1].sum()),
            bool({phrase[-1] for phrase in phrases[0]} & {phrase[-1] for phrase in phrases[1]}),
            bool(phrases[0] & phrases[1]),
            log1p(sum(a.sentence == b.sentence for a, b in beside)),
            any(a.contains(b) or b.contains(a) for a, b in beside),
            any(0 < b.start - a.end < 3 for a, b in beside),
            log(min((b - a for a, b in neighbours), default=REACH)) / 2,
            log1p(len(neighbours)),
            bool(later.phrases) and self._phrase(later.phrases[0])[0] in ("a", "an", "another"),
        ]

    def _cues_of(self, person: Person) -> list[float]:
        rows, phrases, answers = person.rows[:_MOST_COMPARED], person.phrases, self._answers
        doubts = (answers.chance("mention", "none", self._lasts[row]) for row in phrases[:9])
        return [
            person.known == DESCRIBED,
            person.known == NAMED,
            log1p(min(len(phrases), 20)) / 2,
            log1p(min(len(person.rows) - len(phrases), 50)) / 2,
            sum(answers.words[self._lasts[row]].kind == NARRATION for row in rows) / len(rows),
            sum(self._mentions[row].absent for row in rows) / len(rows),
            1 - min(doubts, default=0.0),
            bool(phrases) and self._phrase(phrases[0])[0] in _OWNERS,
        ]

    def _phrase(self, row: int) -> tuple[str, ...]:
        return tuple(map(self._answers.lower, range(self._firsts[row], self._lasts[row] + 1)))


def _near(rows: list[int], others: list[int]) -> list[int]:
    """The first of the `rows` that have one of the `others` within reach behind them."""
    found = []
    for at in range(bisect_left(rows, others[0]), len(rows)):
        row = rows[at]
        if row - others[bisect_left(others, row) - 1] <= REACH:
            found.append(row)
        if len(found) == _MOST_COMPARED or row > others[-1] + REACH:
            break
    return found


def _neighbours(rows: list[int], others: list[int]) -> list[tuple[int, int]]:
    """The first places where the text turns from one of the two to the other."""
    turns = {
        (theirs[bisect_left(theirs, row) - 1], row)
        for own, theirs in ((rows, others), (others, rows))
        for row in _near(own, theirs)
    }
    return sorted(dict(sorted(turns, reverse=True)).items())
