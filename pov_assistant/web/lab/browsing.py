"""The actions that look at a project and change nothing in it."""

from dataclasses import asdict, dataclass
from typing import Literal

from pydantic import NonNegativeInt

from pov_assistant.errors import InputError
from pov_assistant.history.lab.projects import Projects
from pov_assistant.lab.learning import MOST_EXAMPLES
from pov_assistant.lab.occurrences import search
from pov_assistant.lab.project import Project
from pov_assistant.lab.records import Place, Suggestion
from pov_assistant.lab.suggester import ProjectWork, Suggester
from pov_assistant.lab.suggestions import USUAL_LEVEL, least_sure, shown_suggestions
from pov_assistant.web.bridge import Action
from pov_assistant.web.lab.view import (
    LabCursor,
    examples_of,
    excerpt,
    page_of,
    paragraphs_of,
    view,
    where,
)
from pov_assistant.web.story.finding import LONGEST_QUERY
from pov_assistant.web.story.prose import Json

POLL_SECONDS = 0.5
LISTED = 200


@dataclass(frozen=True)
class LabBookmark:
    """Where the writer was. It is stored, so a new field needs a default."""

    text: int = 0
    at: int = 0
    """The paragraph at the top of the window."""
    focus: tuple[int, int] | None = None
    level: int = USUAL_LEVEL
    view: Literal["text", "examples", "names"] = "text"


def hit(project: Project, at: Place) -> Json:
    return {"at": at, "runs": excerpt(project, at, 60), "where": where(project, at)}


class LabBrowsing:
    def __init__(self, projects: Projects, suggester: Suggester) -> None:
        self._projects, self._suggester = projects, suggester

    def actions(self) -> list[Action]:
        navigating: list[Action] = [self.open, self.go, self.remember, self.step, self.least_sure]
        return [*navigating, self.watch, self.pause, self.find, self.examples]

    def open(self, id: int, bookmark: LabBookmark | None = None) -> Json:
        project = self._projects.open(id)
        bookmark = bookmark or LabBookmark(**self._projects.place(id))
        cursor = LabCursor(id, project.version, bookmark.text, bookmark.at)
        return view(project, cursor, whole=True) | {"bookmark": bookmark}

    def go(self, cursor: LabCursor, to: Place | None = None) -> Json:
        return view(self._projects.open(cursor.id), cursor, to=to, whole=True)

    def remember(self, id: int, bookmark: LabBookmark) -> None:
        self._projects.remember(id, asdict(bookmark))

    def step(self, cursor: LabCursor, forward: bool) -> Json | None:
        """To the nearest suggestion on another page, if there is one."""
        project = self._projects.open(cursor.id)
        page = page_of(project, cursor.text, cursor.at)
        places = [each.place for each in self._suggestions(project, cursor)]
        if page is None:
            return None
        before = [place for place in places if place[:2] < page[:2]]
        after = [place for place in places if place[:2] >= (page.text, page.end)]
        found = after[:1] if forward else before[-1:]
        return self._visit(project, cursor, found[0]) if found else None

    def least_sure(self, cursor: LabCursor, passed: list[str]) -> Json | None:
        """To the suggestion whose label would teach most, other than those `passed` over."""
        project = self._projects.open(cursor.id)
        found = least_sure(project, self._suggestions(project, cursor), passed)
        return self._visit(project, cursor, found.place) if found else None

    def watch(self, cursor: LabCursor, visible: tuple[int, int], seen: int = -1) -> Json:
        """The page's suggestions and how the work stands, once there is news or after a moment."""
        project = self._projects.open(cursor.id)
        page = page_of(project, cursor.text, cursor.at)
        paragraphs = paragraphs_of(project, page) if page else []
        in_view = [p for p in paragraphs if p.end > visible[0] and p.start <= visible[1]]
        work = self._suggester.attend(project, in_view, paragraphs)
        tick = self._suggester.wait(work, seen, POLL_SECONDS)
        # In this order, a page that is told it is up to date has the suggestions that made it so.
        status = _status(work) if page else {"state": "done"}
        return {"tick": tick, "status": status, **self._on_page(project, cursor, page)}

    def pause(self, id: int, is_paused: bool) -> None:
        self._suggester.pause(self._projects.open(id), is_paused)

    def find(self, id: int, query: str, skip: NonNegativeInt = 0) -> Json:
        if len(query) > LONGEST_QUERY:
            raise InputError(f"That is a long search: use {LONGEST_QUERY} characters at most.")
        project = self._projects.open(id)
        places = list(search(project, query, whole=False))
        return {"hits": [hit(project, at) for at in places[skip:][:LISTED]], "total": len(places)}

    def examples(
        self, id: int, type: int | Literal["all"] | None, skip: NonNegativeInt = 0
    ) -> Json:
        """The latest first. A `type` of None gives the rejections."""
        project = self._projects.open(id)
        labels = [label for label in examples_of(project) if type in ("all", label.type)]
        labels.sort(key=lambda label: -label.serial)
        hits = [hit(project, each.place) | {"type": each.type} for each in labels[skip:][:LISTED]]
        return {"hits": hits, "total": len(labels)}

    def _suggestions(self, project: Project, cursor: LabCursor) -> list[Suggestion]:
        return list(
            shown_suggestions(project, self._suggester.work_on(project).findings, cursor.level)
        )

    def _visit(self, project: Project, cursor: LabCursor, to: Place) -> Json:
        page = page_of(project, to.text, to.start)
        return view(project, cursor, to=to) | self._on_page(project, cursor, page)

    def _on_page(self, project: Project, cursor: LabCursor, page: Place | None) -> Json:
        findings = self._suggester.work_on(project).findings
        paragraphs = paragraphs_of(project, page) if page else []
        found = list(shown_suggestions(project, findings, cursor.level, paragraphs))
        nearest = {each.nearest for each in found if each.nearest in project.label_at}
        likes = {at: excerpt(project, at, max(at.start - at.end + 36, 8), 0) for at in nearest}
        rows = [
            {
                "start": s.start,
                "end": s.end,
                "types": [(type, round(share, 3)) for type, share in s.types],
                "like": likes.get(s.nearest),
            }
            for s in found
        ]
        return {"suggestions": rows}


def _status(work: ProjectWork) -> Json:
    status: Json = {"state": "done"}
    if work.error:
        status = {"state": "failed", "message": work.error}
    elif step := work.step:
        status = {"state": "loading", "message": step[0], "done": step[1], "total": step[2]}
    elif work.is_behind or (work.is_cold and not work.is_paused):
        status = {"state": "updating"}
    elif work.lesson is None:
        status = {"state": "untaught"}
    elif work.stale:
        state = "paused" if work.is_paused else "reading"
        # The first reading is the long one, and a new label does not set it back.
        left = work.unread or len(work.stale)
        step_name = f"{'Reading' if work.unread else 'Updating'} the rest"
        status = {
            "state": state,
            "message": step_name,
            "done": work.total - left,
            "total": work.total,
        }
    return status | {"limit": MOST_EXAMPLES if work.lesson and work.lesson.is_cut else None}
