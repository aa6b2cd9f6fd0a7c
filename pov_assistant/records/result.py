"""A finished rewrite, and the choices with which a writer overrules it."""

from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from pov_assistant.records.reading import Reading
from pov_assistant.records.settings import Settings
from pov_assistant.records.spans import Edit, Flag, Span, apply_edits


@dataclass(frozen=True, slots=True)
class Candidate:
    text: str
    """The mention alone, in the case and capitals of its slot: "She", "Mara's"."""
    probability: float
    kind: Literal["pronoun", "name", "description"]
    note: str = ""
    """What speaks against it: "Could mean Liddy"."""


@dataclass(frozen=True, slots=True)
class Slot(Span):
    """A mention that the rewrite may change. In "I'm" it covers "I"."""

    entity: str
    """The narrator's name, "we" for the narrator's group, or another character's name."""
    candidates: tuple[Candidate, ...]
    """Best first, as the selector ranks them whatever the writer chose."""
    chosen: str
    """The first candidate's text, unless the slot is pinned."""
    pinned: bool
    edits: tuple[Edit, ...]
    """What `chosen` brings about: the mention with its contraction, and the verbs that agree."""
    doubt: Flag | None = None


@dataclass(frozen=True, slots=True)
class Choice(Span):
    """The writer's word on a stretch of the source.

    On exactly one slot, `text` is the mention to use, and its verbs follow. On any other stretch
    it replaces the stretch as it is. Without `text`, the stretch stays as the writer wrote it.
    """

    text: str | None = None


@dataclass(frozen=True)
class Rewrite:
    reading: Reading = field(repr=False)
    settings: Settings
    choices: tuple[Choice, ...]
    """Sorted, never overlapping."""
    slots: tuple[Slot, ...] = field(repr=False)
    """Sorted. A stretch that is reworded or left alone has none."""
    least_risk: float = 0.0
    """Flags with less risk than this are not worth the writer's time."""

    @property
    def source(self) -> str:
        return self.reading.text

    @cached_property
    def edits(self) -> tuple[Edit, ...]:
        """Sorted, never overlapping."""
        on_slots = {(slot.start, slot.end) for slot in self.slots}
        passages = [c for c in self.choices if (c.start, c.end) not in on_slots]
        edits = [e for slot in self.slots for e in slot.edits if not _touches(passages, e)]
        edits += [Edit(c.start, c.end, c.text) for c in passages if c.text is not None]
        return tuple(sorted(edits, key=lambda edit: edit.start))

    @cached_property
    def text(self) -> str:
        return apply_edits(self.source, self.edits)

    @cached_property
    def all_flags(self) -> tuple[Flag, ...]:
        """Every flag in reading order, those that a choice has settled included."""
        flags = [*self.reading.flags, *(slot.doubt for slot in self.slots if slot.doubt)]
        flags = [*self.reading.layout.flags, *(f for f in flags if f.standing >= self.least_risk)]
        flags = [flag for flag in flags if self.settings.narrator_at(flag)]
        return tuple(sorted(flags, key=lambda flag: (flag.start, -flag.risk)))

    @cached_property
    def flags(self) -> tuple[Flag, ...]:
        """What a person should still look at, in reading order."""
        return tuple(f for f in self.all_flags if not _touches(self.choices, f))


def _touches(choices: tuple[Choice, ...] | list[Choice], span: Span) -> bool:
    after = bisect_right(choices, span.start, key=lambda choice: choice.end)
    return after < len(choices) and choices[after].start < span.end
