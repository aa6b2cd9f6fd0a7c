"""The actions that label words. Each is saved before it is answered."""

from typing import Literal

from ner_lab.windows import find_words
from pov_assistant.errors import InputError
from pov_assistant.history.lab.projects import Projects
from pov_assistant.lab.occurrences import unlabelled
from pov_assistant.lab.project import Project, touching
from pov_assistant.lab.records import Label, Parts, Place, ProjectChange, Stretch
from pov_assistant.lab.suggester import Suggester
from pov_assistant.web.bridge import Action
from pov_assistant.web.lab.view import LabCursor, current, view
from pov_assistant.web.story.prose import Json

LONGEST_LABEL = 500


def checked(project: Project, at: Place) -> Place:
    words = project.words(project.checked(at))
    if len(words) > LONGEST_LABEL:
        raise InputError(
            f"A label can have {LONGEST_LABEL} characters at most: select fewer words."
        )
    if not find_words(words) or words != words.strip():
        raise InputError("A label must start and end in a word: select some words.")
    return at


class Labelling:
    def __init__(self, projects: Projects, suggester: Suggester) -> None:
        self._projects, self._suggester = projects, suggester

    def actions(self) -> list[Action]:
        return [self.label, self.unlabel, self.others, self.complete, self.undo, self.redo]

    def label(
        self,
        cursor: LabCursor,
        at: Place,
        type: int | None,
        origin: Literal["selected", "kept", "corrected"] = "selected",
        everywhere: bool = False,
    ) -> Json:
        """Give words a type, in place of any labels they touch; with None, reject them."""
        self._suggester.make_way()
        project = current(self._projects, cursor)
        at, same = checked(project, at), project.label_at.get(at)
        going = {same} if same else set()
        if type is not None:
            going.update(touching(project.entities, at))
            project.type(type)
        if same and origin == "selected" and same.origin in ("kept", "corrected"):
            origin = same.origin if same.type == type else "corrected"
        coming = [same if same and same.type == type else Label(*at, type, origin, project.serial)]
        others = unlabelled(project, at) if everywhere else []
        coming += [Label(*place, type, "applied", project.serial) for place in others]
        verb = "rejecting" if type is None else "labelling"
        name = f"{verb} {'every ' * bool(others)}“{' '.join(project.words(at).split())}”"
        change = ProjectChange(Parts(labels=tuple(going)), Parts(labels=tuple(coming)), at)
        return view(self._projects.save(project, name, change), cursor) | {"applied": len(others)}

    def unlabel(self, cursor: LabCursor, at: Place) -> Json:
        """Remove a label or a rejection."""
        project = current(self._projects, cursor)
        if at not in project.label_at:
            raise InputError("Those words have no label any more: look at the page as it is now.")
        change = ProjectChange(Parts(labels=(project.label_at[at],)), at=at)
        return view(self._projects.save(project, "removing a label", change), cursor)

    def others(self, id: int, at: Place) -> int:
        """How many more "apply to every" would label."""
        project = self._projects.open(id)
        return len(unlabelled(project, checked(project, at)))

    def complete(self, cursor: LabCursor, at: Place, is_complete: bool) -> Json:
        """Say whether every entity in a sentence has its label."""
        project = current(self._projects, cursor)
        going = tuple(touching(project.parts.complete, project.checked(at)))
        coming = [Stretch(*at)] if is_complete else []
        # An imported paragraph is complete as a whole, and its other sentences stay so.
        for old in going:
            for start, end in ((old.start, at.start), (at.end, old.end)):
                if project.words(Place(at.text, start, end)).strip():
                    coming.append(Stretch(at.text, start, end))
        name = f"marking a sentence {'complete' if is_complete else 'incomplete'}"
        change = ProjectChange(Parts(complete=going), Parts(complete=tuple(coming)), at)
        return view(self._projects.save(project, name, change), cursor)

    def undo(self, cursor: LabCursor) -> Json:
        project, at = self._projects.travel(current(self._projects, cursor), back=True)
        return view(project, cursor, to=at, whole=True)

    def redo(self, cursor: LabCursor) -> Json:
        project, at = self._projects.travel(current(self._projects, cursor), back=False)
        return view(project, cursor, to=at, whole=True)
