"""The actions of "Names found"."""

from collections.abc import Sequence

from pydantic import NonNegativeInt

from pov_assistant import pipeline
from pov_assistant.errors import InputError
from pov_assistant.history.lab.projects import Projects
from pov_assistant.history.stories import Stories
from pov_assistant.lab.cast import with_cast
from pov_assistant.lab.glossary import GlossaryRow, fuller, glossary, likely_merges
from pov_assistant.lab.project import Project
from pov_assistant.lab.records import Alias, Parts, Place, ProjectChange
from pov_assistant.lab.relabelling import relabelled
from pov_assistant.lab.suggester import Suggester
from pov_assistant.lab.suggestions import shown_suggestions
from pov_assistant.runtime import Progress
from pov_assistant.web.bridge import Action
from pov_assistant.web.lab.browsing import LISTED, hit
from pov_assistant.web.lab.labelling import checked
from pov_assistant.web.lab.view import LabCursor, current, excerpt, view, where
from pov_assistant.web.ranking import ranking
from pov_assistant.web.story.prose import Json

IN_SIDEBAR = 6


class Naming:
    def __init__(self, projects: Projects, suggester: Suggester, stories: Stories) -> None:
        self._projects, self._suggester, self._stories = projects, suggester, stories

    def actions(self) -> list[Action]:
        looking: list[Action] = [self.names, self.top_names, self.occurrences]
        changing: list[Action] = [self.merge, self.separate, self.retype, self.accept]
        return [*looking, *changing, self.use_as_cast]

    def names(self, cursor: LabCursor) -> list[Json]:
        project = self._projects.open(cursor.id)
        names = self._names(project, cursor.level)
        alike = likely_merges(names)
        return [_row(name) | _details(project, name, alike.get(name.key)) for name in names]

    def top_names(self, id: int, level: int) -> Json:
        names = self._names(self._projects.open(id), level)
        return {"names": [_row(name) for name in names[:IN_SIDEBAR]], "total": len(names)}

    def occurrences(self, cursor: LabCursor, key: str, skip: NonNegativeInt = 0) -> Json:
        project = self._projects.open(cursor.id)
        found = next(
            (n.occurrences for n in self._names(project, cursor.level) if n.key == key), ()
        )
        hits = [hit(project, each.place) for each in found[skip:][:LISTED]]
        return {"hits": hits, "total": len(found)}

    def merge(self, cursor: LabCursor, keys: list[str], into: str) -> Json:
        """Make the rows with `keys` spellings of the row `into`."""
        project = current(self._projects, cursor)
        # Keys typed ahead can name a row that the step before has merged away.
        rows = {alias.spelling: alias.name for alias in project.parts.aliases}
        into = rows.get(into, into)
        moved = {rows.get(key, key) for key in keys} - {into}
        going = tuple(alias for alias in project.parts.aliases if alias.name in moved)
        spellings = sorted({*moved, *(alias.spelling for alias in going)})
        coming = tuple(Alias(spelling, into) for spelling in spellings)
        change = ProjectChange(Parts(aliases=going), Parts(aliases=coming))
        return view(self._projects.save(project, "merging names", change), cursor)

    def separate(self, cursor: LabCursor, key: str) -> Json:
        project = current(self._projects, cursor)
        going = Parts(aliases=tuple(alias for alias in project.parts.aliases if alias.name == key))
        return view(
            self._projects.save(project, "separating spellings", ProjectChange(going)), cursor
        )

    def retype(self, cursor: LabCursor, rows: list[Place], type: int | None) -> Json:
        """Label every occurrence in some rows with one type or, with None, reject their words.

        A row is given by its first place, which is all that is left of one no longer suggested.
        """
        return self._relabel(cursor, [(first, type) for first in rows], keep_labels=False)

    def accept(self, cursor: LabCursor, rows: list[tuple[Place, int]]) -> Json:
        """Label the suggestions in each row with its type. The row's labels stay as they are."""
        return self._relabel(cursor, rows, keep_labels=True)

    def use_as_cast(self, story: int, people: list[tuple[str, ...]]) -> object:
        """One step of that story, which can be undone there. Gives the number of people sent."""
        if not people or not all(people):
            raise InputError("No name is ticked: tick at least one.")
        opened = self._stories.open(story)
        settings, sent = with_cast(opened.review.result, people)

        def send(progress: Progress) -> int:
            result = pipeline.with_settings(opened.review.result, settings, progress=progress)
            self._stories.save(
                opened, opened.review.with_result(result), "the cast from the NER lab"
            )
            return sent

        return ranking(settings, send)

    def _relabel(
        self, cursor: LabCursor, rows: Sequence[tuple[Place, int | None]], *, keep_labels: bool
    ) -> Json:
        project = current(self._projects, cursor)
        if not rows:
            raise InputError("No name is ticked: tick at least one.")
        for first, _ in rows:
            checked(project, first)
        names = self._names(project, cursor.level)
        change = relabelled(project, names, rows, keep_labels=keep_labels)
        which = f"“{project.words(rows[0][0])}”" if len(rows) == 1 else f"{len(rows)} names"
        step = f"{'rejecting' if rows[0][1] is None else 'labelling'} {' '.join(which.split())}"
        return view(self._projects.save(project, step, change), cursor)

    def _names(self, project: Project, level: int) -> list[GlossaryRow]:
        findings = self._suggester.work_on(project).findings
        return glossary(project, shown_suggestions(project, findings, level))


def _row(name: GlossaryRow) -> Json:
    spellings, count = list(name.spellings.values()), len(name.occurrences)
    return {"key": name.key, "spellings": spellings, "types": name.types, "count": count}


def _details(project: Project, name: GlossaryRow, alike: GlossaryRow | None) -> Json:
    first = name.occurrences[0].place
    return {
        "labelled": name.labelled,
        "first": {
            "at": first,
            "where": where(project, first),
            "runs": excerpt(project, first, 50, 20),
        },
        "alike": alike and {"key": alike.key, "name": alike.name, "into": fuller(alike, name).key},
    }
