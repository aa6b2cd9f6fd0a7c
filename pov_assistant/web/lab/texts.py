"""Starting a project, and the actions that bring text and labels into one."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import PurePath

from ner_lab import Span
from ner_lab.labels import LabelFile, LabelledText, load_labels
from pov_assistant.errors import InputError
from pov_assistant.history.lab.projects import Projects
from pov_assistant.history.stories import Stories
from pov_assistant.lab.bodies import LONGEST_PARAGRAPH, manuscript_body, passages_body
from pov_assistant.lab.entity_types import new_type
from pov_assistant.lab.importing import Import
from pov_assistant.lab.occurrences import search
from pov_assistant.lab.project import Project
from pov_assistant.lab.records import EntityType, Label, Parts, Place, ProjectChange, Text, TextBody
from pov_assistant.limits import LONGEST_TITLE
from pov_assistant.reading.layout import lay_out
from pov_assistant.web.bridge import Action, Upload
from pov_assistant.web.lab.view import LabCursor, current, view
from pov_assistant.web.story.prose import Json
from pov_assistant.web.story.sources import Source, read_source, title_for

RECENT = 5
SAMPLE_TYPES = (
    ("character", "a named person", "Ysolde Marrow"),
    ("place", "a town, island or coast", "Kessary"),
    ("ship", "a named vessel", "Patient Heron"),
    ("creature", "an animal or species", "glimmerfox"),
    ("faction", "a guild, company or court", "Lamplighters’ Guild"),
)
"""A name, a description and the one example that the sample starts with."""


@dataclass(frozen=True)
class FromStory:
    story: int


class Texts:
    def __init__(self, projects: Projects, stories: Stories) -> None:
        self._projects, self._stories = projects, stories

    def actions(self) -> list[Action]:
        starting: list[Action] = [
            self.welcome,
            self.create,
            self.create_sample,
            self.create_from_labels,
        ]
        return [*starting, self.add_text, self.remove_text, self.write_example, self.import_labels]

    def welcome(self) -> Json:
        projects, stories = (
            sorted(shelf.entries(), key=lambda entry: -entry.updated)
            for shelf in (self._projects, self._stories)
        )
        return {"recent": projects[:RECENT], "stories": stories}

    def create(self, title: str, types: list[str], source: Source | FromStory) -> int:
        made: list[EntityType] = []
        for name in filter(str.strip, types):
            made.append(new_type(len(made) + 1, name, "", made))
        text, body = self._read(len(made) + 1, source)
        parts = Parts(tuple(made), (text,))
        return self._projects.create(title.strip() or text.title, parts, {text.id: body}).id

    def create_sample(self) -> int:
        content = files(__package__).joinpath("sample.txt").read_text(encoding="utf-8")
        text, body = self._read(len(SAMPLE_TYPES) + 1, content)
        types, labels = list[EntityType](), []
        for id, (name, description, words) in enumerate(SAMPLE_TYPES, 1):
            types.append(new_type(id, name, description, types))
            start = content.index(words)
            labels.append(Label(text.id, start, start + len(words), id, "selected", text.id + id))
        parts = Parts(tuple(types), (Text(text.id, "The Salt Road", True),), tuple(labels))
        return self._projects.create("Sample glossary", parts, {text.id: body}).id

    def create_from_labels(self, file: Upload, more: Sequence[Upload] = ()) -> Json:
        added, report = _imported(Project(0, "", 0, 1, Parts(), {}), file, more)
        project = self._projects.create(_stem(file), added.parts, added.bodies)
        return {"id": project.id, "report": report}

    def add_text(self, cursor: LabCursor, source: Source | FromStory) -> Json:
        project = current(self._projects, cursor)
        text, body = self._read(project.serial, source)
        change = ProjectChange(coming=Parts(texts=(text,)))
        project = self._projects.save(project, f"adding “{text.title}”", change, {text.id: body})
        return view(project, LabCursor(cursor.id, project.version, text.id), whole=True)

    def remove_text(self, cursor: LabCursor, text: int) -> Json:
        project = current(self._projects, cursor)
        parts = project.parts
        going = Parts(
            texts=tuple(each for each in parts.texts if each.id == text),
            labels=tuple(each for each in parts.labels if each.text == text),
            complete=tuple(each for each in parts.complete if each.text == text),
        )
        change = ProjectChange(going, at=Place(text, 0, 0))
        return view(self._projects.save(project, "removing a text", change), cursor, whole=True)

    def write_example(self, cursor: LabCursor, sentence: str, words: str, type: int) -> Json:
        project = current(self._projects, cursor)
        sentence = " ".join(sentence.split())
        if not sentence or not words.strip():
            raise InputError("Write a sentence, and below it the words in it to label.")
        if len(sentence) > LONGEST_PARAGRAPH:
            raise InputError("That is too long for an example: shorten it, or use Add text.")
        draft = Project(0, "", 0, 1, Parts(), {1: passages_body([LabelledText(sentence)])[0]})
        name = project.type(type).name
        spans = tuple(Span(at.start, at.end, name) for at in search(draft, words))
        if not spans:
            raise InputError("Those words are not in the sentence: type them as they stand there.")
        added = Import(project)
        added.add(LabelFile((LabelledText(sentence, spans),)), f"Example: {words.strip()}")
        change = ProjectChange(coming=added.parts)
        saved = self._projects.save(project, "writing an example", change, added.bodies)
        return view(saved, cursor, whole=True)

    def import_labels(self, cursor: LabCursor, file: Upload, more: Sequence[Upload] = ()) -> Json:
        """`more` are other files picked with it, such as the text of brat's offsets."""
        project = current(self._projects, cursor)
        added, report = _imported(project, file, more)
        change = ProjectChange(coming=added.parts)
        saved = self._projects.save(project, f"importing {_stem(file)}", change, added.bodies)
        return view(saved, cursor, whole=True) | {"report": report}

    def _read(self, id: int, source: Source | FromStory) -> tuple[Text, TextBody]:
        if isinstance(source, FromStory):
            story = self._stories.open(source.story)
            body = manuscript_body(story.review.draft.manuscript)
            return Text(id, story.title, True, story.id), body
        manuscript = read_source(source)
        title = title_for(manuscript, lay_out(manuscript.text[:2000]))
        return Text(id, title, True), manuscript_body(manuscript)


def _stem(file: Upload) -> str:
    return PurePath(file.name).stem.strip()[:LONGEST_TITLE] or "Labels"


def _imported(project: Project, file: Upload, more: Sequence[Upload]) -> tuple[Import, Json]:
    found = load_labels({each.name: each.data for each in (file, *more)})
    added = Import(project)
    added.add(found, _stem(file))
    labels = sum(label.type is not None for label in added.labels)
    counts = {"labels": labels, "types": len(added.types), "clashes": added.clashes}
    return added, {**counts, "skipped": found.skipped, "notes": (*found.notes, *added.notes)}
