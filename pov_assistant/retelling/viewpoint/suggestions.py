"""Whom a writer might pick as the viewpoint character, for the book and for each chapter."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from pov_assistant.records import Mention, Reading, Span
from pov_assistant.records.reading import Pronouns
from pov_assistant.records.settings import LONGEST_NAME, MOST_ALIASES
from pov_assistant.records.spans import bounds, starting_in

_MOST = 24
_MERELY_THERE = 0.1
"""What any mention counts for, beside one that the reader is sure is the viewpoint character."""


@dataclass(frozen=True, slots=True)
class Suggestion:
    id: int
    name: str
    aliases: tuple[str, ...]
    pronouns: Pronouns | None
    mentions: int


def suggestions(reading: Reading) -> list[Suggestion]:
    """The characters of the narration, the likeliest to hold the viewpoint first."""
    cast = {c.id: c for c in reading.cast if c.names and len(c.names[0]) <= LONGEST_NAME}
    counts = Counter(mention.character for mention in reading.mentions)
    named = {mention.character for mention in reading.mentions if mention.form == "name"}
    found: dict[str, Suggestion] = {}
    for id in _by_viewpoint(reading.mentions):
        character = cast.get(id)
        if character and (id in named or character.pronouns in ("she", "he")):
            name, *others = character.names
            # A description such as "the man" fits too many people to count as a name.
            aliases = [other for other in others if id in named and len(other) <= LONGEST_NAME]
            own = Suggestion(
                id, name, tuple(aliases[:MOST_ALIASES]), character.pronouns, counts[id]
            )
            found.setdefault(name, own)
    return list(found.values())[:_MOST]


def leader_of(reading: Reading, span: Span, among: Iterable[Suggestion]) -> int | None:
    """The id of whichever of these is likeliest to hold the viewpoint in a stretch."""
    ids = {suggestion.id for suggestion in among}
    ranked = _by_viewpoint(starting_in(reading.mentions, *bounds(span)))
    return next((id for id in ranked if id in ids), None)


def _by_viewpoint(mentions: Iterable[Mention]) -> list[int]:
    weights: dict[int, float] = {}
    for mention in mentions:
        if mention.character is not None:
            weight = (mention.viewpoint + _MERELY_THERE) * mention.confidence
            weights[mention.character] = weights.get(mention.character, 0.0) + weight
    return sorted(weights, key=lambda id: -weights[id])
