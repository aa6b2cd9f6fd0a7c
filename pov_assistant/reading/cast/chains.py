"""From links between mentions to characters.

No link is settled early. Each mention hands on its chance of being each character, so a doubt
early in a run of pronouns is still there at its end.
"""

from dataclasses import dataclass

import numpy as np

from pov_assistant.reading.cast.features import (
    HE,
    NAME,
    NO_ROLE,
    NOUN,
    OBJECT,
    PRONOUN,
    SHE,
    SUBJECT,
    THEY,
    FeatureTable,
)

_JOINS = 0.9
"""A noun phrase this likely to be an earlier character is that one, and otherwise someone new."""
_STRANGER = 0.25
_PARSE_IS_RIGHT = 0.9
_NEGLIGIBLE = 0.003
_MOST_CHANCES = 8
_LEAST_VOTES, _AGREEING_VOTES = 0.7, 0.75


@dataclass(frozen=True, slots=True)
class Chains:
    """Columns, as in `FeatureTable`. A character's number is the place of its first mention."""

    character: np.ndarray
    """The likeliest, or -1."""
    chance: np.ndarray
    gender: np.ndarray
    """Of the character that a mention founds."""


def follow_links(table: FeatureTable, links: np.ndarray) -> Chains:
    """`links` is (entries, REACH + 1)."""
    founder = _founders(table)
    gender = _genders(table, links, founder)
    links = _settle_neighbours(table, _open_to_strangers(table, links))
    links = _agreeing(table, links, gender[founder])
    count = len(founder)
    chains = Chains(np.full(count, -1), np.zeros(count), gender)
    actors = _actors(table)
    turns_out: dict[int, int] = {}
    chances: list[list[tuple[int, float]]] = []
    for i in range(count):
        summed: dict[int, float] = {}
        for rank in np.flatnonzero(links[i, :-1] > _NEGLIGIBLE):
            link = float(links[i, rank])
            merged: dict[int, float] = {}
            for who, chance in chances[table.earlier[i, rank]]:
                merged.setdefault(turns_out.get(who, who), chance)
            for who, chance in merged.items():
                summed[who] = summed.get(who, 0) + link * chance
        if i in actors and summed:
            summed = _apart_from(summed, {turns_out.get(w, w): c for w, c in chances[actors[i]]})
        own = gender[founder[i]]
        fitting = [(who, c) for who, c in summed.items() if not own or gender[who] in (0, own)]
        ranked = sorted(fitting, key=lambda pair: -pair[1])[:_MOST_CHANCES]
        best, chance = ranked[0] if ranked else (-1, 0.0)
        is_joined = chance >= _JOINS and (table.spoken[i] or not table.spoken[best])
        if table.named[i] >= 0:
            # "My sister" turns out to be Joan.
            if is_joined and table.form[best] != NAME and not table.spoken[[i, best]].any():
                turns_out[best] = int(founder[i])
            ranked = [(int(founder[i]), 1.0)]
        elif founder[i] != i:
            ranked = [(turns_out.get(who, who), chance) for who, chance in chances[founder[i]]]
        elif table.form[i] == NAME or (table.form[i] != PRONOUN and not is_joined):
            ranked = [(i, 1.0), *ranked[: _MOST_CHANCES - 1]]
        chances.append(ranked)
        if ranked:
            chains.character[i], chains.chance[i] = ranked[0]
    chains.character[:] = [turns_out.get(who, who) for who in chains.character.tolist()]
    return chains


def _actors(table: FeatureTable) -> dict[int, int]:
    """For each pronoun that is an object, and not a reflexive, the subject of its clause."""
    i, j = np.arange(len(table.start))[:, None], table.earlier
    is_object = (table.form == PRONOUN) & (table.role == OBJECT) & (table.case == OBJECT)
    is_last_subject = (table.role[j] == SUBJECT) & (table.subjects[i] - table.subjects[j] == 1)
    in_clause = (table.sentence[i] == table.sentence[j]) & (table.depth[i] == table.depth[j])
    rows, ranks = np.nonzero(is_object[i] & (j >= 0) & is_last_subject & in_clause)
    return dict(zip(rows.tolist(), j[rows, ranks].tolist(), strict=True))


def _apart_from(chances: dict[int, float], actor: dict[int, float]) -> dict[int, float]:
    """In "Henry thanked him", he is not Henry, even if the link is to an earlier "he" who is."""
    left = {who: c * (1 - _PARSE_IS_RIGHT * actor.get(who, 0)) for who, c in chances.items()}
    total = sum(left.values()) + max(1 - sum(chances.values()), 0)
    return {who: chance / total for who, chance in left.items()}


def _founders(table: FeatureTable) -> np.ndarray:
    """For a name, its first alias in the narration; for "my mother", its first use in the scene."""
    founder = np.arange(len(table.start))
    first: dict[object, int] = {}
    for i in np.argsort(table.spoken, kind="stable").tolist():
        if table.named[i] >= 0:
            founder[i] = first.setdefault(table.named[i], i)
        elif table.is_relative[i] and not table.spoken[i]:
            founder[i] = first.setdefault((table.scene[i], table.string[i]), i)
    return founder


def _genders(table: FeatureTable, links: np.ndarray, founder: np.ndarray) -> np.ndarray:
    """What a founder's words show, or else the pronouns that link straight to its mentions."""
    votes = np.zeros((len(founder), 4))
    np.add.at(votes, (founder, table.certain), 1e6)
    guessed = np.unique(np.c_[founder, table.gender], axis=0)
    votes[guessed[:, 0], guessed[:, 1]] += 0.5
    rows, ranks = np.nonzero((table.earlier >= 0) & (table.form == PRONOUN)[:, None])
    np.add.at(votes, (founder[table.earlier[rows, ranks]], table.gender[rows]), links[rows, ranks])
    votes[:, 0] = 0
    is_clear = votes.max(1) >= np.maximum(_LEAST_VOTES, _AGREEING_VOTES * votes.sum(1))
    return votes.argmax(1) * is_clear


def _open_to_strangers(table: FeatureTable, links: np.ndarray) -> np.ndarray:
    """Keep a chance for a noun of no gender just before: "Ruth warned me of the manager. She".

    The linker learned from old novels and often rules such a noun out, wrongly one time in five.
    """
    j = table.earlier[:, 0]
    is_singular = (table.form == PRONOUN) & (table.gender != THEY) & ~table.spoken
    is_stranger = (j >= 0) & (table.form[j] == NOUN) & (table.gender[j] == 0) & ~table.spoken[j]
    is_close = np.isin(table.sentence - table.sentence[j], (1, 2))
    rows = is_singular & is_stranger & is_close & (links[:, 0] < _STRANGER)
    links = links.copy()
    links[rows] *= (1 - _STRANGER) / (1 - links[rows, :1])
    links[rows, 0] = _STRANGER
    return links


def _settle_neighbours(table: FeatureTable, links: np.ndarray) -> np.ndarray:
    """The parse decides whether a name and a noun side by side are one person.

    They are in "my sister Joan" and "Omar, my landlord, came", and not in "when I saw my sister,
    Joan laughed". After the verb a comma may make a list, which is left to the linker.
    """
    i, j = np.arange(len(links))[:, None], table.earlier
    is_pair = (j >= 0) & (table.form[i] + table.form[j] == NAME + NOUN)
    is_pair &= (table.end[j] == table.follows_closely[i]) & ~table.spoken[i] & ~table.spoken[j]
    has_no_comma = table.word_before[i] == table.follows_closely[i]
    is_one = is_pair & (table.role[i] == NO_ROLE) & (has_no_comma | (table.role[j] == SUBJECT))
    links = links.copy()
    links[:, :-1][is_pair & (table.role[i] != NO_ROLE)] = 0
    links[is_one.any(1)] = 0
    links[:, :-1][is_one] = 1
    links[:, -1] += np.maximum(1 - links.sum(1), 0)
    return links


def _agreeing(table: FeatureTable, links: np.ndarray, gender: np.ndarray) -> np.ndarray:
    """Take the links from "he" away from a name that the book as a whole calls "she"."""
    clashes = gender[:, None] * gender[table.earlier] == SHE * HE
    links = links * np.c_[np.where(clashes, 0.02, 1), np.ones(len(links))]
    return links / links.sum(1, keepdims=True)
