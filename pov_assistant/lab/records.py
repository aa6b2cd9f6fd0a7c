"""What a project is made of. Offsets are code points in one text, and ends are exclusive.

These records are stored, as rows and as JSON. A field may be added with a default; any other
change needs a revision that converts the stored ones.
"""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

Origin = Literal["selected", "kept", "corrected", "applied", "imported"]
"""`kept` and `corrected` answer a suggestion; `applied` is one of many made in one step."""


class Place(NamedTuple):
    text: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class EntityType:
    id: int
    name: str
    description: str
    colour: int


@dataclass(frozen=True, slots=True)
class Text:
    """A text's place in the project. Its `TextBody` outlasts it, so a removal can be undone."""

    id: int
    title: str
    is_manuscript: bool
    """If not, it holds examples, whose names do not belong in a book's glossary."""
    story: int | None = None
    """The story that it was copied from, which may since have been deleted."""


@dataclass(frozen=True, slots=True)
class Stretch:
    text: int
    start: int
    end: int

    @property
    def place(self) -> Place:
        return Place(self.text, self.start, self.end)


@dataclass(frozen=True, slots=True)
class Label(Stretch):
    """It lies in one paragraph. Two labels never overlap; a rejection may overlap anything."""

    type: int | None
    """None for a rejection: these words are no entity."""
    origin: Origin
    serial: int
    """Greater for a later label."""


@dataclass(frozen=True, slots=True)
class Alias:
    """In the glossary, one spelling belongs to the row of another."""

    spelling: str
    name: str


@dataclass(frozen=True, slots=True)
class Parts:
    """In a project each tuple is sorted by its table's key."""

    types: tuple[EntityType, ...] = ()
    texts: tuple[Text, ...] = ()
    labels: tuple[Label, ...] = ()
    complete: tuple[Stretch, ...] = ()
    aliases: tuple[Alias, ...] = ()


@dataclass(frozen=True, slots=True)
class ProjectChange:
    """One step: what is saved, undone and redone."""

    going: Parts = Parts()
    coming: Parts = Parts()
    at: Place | None = None
    """Where to look when it is undone."""


class OutlineParagraph(NamedTuple):
    start: int
    end: int
    kind: str = "prose"


class Page(NamedTuple):
    start: int
    title: str


class Style(NamedTuple):
    start: int
    end: int
    kind: str


@dataclass(frozen=True, slots=True)
class Outline:
    """Stored, so that a release that divides texts differently moves no label out of place."""

    paragraphs: tuple[OutlineParagraph, ...]
    pages: tuple[Page, ...]
    styles: tuple[Style, ...] = ()
    tokenized: bool = False
    """It came from columns, so its words are exactly what stands between its spaces."""


@dataclass(frozen=True, eq=False)
class TextBody:
    content: str
    outline: Outline

    @cached_property
    def words(self) -> int:
        return len(self.content.split())

    def paragraph_at(self, offset: int) -> OutlineParagraph:
        paragraphs = self.outline.paragraphs
        return paragraphs[max(bisect_right(paragraphs, offset, key=lambda p: p.start) - 1, 0)]

    def paragraphs_in(self, start: int, end: int) -> tuple[OutlineParagraph, ...]:
        paragraphs = self.outline.paragraphs
        first = bisect_right(paragraphs, start, key=lambda p: p.end)
        return paragraphs[first : bisect_left(paragraphs, end, first, key=lambda p: p.start)]

    def page_at(self, offset: int) -> int:
        return max(bisect_right(self.outline.pages, offset, key=lambda page: page.start) - 1, 0)


@dataclass(frozen=True, slots=True)
class Suggestion(Stretch):
    types: tuple[tuple[int, float], ...]
    """The likeliest types and their probabilities, best first."""
    nearest: Place
    """The label that it is most like."""

    @property
    def type(self) -> int:
        return self.types[0][0]

    @property
    def score(self) -> float:
        return self.types[0][1]


@dataclass(frozen=True, slots=True)
class ParagraphFindings:
    """What the recognizer last said of one paragraph."""

    lesson: str
    """A digest of the examples that it had."""
    suggestions: tuple[Suggestion, ...]
