"""Whom each mention may mean, once the people who are one have been joined."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from pov_assistant.reading.answers import Answers
from pov_assistant.reading.cast import joining
from pov_assistant.reading.cast.chains import Chances, follow_links
from pov_assistant.reading.cast.pairs import Pairs
from pov_assistant.reading.encoder.questions import QUESTIONS, REACH
from pov_assistant.reading.encoder.tokens import PRONOUN_CLASSES, WE
from pov_assistant.records import Mention

_CLEAR_GENDER = 0.7


@dataclass(frozen=True)
class Resolution:
    """Each list has an entry for each of `Answers.last`."""

    chances: list[Chances]
    """They add up to less than 1 where a join is in doubt."""
    members: list[tuple[int, ...]]
    """Of a "they" or "we"."""
    genders: dict[int, str]
    """By person, where it is clear: an answer to the question "gender"."""


def resolve(text: str, answers: Answers, mentions: Mapping[int, Mention]) -> Resolution:
    """`mentions` are those of other people, by their last word."""
    chains = follow_links(text, answers, mentions)
    joins = joining.join(Pairs(chains, answers, mentions), joining.load_weights())
    chances = [_joined(own, joins) for own in chains.chances]
    votes: dict[int, np.ndarray] = defaultdict(lambda: np.zeros(4))
    for who, own in chains.votes.items():
        votes[joining.final(joins, who)[0]] += own
    genders = {
        who: QUESTIONS["gender"][int(own.argmax())]
        for who, own in votes.items()
        if own.max() >= _CLEAR_GENDER * own.sum() > 0
    }
    found = [mentions.get(last) for last in answers.last.tolist()]
    members = [_members(answers, row, found, chances) for row in range(len(chances))]
    return Resolution(chances, members, genders)


def _joined(chances: Chances, joins: joining.Joins) -> Chances:
    joined: Chances = {}
    for who, chance in chances.items():
        final, sure = joining.final(joins, who)
        joined[final] = joined.get(final, 0) + chance * sure
    return dict(sorted(joined.items(), key=lambda pair: -pair[1]))


def _members(
    answers: Answers, row: int, mentions: list[Mention | None], chances: list[Chances]
) -> tuple[int, ...]:
    links, mention = answers.links, mentions[row]
    is_we = PRONOUN_CLASSES.get(answers.lower(int(answers.last[row]))) == WE
    is_they = mention is not None and (mention.form, mention.pronouns) == ("pronoun", "they")
    if links is None or not (is_we or is_they):
        return ()
    said: dict[int, list[float]] = defaultdict(list)
    if links.member[row].max() >= 0.5:
        for back in range(min(REACH, row)):
            if mentions[row - 1 - back]:
                said[next(iter(chances[row - 1 - back]))].append(links.member[row, back])
    return tuple(sorted(who for who, own in said.items() if np.mean(own[:3]) >= 0.5))
