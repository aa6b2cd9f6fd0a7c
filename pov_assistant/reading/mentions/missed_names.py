"""Names that one sentence passes off as a thing or a place, and the rest of the book gives away.

The tagger reads "Jeeves" as a plural and "a letter from Tuppy" as one from a town. A pronoun that
means them would then go to someone else, so the name of someone who acts counts everywhere.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from pov_assistant.reading.mentions.people import Person
from pov_assistant.records import Mention

if TYPE_CHECKING:
    from spacy.tokens import Doc

_FEWEST_ACTS = 2
_LEAST_SHARE = 1 / 3
"""Of a name's uses that are as a subject. A place's name seldom is one."""

Written = Iterable[tuple[str, Mention]]


def possible_names(doc: Doc, people: Sequence[Person]) -> Iterator[Person]:
    """Capitalised nouns that stand alone and are in no mention."""
    taken = {i for person in people for i in range(person.start, person.end)}
    for token in doc:
        if not token.is_title or token.pos_ not in ("NOUN", "PROPN") or token.i in taken:
            continue
        is_modified = any(child.dep_ in ("det", "poss", "compound") for child in token.lefts)
        if not is_modified and token.dep_ not in ("compound", "amod", "nmod"):
            yield Person(token.i, token.i + 1, token.i, "name", None)


def acting_names(found: Written, possible: Written) -> set[str]:
    """Those of the names that were found which stand for a person wherever they are."""
    acts, uses = Counter[str](), Counter[str]()

    def count(mentions: Written) -> None:
        for name, mention in mentions:
            uses[name] += 1
            acts[name] += mention.role == "subject"

    count(pair for pair in found if pair[1].form == "name")
    known = [name for name in acts if acts[name] >= _FEWEST_ACTS]
    count(possible)
    return {name for name in known if acts[name] >= _LEAST_SHARE * uses[name]}
