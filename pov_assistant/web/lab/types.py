"""Adding, renaming, merging and deleting types."""

from dataclasses import replace

from pov_assistant.errors import InputError
from pov_assistant.history.lab.projects import Projects
from pov_assistant.lab.entity_types import new_type
from pov_assistant.lab.records import Parts, ProjectChange
from pov_assistant.web.bridge import Action
from pov_assistant.web.lab.view import LabCursor, current, view
from pov_assistant.web.story.prose import Json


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
