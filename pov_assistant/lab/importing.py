"""Adds what a label file holds to a project. Nothing that is there already is changed."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count, groupby

from ner_lab.labels import LabelFile, LabelledText
from pov_assistant.lab.bodies import passages_body
from pov_assistant.lab.entity_types import new_type
from pov_assistant.lab.project import Project, touching
from pov_assistant.lab.records import EntityType, Label, Parts, Place, Stretch, Text, TextBody
from pov_assistant.limits import LONGEST_TITLE, check_size


@dataclass
class Import:
    project: Project
    types: list[EntityType] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    bodies: dict[int, TextBody] = field(default_factory=dict)
    labels: list[Label] = field(default_factory=list)
    complete: list[Stretch] = field(default_factory=list)
    clashes: int = 0
    """Labels of the file that were left out because the project says otherwise."""

    def __post_init__(self) -> None:
        self._numbers = count(self.project.serial)
        self._type_ids = {each.name.casefold(): each.id for each in self.project.parts.types}

    @property
    def parts(self) -> Parts:
        return Parts(tuple(self.types), tuple(self.texts), tuple(self.labels), tuple(self.complete))

    def add(self, file: LabelFile, name: str) -> None:
        """A passage that is a paragraph of the project already is labelled in place."""
        for type_name, description in file.types.items():
            self._type_id(type_name, description)
        known: dict[str, deque[Place]] = defaultdict(deque)
        for paragraph in self.project.paragraphs():
            known[self.project.words(paragraph)].append(paragraph)
        new = []
        for passage in file.passages:
            if places := known.get(passage.text):
                self._label(passage, *places.popleft()[:2])
            else:
                new.append(passage)
        for (manuscript, _), group in groupby(new, lambda p: (p.manuscript, p.tokenized)):
            self._add_text(manuscript or name, list(group))

    def _add_text(self, title: str, passages: Sequence[LabelledText]) -> None:
        text = Text(next(self._numbers), title[:LONGEST_TITLE], bool(passages[0].manuscript))
        check_size("\n".join(passage.text for passage in passages))
        self.bodies[text.id], starts = passages_body(passages)
        self.texts.append(text)
        for passage, start in zip(passages, starts, strict=True):
            self._label(passage, text.id, start)

    def _label(self, passage: LabelledText, text: int, at: int) -> None:
        project, body = self.project, self.bodies.get(text) or self.project.bodies[text]
        spans: list[tuple[int, int, int | None]] = [(a, b, None) for a, b in passage.rejected]
        spans += [(span.start, span.end, self._type_id(span.label)) for span in passage.spans]
        for start, end, type in spans:
            place = Place(text, at + start, at + end)
            if same := project.label_at.get(place):
                self.clashes += same.type != type
            elif type is not None and touching(project.entities, place):
                self.clashes += 1
            else:
                self.labels.append(Label(*place, type, "imported", next(self._numbers)))
        for start, end in passage.complete:
            for part in body.paragraphs_in(at + start, at + end):
                place = Place(text, max(part.start, at + start), min(part.end, at + end))
                if not touching(project.parts.complete, place):
                    self.complete.append(Stretch(*place))

    def _type_id(self, name: str, description: str = "") -> int:
        if name.casefold() not in self._type_ids:
            others = [*self.project.parts.types, *self.types]
            self.types.append(new_type(next(self._numbers), name, description, others))
            self._type_ids[name.casefold()] = self.types[-1].id
        return self._type_ids[name.casefold()]
