"""Turns the glossary's characters into corrections to a story's cast."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from pov_assistant.lab.glossary import key_of
from pov_assistant.records import Character, Rewrite, Settings


def with_cast(result: Rewrite, people: Sequence[tuple[str, ...]]) -> tuple[Settings, int]:
    """The story's settings with each person's spellings, and how many people that was.

    Characters who go by those spellings become one. Their pronouns are never changed, and the
    narrator, who is not of the cast, is left out.
    """
    settings = result.settings
    corrected = {character.id: character for character in settings.characters}
    everyone = {character.id: character for character in result.reading.cast} | corrected
    merges, ids = dict(settings.merges), count(max(everyone, default=0) + 1)
    free = {id: each for id, each in everyone.items() if id not in merges and each.names}
    narrators = settings.narrators
    own = {key_of(name) for n in narrators for name in (n.name, n.name.split()[0], *n.aliases)}
    people = [spellings for spellings in people if own.isdisjoint(map(key_of, spellings))]
    # Main names are matched first, so that "Innes" does not take Gertrude Innes from "Gertrude".
    matches = [_claim(free, spellings, main=True) for spellings in people]
    for spellings, same in zip(people, matches, strict=True):
        first, *others = (
            same or _claim(free, spellings, main=False) or [Character(next(ids), (), None)]
        )
        pronouns = first.pronouns
        names = [*spellings, *first.names]
        for other in others:
            if None in (pronouns, other.pronouns) or pronouns == other.pronouns:
                pronouns, merges[other.id] = pronouns or other.pronouns, first.id
                names += other.names
        changed = Character(first.id, tuple(dict.fromkeys(names)), pronouns)
        if changed != first:
            corrected[first.id] = changed
    # Someone merged earlier into a character who is now merged too follows them.
    pairs = tuple((id, merges.get(into, into)) for id, into in merges.items())
    return replace(settings, characters=tuple(corrected.values()), merges=pairs), len(people)


def _claim(free: dict[int, Character], spellings: Sequence[str], *, main: bool) -> list[Character]:
    """Takes out those with such a main name or, if not `main`, the one with any such name."""
    keys = set(map(key_of, spellings))
    found = [c for c in free.values() if keys & set(map(key_of, c.names[: 1 if main else None]))]
    return [free.pop(character.id) for character in (found if main or len(found) == 1 else [])]
