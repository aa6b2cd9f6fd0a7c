"""The other names that a renamed character seems to go by, for which the writer gave no new one."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from pov_assistant.reading.mentions.names import parse_name
from pov_assistant.records import Mention
from pov_assistant.retelling.renaming.bearers import Bearers, name_in

if TYPE_CHECKING:
    from nicknames import NickNamer

_SHORTEST = 3


@cache
def _nicknamer() -> NickNamer:
    from nicknames import NickNamer

    return NickNamer()


def open_nicknames(bearers: Bearers) -> dict[str, Mention]:
    """Each with its first use: those of the cast, and the book's usual short forms of the name."""
    people, rename = bearers.people, bearers.rename
    if not rename.new or bearers.is_family:
        return {}
    given = parse_name(rename.old).words[0]
    if given not in bearers.forms.words:
        return {}
    usual = _nicknamer().nicknames_of(given) | _nicknamer().canonicals_of(given)
    whole = {word for name in (rename.old, bearers.fullest) for word in name_in(name).words}
    known = whole - {*parse_name(rename.old).words} | {*parse_name(rename.new).words}
    found: dict[str, Mention] = {}
    for name, mention in people.first.items():
        word, person = name.words[0], people.person_of(mention)
        if word in known or word in bearers.forms.covered or bearers.is_freed(name):
            continue
        is_short = word in usual or (len(word) >= _SHORTEST and given.startswith(word))
        is_single = all(len(name_in(other).words) == 1 for other in people.names[person])
        is_own = person in bearers.own and not (name.words[1:] and word in whole)
        if is_own or (is_short and (is_single or set(name.words[1:]) & whole)):
            words = people.written(mention).split()
            found.setdefault(words[-min(len(name.words), len(words))], mention)
    return found
