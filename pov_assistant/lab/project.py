"""A project at one moment. It never changes: a step makes a new one."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import TypeVar

from pov_assistant.errors import InputError
from pov_assistant.lab.records import (
    EntityType,
    Label,
    Parts,
    Place,
    ProjectChange,
    Stretch,
    TextBody,
)

S = TypeVar("S", bound=Stretch)

_PLACE = ("text", "start", "end")
KEYS = {
    "types": ("id",),
    "texts": ("id",),
    "labels": _PLACE,
    "complete": _PLACE,
    "aliases": ("spelling",),
}
"""For each field of `Parts`, what tells one part from another."""


@dataclass(frozen=True, eq=False)
class Project:
    id: int
    title: str
    version: int
    serial: int
    """The least number that no type, text or label has ever had."""
    parts: Parts
    bodies: Mapping[int, TextBody]
    """Of each text in `parts`, in their order."""
    undo: str | None = None
    """The name of the step that an undo would take back."""
    redo: str | None = None

    @cached_property
    def types(self) -> dict[int, EntityType]:
        return {each.id: each for each in self.parts.types}

    @cached_property
    def entities(self) -> list[Label]:
        """The labels that are not rejections."""
        return [label for label in self.parts.labels if label.type is not None]

    @cached_property
    def label_at(self) -> dict[Place, Label]:
        return {label.place: label for label in self.parts.labels}

    def words(self, at: Place | Stretch) -> str:
        return self.bodies[at.text].content[at.start : at.end]

    def paragraph(self, at: Place | Stretch) -> Place:
        start, end, _ = self.bodies[at.text].paragraph_at(at.start)
        return Place(at.text, start, end)

    def paragraphs(self) -> Iterator[Place]:
        for id, body in self.bodies.items():
            yield from (Place(id, start, end) for start, end, _ in body.outline.paragraphs)

    def type(self, id: int) -> EntityType:
        if id not in self.types:
            raise InputError("That type is no longer in the project: choose another.")
        return self.types[id]

    def checked(self, at: Place) -> Place:
        if at.text not in self.bodies:
            raise InputError("That text is no longer in the project: reload the page.")
        paragraph = self.paragraph(at)
        if not paragraph.start <= at.start < at.end <= paragraph.end:
            raise InputError("A label must lie within one paragraph: select fewer words.")
        return at


def starting_in(stretches: Sequence[S], at: Place) -> Sequence[S]:
    """Those of the sorted `stretches` that start in a place."""
    key = attrgetter("text", "start")
    first = bisect_left(stretches, (at.text, at.start), key=key)
    return stretches[first : bisect_left(stretches, (at.text, at.end), first, key=key)]


def touching(stretches: Sequence[S], at: Place) -> Sequence[S]:
    """Those of `stretches`, which are sorted and never overlap, that reach into a place."""
    first = bisect_left(stretches, (at.text, at.start + 1), key=attrgetter("text", "end"))
    stop = bisect_left(stretches, (at.text, at.end), first, key=attrgetter("text", "start"))
    return stretches[first:stop]


def applied(parts: Parts, change: ProjectChange) -> Parts:
    """A field that the change leaves alone stays the very same tuple."""
    fields = {}
    for name, columns in KEYS.items():
        old, going, coming = (getattr(each, name) for each in (parts, change.going, change.coming))
        key = attrgetter(*columns)
        gone = set(map(key, going))
        kept = [part for part in old if key(part) not in gone] if gone else old
        fields[name] = tuple(sorted([*kept, *coming], key=key)) if going or coming else old
    return Parts(**fields)
