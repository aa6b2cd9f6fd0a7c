from base64 import b64decode

import pytest

from pov_assistant.history.database import Database
from pov_assistant.history.lab.projects import Projects
from pov_assistant.history.stories import Stories
from pov_assistant.lab.records import ParagraphFindings, Place, Suggestion
from pov_assistant.web.bridge import Upload
from pov_assistant.web.lab import lab_actions
from pov_assistant.web.lab.view import LabCursor, page_of


class Lab:
    """The tab's actions, called as a page that is never behind would call them."""

    def __init__(self, database):
        self.projects, self.stories = Projects(database), Stories(database)
        self.actions = {a.__name__: a for a in lab_actions(self.projects, self.stories)}
        self.id = None

    def start(self, text, types=("person", "place")):
        self.id = self.actions["create"]("A project", list(types), text)
        return self

    @property
    def project(self):
        return self.projects.open(self.id)

    def do(self, action, *values, level=4, **named):
        return self.actions[action](
            LabCursor(self.id, self.project.version, level=level), *values, **named
        )

    def at(self, words, nth=0):
        text, body = next(iter(self.project.bodies.items()))
        start = -1
        for _ in range(nth + 1):
            start = body.content.index(words, start + 1)
        return Place(text, start, start + len(words))

    def pages(self):
        project = self.project
        return [
            page_of(project, text, page.start)
            for text, body in project.bodies.items()
            for page in body.outline.pages
        ]

    def type(self, name):
        return name and next(each.id for each in self.project.parts.types if each.name == name)

    def label(self, words, type, nth=0, **named):
        return self.do("label", self.at(words, nth), self.type(type), **named)

    def labels(self):
        project = self.project
        return [
            (project.words(s), s.type and project.type(s.type).name) for s in project.parts.labels
        ]

    def suggest(self, *rows):
        """Stores findings as the recognizer would: words, which of them, and shares by type."""
        found = {}
        for words, nth, shares in rows:
            at = self.at(words, nth)
            types = tuple((self.type(name), share) for name, share in shares.items())
            found.setdefault(self.project.paragraph(at), []).append(Suggestion(*at, types, at))
        self.projects.note_findings(
            self.id, {p: ParagraphFindings("", tuple(s)) for p, s in found.items()}
        )

    def names(self, **named):
        rows, project = self.do("names", **named), self.project
        return [
            (row["spellings"], project.type(row["types"][0]).name, row["count"]) for row in rows
        ]

    def export(self, format):
        return b64decode(self.do("export", format)["data"])

    def import_(self, data):
        return self.do("import_labels", Upload("labels.txt", data))["report"]

    def start_from(self, data):
        self.id = self.actions["create_from_labels"](Upload("labels.txt", data))["id"]


@pytest.fixture
def lab():
    with Database() as database:
        yield Lab(database)
