"""Each whole reading numbers its characters anew, so between two they are matched by name."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

from pov_assistant.records import Character, Choice, Settings
from pov_assistant.records.reading import NARRATOR


def namesake(character: Character, cast: Sequence[Character]) -> Character | None:
    names = set(character.names)
    sharing = [other for other in cast if names & set(other.names)]
    return max(
        sharing,
        key=lambda other: (other.names[0] == character.names[0], len(names & set(other.names))),
        default=None,
    )


def carry_meanings(
    choices: Iterable[Choice], old: Sequence[Character], new: Sequence[Character]
) -> tuple[Choice, ...]:
    """The choices in the new cast's numbers. One whose character is gone keeps only its words."""
    known, found = ({character.id: character for character in cast} for cast in (old, new))

    def carried(choice: Choice) -> Choice:
        meaning = choice.meaning
        if meaning is None or meaning.character is None or meaning.character == NARRATOR:
            return choice
        was, now = known.get(meaning.character), found.get(meaning.character)
        if was and now and now.names[: len(was.names)] == was.names:
            return choice
        match = was and namesake(was, new)
        return replace(choice, meaning=replace(meaning, character=match.id) if match else None)

    return tuple(map(carried, choices))


def carry_corrections(
    settings: Settings, old: Sequence[Character], new: Sequence[Character]
) -> tuple[Settings, list[Character]]:
    """The writer's corrections in the new cast's numbers, and those whose character is not in it.

    These are kept under free numbers, with their names, so a later reading can find them again.
    """
    known = {character.id: character for character in old}
    corrected = {character.id: character for character in settings.characters}
    free = {character.id: character for character in new}
    merged = [id for pair in settings.merges for id in pair if id in known or id in corrected]
    unused = count(max([0, *free, *known, *corrected]) + 1)
    ids: dict[int, int] = {}
    absent = []
    for id in dict.fromkeys([*corrected, *merged]):
        was = known.get(id) or corrected[id]
        is_same = id in free and free[id].names[: len(was.names)] == was.names
        if match := free[id] if is_same else namesake(was, list(free.values())):
            ids[id] = free.pop(match.id).id
            continue
        ids[id] = next(unused) if any(character.id == id for character in new) else id
        if id in known:
            absent.append(replace(corrected.setdefault(id, was), id=ids[id]))
    characters = tuple(replace(character, id=ids[id]) for id, character in corrected.items())
    merges = tuple((ids[a], ids[b]) for a, b in settings.merges if a in ids and b in ids)
    return replace(settings, characters=characters, merges=merges), absent
