"""Turns the glossary's characters into corrections to a story's cast."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, count

from pov_assistant.errors import InputError
from pov_assistant.lab.glossary import key_of, without_possessive
from pov_assistant.reading.mentions.names import parse_name
from pov_assistant.records import Character, Rewrite, Settings
from pov_assistant.records.reading import Pronouns

_WORD = re.compile(r"[^\W\d_]+")
_NUMERAL = re.compile(r"X{0,2}(?:I[VX]|V?I{0,3})")


def with_cast(result: Rewrite, people: Sequence[tuple[str, ...]]) -> tuple[Settings, int]:
    """The story's settings with each row's spellings, and how many rows were not the narrator.

    A row joins the character whom it names, so "ANNA", "Anna's" and "Anna Brandt" add nobody to a
    cast that has Anna. Characters who go by one row's spellings become one. Their usual names and
    pronouns are never changed, and the narrator, who is not of the cast, is left out.
    """
    settings, cast = result.settings, _GrowingCast(result)
    narrators = [Character(0, (n.name, *n.aliases), n.pronouns) for n in settings.narrators]
    known = [each.names for each in (*narrators, *settings.characters, *result.reading.cast)]
    written = _written_words(name for names in (*known, *people) for name in names)
    rows = [tuple(_as_name(name, written) for name in row) for row in people]
    narrators = [_with_full_names(narrator, rows, cast) for narrator in narrators]
    rows = [row for row in rows if not any(_has_own_name(row, n) for n in narrators)]
    ranks = {name: rank for rank, row in reversed(list(enumerate(rows))) for name in row}
    sent = 0
    # Full names come first, so that "Anna" and "Brandt" both find "Anna Brandt".
    for row in sorted(rows, key=lambda row: -max(len(parse_name(name).words) for name in row)):
        named = cast.named(row)
        if not named and any(_is_part(name, n) for name in row for n in narrators):
            continue
        sent += 1
        if named:
            cast.join(named, row)
        # A surname that two characters share is in the cast already, and is neither's alone.
        elif len(alike := cast.alike(row)) < 2:
            cast.join(alike, row)
    return replace(settings, characters=cast.corrections(ranks), merges=cast.merges()), sent


class _GrowingCast:
    def __init__(self, result: Rewrite) -> None:
        self._corrected = {character.id: character for character in result.settings.characters}
        self._before = {character.id: character for character in result.reading.cast}
        self._before |= self._corrected
        self._merges = dict(result.settings.merges)
        self._now = {id: each for id, each in self._before.items() if each.names}
        self._ids = count(max(self._before, default=0) + 1)

    def named(self, row: Sequence[str]) -> list[Character]:
        """Those whose usual name is in the row or, failing that, the one with any name in it.

        Usual names come first, so that "Innes" does not take Gertrude Innes for Mr. Innes.
        """
        keys, everyone = list(map(key_of, row)), self._now.values()
        found = [each for key in keys for each in everyone if key_of(each.names[0]) == key]
        if found:
            return self._survivors(found)
        found = self._survivors(c for c in everyone if set(keys) & set(map(key_of, c.names)))
        return found if len(found) == 1 else []

    def alike(self, row: Sequence[str]) -> list[Character]:
        """Those who have a name of the row, or a shorter or longer form of one."""
        keys = set(map(key_of, row))
        return self._survivors(
            each
            for each in self._now.values()
            if keys & set(map(key_of, each.names))
            or any(_is_part(name, each) or _is_fuller(name, each) for name in row)
        )

    def join(self, characters: Sequence[Character], row: Sequence[str]) -> None:
        """Gives the first the row's spellings, and merges in the others whose pronouns allow it."""
        first, *others = characters or [Character(next(self._ids), (), None)]
        pronouns, names = first.pronouns, [*first.names, *row]
        for other in others:
            if _agree(pronouns, other.pronouns):
                pronouns, self._merges[other.id] = pronouns or other.pronouns, first.id
                names += other.names
        new = {key_of(name): name for name in reversed(names)}
        kept = dict.fromkeys([*first.names, *(new[key_of(name)] for name in names)])
        self._now[first.id] = replace(first, names=tuple(kept), pronouns=pronouns)

    def corrections(self, ranks: dict[str, int]) -> tuple[Character, ...]:
        """A new character's usual name is that of its first row, which is the commonest."""
        changed = dict(self._corrected)
        for id, each in self._now.items():
            if id not in self._before:
                names = sorted(each.names, key=lambda name: ranks.get(name, len(ranks)))
                changed[id] = replace(each, names=tuple(names))
            elif each != self._before[id]:
                changed[id] = each
        return tuple(changed.values())

    def merges(self) -> tuple[tuple[int, int], ...]:
        """Someone merged earlier into a character who is now merged too follows them."""
        return tuple((id, self._survivor(id)) for id in self._merges)

    def _survivor(self, id: int) -> int:
        for _ in self._merges:
            id = self._merges.get(id, id)
        return id

    def _survivors(self, characters: Iterable[Character]) -> list[Character]:
        ids = dict.fromkeys(self._survivor(each.id) for each in characters)
        return [self._now[id] for id in ids if id in self._now]


def _has_own_name(row: Sequence[str], narrator: Character) -> bool:
    own = (*narrator.names, narrator.names[0].split()[0])
    return not set(map(key_of, own)).isdisjoint(map(key_of, row))


def _with_full_names(
    narrator: Character, rows: Sequence[Sequence[str]], cast: _GrowingCast
) -> Character:
    """Mara with the row "Mara Quinn" as hers, so that "Quinn" is known for her surname too."""
    merged = [name for row in rows if _has_own_name(row, narrator) for name in row]
    known = replace(narrator, names=(*narrator.names, *merged))
    fuller = {
        name: row for row in rows for name in row if _may_be(name, known) and not cast.named(row)
    }
    for pair in combinations(fuller, 2):
        one, other = (parse_name(name).words for name in pair)
        is_one_person = _fits(one, other) or _fits(other, one) or {*pair} <= {*fuller[pair[0]]}
        if not is_one_person and not any(_has_own_name(fuller[name], narrator) for name in pair):
            raise InputError(
                f"“{pair[0]}” and “{pair[1]}” could each be the narrator, {narrator.names[0]}: "
                "put the right one under “Also called” in the story, or merge it with that name."
            )
    return replace(known, names=(*known.names, *(name for row in fuller.values() for name in row)))


def _may_be(name: str, narrator: Character) -> bool:
    """Whether the name spells the narrator's out. "Tom Quinn" has another first name than hers."""
    parsed = parse_name(name)
    known = (parse_name(each).words for each in narrator.names if _is_proper(each))
    longest = max((each for each in known if each[:1] == parsed.words[:1]), key=len, default=())
    # Her own first name cannot speak against her pronouns, but "Mr." can.
    is_allowed = _is_proper(name) and (not parsed.titles or _may_name(name, narrator))
    return bool(longest) and is_allowed and _fits(longest, parsed.words)


def _fits(short: Sequence[str], long: Sequence[str]) -> bool:
    """Mara fits in Mara Quinn, she in Mara J. Quinn, and she in Mara Jane Quinn."""
    rest = iter(long)
    is_inside = all(
        any(word in (each, each[0]) or word[0] == each for each in rest) for word in short
    )
    return is_inside and (len(short) == 1 or short[-1] == long[-1])


def _written_words(names: Iterable[str]) -> dict[str, str]:
    """For a word in capitals, the first way in which a name has it written otherwise."""
    plain = [name for name in map(without_possessive, names) if not name.isupper()]
    words = (word for name in reversed(plain) for word in _WORD.findall(name) if not name.islower())
    return {word.upper(): word for word in words}


def _as_name(spelling: str, written: Mapping[str, str]) -> str:
    """The plain form of a name: "Brandt" for "BRANDT’S". Initials keep their capitals."""

    def plain(found: re.Match[str]) -> str:
        word = found[0]
        guess = f"Mc{word[2:].title()}" if word.startswith("MC") else word.title()
        return written.get(word, word if found.start() and _NUMERAL.fullmatch(word) else guess)

    name = without_possessive(spelling)
    if not name.isupper() or len(name) <= 2:
        return name
    name = _WORD.sub(plain, name)
    return name[0].upper() + name[1:]


def _agree(one: Pronouns | None, other: Pronouns | None) -> bool:
    return None in (one, other) or one == other


def _may_name(name: str, character: Character) -> bool:
    """Whether nothing in the name speaks against it: Mrs. Reed is not Tom Reed, nor Miss Reed."""
    parsed, known = parse_name(name), [parse_name(each) for each in character.names]
    pronouns = character.pronouns or next(filter(None, (each.pronouns for each in known)), None)
    titles = {each.titles for each in known if each.titles}
    has_title = not (parsed.titles and titles) or parsed.titles in titles
    is_sure = bool(parsed.titles) or len(parsed.words) > 1
    return has_title and (not is_sure or _agree(parsed.pronouns, pronouns))


def _is_part(name: str, character: Character) -> bool:
    """Whether the name is a shorter form of one of the character's: "Quinn" of "Mara Quinn"."""
    words = set(parse_name(name).words)
    # "Anna's father" and "the friend of Anna" describe someone else.
    known = (each for each in character.names if _is_proper(each))
    is_inside = any(words <= set(parse_name(each).words) for each in known)
    return bool(words) and is_inside and _may_name(name, character)


def _is_fuller(name: str, character: Character) -> bool:
    """Whether the name holds all of the character's: "Anna Brandt" for someone known as "Anna"."""
    known = {
        word for each in filter(_is_proper, character.names) for word in parse_name(each).words
    }
    is_around = known <= set(parse_name(name).words)
    return bool(known) and is_around and _is_proper(name) and _may_name(name, character)


def _is_proper(name: str) -> bool:
    words = name.split()
    is_capital = all(word[0].isupper() for word in (*words[:1], *words[-1:]))
    return is_capital and all(word == without_possessive(word) for word in words)
