"""Adding, renaming, merging and deleting types."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ner_lab.examples import MOST_TYPES
from ner_lab.labels.passages import LONGEST_TYPE
from pov_assistant.errors import InputError
from pov_assistant.history.lab.projects import Projects
from pov_assistant.lab.records import EntityType, Parts, ProjectChange
from pov_assistant.web.bridge import Action
from pov_assistant.web.lab.view import LabCursor, current, view
from pov_assistant.web.story.prose import Json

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


class Types:
    def __init__(self, projects: Projects) -> None:
        self._projects = projects

    def actions(self) -> list[Action]:
        return [self.add_type, self.edit_type, self.remove_type]

    def add_type(self, cursor: LabCursor, name: str, description: str = "") -> Json:
        project = current(self._projects, cursor)
        added = new_type(project.serial, name, description, project.parts.types)
        change = ProjectChange(coming=Parts(types=(added,)))
        return view(self._projects.save(project, f"adding “{added.name}”", change), cursor)

    def edit_type(self, cursor: LabCursor, type: int, name: str, description: str) -> Json:
        project = current(self._projects, cursor)
        old = project.type(type)
        others = [other for other in project.parts.types if other is not old]
        new = replace(new_type(old.id, name, description, others), colour=old.colour)
        change = ProjectChange(Parts(types=(old,)), Parts(types=(new,)))
        return view(self._projects.save(project, f"changing “{old.name}”", change), cursor)

    def remove_type(self, cursor: LabCursor, type: int, into: int | None = None) -> Json:
        """Its labels go with it, unless it is merged `into` another."""
        project = current(self._projects, cursor)
        old = project.type(type)
        if into is not None and project.type(into) is old:
            raise InputError("A type cannot be merged with itself: choose another.")
        labels = tuple(label for label in project.entities if label.type == type)
        moved = () if into is None else tuple(replace(label, type=into) for label in labels)
        change = ProjectChange(Parts(types=(old,), labels=labels), Parts(labels=moved))
        name = f"{'deleting' if into is None else 'merging'} “{old.name}”"
        return view(self._projects.save(project, name, change), cursor)
