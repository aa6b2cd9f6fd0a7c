"""Adds what a label file holds to a project. Nothing that is there already is changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, groupby

from ner_lab import Span
from ner_lab.labels import LabelFile, LabelledText
from ner_lab.labels.column_writing import type_in_columns
from pov_assistant.lab.bodies import passages_body
from pov_assistant.lab.entity_types import new_type
from pov_assistant.lab.glossary import with_type_as
from pov_assistant.lab.matching import find_places, respaced
from pov_assistant.lab.project import Project, starting_in, touching
from pov_assistant.lab.records import (
    Alias,
    EntityType,
    Label,
    Parts,
    Place,
    Stretch,
    Text,
    TextBody,
)
from pov_assistant.limits import LONGEST_TITLE, check_size


@dataclass
class Import:
    project: Project
    types: list[EntityType] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    bodies: dict[int, TextBody] = field(default_factory=dict)
    labels: list[Label] = field(default_factory=list)
    complete: list[Stretch] = field(default_factory=list)
    aliases: list[Alias] = field(default_factory=list)
    clashes: int = 0
    """Labels of the file that were left out because the project says otherwise."""

    def __post_init__(self) -> None:
        self._numbers = count(self.project.serial)
        types = self.project.parts.types
        # "sea_creature" in columns is the project's "sea creature".
        self._type_ids = {type_in_columns(each.name).casefold(): each.id for each in types}
        self._type_ids |= {each.name.casefold(): each.id for each in types}

    @property
    def parts(self) -> Parts:
        return Parts(
            tuple(self.types),
            tuple(self.texts),
            tuple(self.labels),
            tuple(self.complete),
            tuple(self.aliases),
        )

    def add(self, file: LabelFile, name: str) -> None:
        """A passage that is a paragraph or sentence of the project already is labelled in place."""
        for type_name, description in file.types.items():
            self._type_id(type_name, description)
        new = []
        for passage, at in zip(
            file.passages, find_places(self.project, file.passages), strict=True
        ):
            if at is None:
                new.append(passage)
                continue
            own = respaced(passage, self.project.words(at))
            # Columns and pairs call unknown words no entity. A sentence that only comes back as
            # it was exported must not become complete, which the writer never said.
            if not file.types and own.spans and self._has_only(own.spans, at):
                own = replace(own, complete=())
            self._label(own, at.text, at.start)
        for (title, *_), group in groupby(new, lambda p: (p.manuscript, p.namesake, p.tokenized)):
            self._add_text(title or name, list(group))
        self._merge(file.merges)

    def _has_only(self, spans: Sequence[Span], at: Place) -> bool:
        labels = starting_in(self.project.entities, at)
        stretches = [(label.start - at.start, label.end - at.start) for label in labels]
        return stretches == [(span.start, span.end) for span in spans]

    def _merge(self, merges: Mapping[str, str]) -> None:
        """Spellings that the project has merged in its own way are left so."""
        own = self.project.parts.aliases
        spellings, names = {alias.spelling for alias in own}, {alias.name for alias in own}
        for pair in merges.items():
            spelling, name = (
                with_type_as(k, lambda t: self._type_ids.get(t.casefold())) for k in pair
            )
            if spelling not in spellings and spelling not in names and name not in spellings:
                self.aliases.append(Alias(spelling, name))
                spellings.add(spelling)
                names.add(name)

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
