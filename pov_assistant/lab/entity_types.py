"""Makes a new type for a project, with a checked name and the least used colour."""

from collections import Counter
from collections.abc import Sequence

from ner_lab.examples import MOST_TYPES
from ner_lab.labels.passages import LONGEST_TYPE
from pov_assistant.errors import InputError
from pov_assistant.lab.records import EntityType

LONGEST_DESCRIPTION = 500
COLOURS = 9
"""As many as static/lab/marks.css has."""


def new_type(id: int, name: str, description: str, others: Sequence[EntityType]) -> EntityType:
    if len(name) > LONGEST_TYPE or len(description) > LONGEST_DESCRIPTION:
        raise InputError(
            f"That is too long for a type: use {LONGEST_TYPE} characters at most for its name, "
            f"and {LONGEST_DESCRIPTION} for its description."
        )
    name = " ".join(name.split())
    if not name:
        raise InputError('The type has no name: give it one, such as "character".')
    if any(other.name.casefold() == name.casefold() for other in others):
        raise InputError(f"There is a type “{name}” already: choose another name, or merge them.")
    if len(others) >= MOST_TYPES:
        raise InputError(f"A project can have {MOST_TYPES} types at most: merge or delete some.")
    used = Counter(other.colour for other in others)
    return EntityType(
        id, name, " ".join(description.split()), min(range(COLOURS), key=used.__getitem__)
    )
