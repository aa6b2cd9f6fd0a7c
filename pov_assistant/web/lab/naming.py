"""The actions of "Names found"."""

from pov_assistant import pipeline
from pov_assistant.errors import InputError
from pov_assistant.history.lab.project import Project
from pov_assistant.history.lab.projects import Projects
from pov_assistant.history.lab.records import Alias, Change, Label, Parts, Place
from pov_assistant.history.stories import Stories
from pov_assistant.web.bridge import Action
from pov_assistant.web.lab.browsing import LISTED, hit
from pov_assistant.web.lab.cast import with_cast
from pov_assistant.web.lab.glossary import Name, glossary, likely_merges
from pov_assistant.web.lab.occurrences import unlabelled
from pov_assistant.web.lab.suggester import Suggester
from pov_assistant.web.lab.suggestions import standing
from pov_assistant.web.lab.view import Cursor, current, excerpt, view, where
from pov_assistant.web.story.prose import Json

IN_SIDEBAR = 6


class Naming:
    def __init__(self, projects: Projects, suggester: Suggester, stories: Stories) -> None:
        self._projects, self._suggester, self._stories = projects, suggester, stories

    def actions(self) -> list[Action]:
        looking = [self.names, self.top_names, self.occurrences]
        return [*looking, self.merge, self.separate, self.retype, self.use_as_cast]

    def names(self, cursor: Cursor) -> list[Json]:
        project = self._projects.open(cursor.id)
        names = self._names(project, cursor)
        alike = likely_merges(names)
        return [_row(name) | _details(project, name, alike.get(name.key)) for name in names]

    def top_names(self, cursor: Cursor) -> Json:
        names = self._names(self._projects.open(cursor.id), cursor)
        return {"names": [_row(name) for name in names[:IN_SIDEBAR]], "total": len(names)}

    def occurrences(self, cursor: Cursor, key: str, skip: int = 0) -> Json:
        project = self._projects.open(cursor.id)
        found = self._chosen(project, cursor, [key])[0].occurrences
        hits = [hit(project, each.place) | {"type": each.type} for each in found[skip:][:LISTED]]
        return {"hits": hits, "total": len(found)}

    def merge(self, cursor: Cursor, keys: list[str], into: str) -> Json:
        """Make the rows with `keys` spellings of the row `into`."""
        project = current(self._projects, cursor)
        kept, *others = self._chosen(project, cursor, [into, *(k for k in keys if k != into)])
        moved = {other.key for other in others}
        going = tuple(alias for alias in project.parts.aliases if alias.name in moved)
        spellings = sorted({*moved, *(alias.spelling for alias in going)})
        coming = tuple(Alias(spelling, into) for spelling in spellings)
        change = Change(Parts(aliases=going), Parts(aliases=coming))
        return view(self._projects.save(project, f"merging into “{kept.name}”", change), cursor)

    def separate(self, cursor: Cursor, key: str) -> Json:
        project = current(self._projects, cursor)
        going = Parts(aliases=tuple(alias for alias in project.parts.aliases if alias.name == key))
        return view(self._projects.save(project, "separating spellings", Change(going)), cursor)

    def retype(self, cursor: Cursor, keys: list[str], type: int | None) -> Json:
        """Label every occurrence in the rows with one type or, with None, reject their words."""
        project = current(self._projects, cursor)
        names = self._chosen(project, cursor, keys)
        if type is not None:
            project.type(type)
        going, coming = [], dict[Place, Label]()
        for name in names:
            places = [each.place for each in name.occurrences]
            if type is None:
                # Or the row would be back as soon as the recognizer noticed another of them.
                ways = {project.words(place): place for place in places}
                places += [other for place in ways.values() for other in unlabelled(project, place)]
            for number, place in enumerate(places):
                old = project.label_at.get(place)
                if old is None or old.type != type:
                    going += [old] if old else []
                    origin = old.origin if old else "applied" if number else "selected"
                    coming.setdefault(place, Label(*place, type, origin, project.serial))
        change = Change(Parts(labels=tuple(going)), Parts(labels=tuple(coming.values())))
        which = f"“{names[0].name}”" if len(names) == 1 else f"{len(names)} names"
        step = f"{'rejecting' if type is None else 'labelling'} {which}"
        return view(self._projects.save(project, step, change), cursor)

    def use_as_cast(self, cursor: Cursor, story: int, keys: list[str]) -> int:
        """One step of that story, which can be undone there. Gives the number of names sent."""
        names = self._chosen(self._projects.open(cursor.id), cursor, keys)
        opened = self._stories.open(story)
        result = opened.review.result
        settings, sent = with_cast(result, [tuple(name.spellings.values()) for name in names])
        review = opened.review.with_result(pipeline.with_settings(result, settings))
        self._stories.save(opened, review, "the cast from the NER lab")
        return sent

    def _names(self, project: Project, cursor: Cursor) -> list[Name]:
        findings = self._suggester.desk(project).findings
        return glossary(project, standing(project, findings, cursor.level))

    def _chosen(self, project: Project, cursor: Cursor, keys: list[str]) -> list[Name]:
        names = {name.key: name for name in self._names(project, cursor)}
        if not keys:
            raise InputError("No name is ticked: tick at least one.")
        if missing := [key for key in keys if key not in names]:
            raise InputError(f"“{missing[0]}” is no longer suggested: look at the list again.")
        return [names[key] for key in dict.fromkeys(keys)]


def _row(name: Name) -> Json:
    spellings, count = list(name.spellings.values()), len(name.occurrences)
    return {"key": name.key, "spellings": spellings, "types": name.types, "count": count}


def _details(project: Project, name: Name, alike: Name | None) -> Json:
    first = name.occurrences[0].place
    return {
        "labelled": name.labelled,
        "first": {
            "at": first,
            "where": where(project, first),
            "runs": excerpt(project, first, 50, 20),
        },
        "alike": alike and {"key": alike.key, "name": alike.name},
    }
