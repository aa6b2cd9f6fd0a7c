"""Adds what a label file holds to a project. Nothing that is there already is changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, groupby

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
    notes: list[str] = field(default_factory=list)
    """Sentences that tell the writer how a file that could be taken in two ways was taken."""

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
        """The project's own text is labelled in place. Another book is added whole."""
        for type_name, description in file.types.items():
            self._type_id(type_name, description)
        groups = groupby(file.passages, lambda p: (p.manuscript, p.namesake, p.tokenized))
        texts, left_open = [list(group) for _, group in groups], 0
        for passages, (places, shared) in zip(texts, find_places(self.project, texts), strict=True):
            title, new = passages[0].manuscript or name, []
            for passage, at in zip(passages, places, strict=True):
                if at is None:
                    new.append(passage)
                    continue
                own = respaced(passage, self.project.words(at))
                # Columns and pairs call unknown words no entity, so an export of "Ann met Tom."
                # with only Ann labelled looks complete. Only the lab's JSON declares types.
                if own.complete and not file.types and self._is_begun(at):
                    own, left_open = replace(own, complete=()), left_open + 1
                self._label(own, at.text, at.start)
            if new:
                self._add_text(title, new)
                self._note(
                    len(passages) - len(new),
                    f"of “{title}” labelled in the project’s own text, and so not in the new one",
                )
                self._note(shared, f"of “{title}” also in another text, which was left as it is")
        self._note(left_open, "not marked complete, since you had begun to label there")
        self._merge(file.merges)

    def _is_begun(self, at: Place) -> bool:
        parts = self.project.parts
        return bool(starting_in(parts.labels, at)) and not any(
            each.start <= at.start and at.end <= each.end for each in touching(parts.complete, at)
        )

    def _note(self, passages: int, what: str) -> None:
        if passages:
            self.notes.append(f"{passages:,} passage{'s' * (passages > 1)} {what}.")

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
