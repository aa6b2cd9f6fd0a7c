"""A finished rewrite, and the choices with which a writer overrules it."""

from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Literal

from pov_assistant.records.reading import Reading
from pov_assistant.records.settings import Settings
from pov_assistant.records.spans import (
    ON_WHO_IS_MEANT,
    Edit,
    Flag,
    Span,
    apply_edits,
    bounds,
    in_order,
    overlapping,
)

SlotKind = Literal["mention", "verb", "time", "name", "kin", "thought"]
"""`time` is a word such as "today", and `name` a name that is replaced wherever it stands.
`kin` is a word such as "Mom", and `thought` a whole thought that may be set in italics."""
NameForm = Literal["whole", "given", "surname", "alias"]
VerbForm = Literal["present", "past", "past perfect", "simple past"]
"""`present` and `past` keep a perfect ("has gone", "had gone"), and `simple past` undoes it."""
_END = attrgetter("end")


@dataclass(frozen=True, slots=True)
class Meaning:
    """What a candidate or a choice stands for, apart from its spelling under today's settings."""

    form: Literal["pronoun", "description", "words", "italics", "whoever"] | NameForm | VerbForm
    character: int | None = None
    """A `Character.id` or `NARRATOR`; None for nobody in particular."""
    which: str = ""
    """Tells apart several of one form: the alias, or the description as the text has it."""
    swaps: bool = False
    """The words change places with the slot's `partner`."""


@dataclass(frozen=True, slots=True)
class Candidate:
    """One thing that could stand in a slot."""

    text: str
    """The words alone, in the case and capitals of the slot: "She", "Mara's". A pass leaves a
    verb's empty, since they depend on what its subject becomes."""
    probability: float
    kind: Literal["pronoun", "name", "description", "verb", "words"]
    note: str = ""
    """What speaks against it: "Could mean Liddy"."""
    meaning: Meaning | None = None


@dataclass(frozen=True, slots=True)
class Choice(Span):
    """The writer's decision on a stretch of the source.

    On exactly one slot, `text` is the words to use, and a mention's verbs follow. On any other
    stretch it replaces the stretch as it is. Without `text`, the stretch stays as it was written.
    """

    text: str | None = None
    meaning: Meaning | None = None
    """That of the candidate chosen, which outranks `text`. Typed words have none."""
    plural: bool | None = None
    """Whether typed words take plural verbs, where the writer has said so."""

    @property
    def gives_words(self) -> bool:
        """False if it only says who is meant, and leaves the words to the pass."""
        return self.meaning is None or self.meaning.form != "whoever"


@dataclass(frozen=True, slots=True)
class Slot(Span):
    """A stretch that the rewrite may change. In "I'm" a mention's slot covers "I"."""

    entity: str
    """The narrator's name, "we" for the narrator's group, or another character's name."""
    candidates: tuple[Candidate, ...]
    """Best first, as the pass ranks them whatever the writer chose."""
    chosen: str = ""
    """The first candidate's text, unless the slot is pinned."""
    pinned: bool = False
    edits: tuple[Edit, ...] = ()
    """What `chosen` brings about: its words, and the verbs that follow them and have no slot."""
    flag: Flag | None = None
    kind: SlotKind = "mention"
    meaning: Meaning | None = None
    """That of `chosen`; None for typed words, or where the writer kept the original."""
    partner: Span | None = None
    """What a candidate may change places with: "Tom" in "Mara and Tom", "said" in "said Mara"."""

    def choice(self, text: str | None) -> Choice:
        """The choice of these words here, with their meaning if they are a candidate's."""
        meanings = (candidate.meaning for candidate in self.candidates if candidate.text == text)
        return Choice(self.start, self.end, text, next(meanings, None))


@dataclass(frozen=True)
class Rewrite:
    """A source with its slots, and the edits and flags that come of them."""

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
        passages = [
            choice
            for choice in self.choices
            if bounds(choice) not in map(bounds, overlapping(self.slots, *bounds(choice)))
        ]
        edits = in_order([edit for slot in self.slots for edit in slot.edits])
        covered = {id(edit) for each in passages for edit in overlapping(edits, *bounds(each))}
        edits = [edit for edit in edits if id(edit) not in covered] if covered else edits
        edits += [Edit(c.start, c.end, c.text) for c in passages if c.text is not None]
        return tuple(in_order(edits))

    @cached_property
    def text(self) -> str:
        return apply_edits(self.source, self.edits)

    @cached_property
    def italics(self) -> tuple[Span, ...]:
        """The stretches of the source that are newly set in italics."""
        thoughts = [slot for slot in self.slots if slot.kind == "thought"]
        slots = (s for s in thoughts if s.meaning and s.meaning.form == "italics")
        return tuple(Span(slot.start, slot.end) for slot in slots)

    @cached_property
    def edits_but_italics(self) -> tuple[Edit, ...]:
        """Without those that only add the signs for `italics`, for what has italics of its own."""
        signs = {(span.start, span.end) for span in self.italics}
        return (
            tuple(e for e in self.edits if (e.start, e.end) not in signs) if signs else self.edits
        )

    @cached_property
    def all_flags(self) -> tuple[Flag, ...]:
        """Every flag in reading order, those that a choice has settled included."""
        kin = {word.lower() for word, _ in self.settings.kin}
        flags = [
            flag
            for flag in self.reading.flags
            if _is_asked(flag, self.settings)
            if flag.kind != "kin-name" or self.source[flag.start : flag.end].lower() not in kin
        ]
        flags += [slot.flag for slot in self.slots if slot.flag]
        flags = [*self.reading.layout.flags, *(f for f in flags if f.standing >= self.least_risk)]
        if self.settings.passages:
            flags = [f for f in flags if f.kind == "renaming" or not self.settings.leaves_alone(f)]
        return tuple(sorted(flags, key=lambda flag: (flag.start, -flag.risk)))

    @cached_property
    def flags(self) -> tuple[Flag, ...]:
        """What a person should still look at, in reading order."""
        worded = [choice for choice in self.choices if choice.gives_words]
        return tuple(
            flag
            for flag in self.all_flags
            if flag.kind == "number"
            or not _touches(self.choices if flag.kind in ON_WHO_IS_MEANT else worded, flag.place)
        )


def _is_asked(flag: Flag, settings: Settings) -> bool:
    """A reading's flags are about a change of person, and a change of tense settles some."""
    if flag.kind == "thought":  # Italics have flags of their own.
        matters = settings.tense_at(flag) or (settings.to_person and settings.person != 3)
        is_kept = settings.thoughts == "keep" and not any(map(flag.overlaps, settings.narrated))
        return bool(matters) and is_kept
    if settings.to_person is None:
        return False
    if settings.to_person != 3:  # The rest only matter once the narrator is no longer the teller.
        return settings.person != 3 and flag.kind in ("left-as-is", "aside")
    return flag.kind != "looking-back" or settings.tense_at(flag) is None


def _touches(choices: tuple[Choice, ...] | list[Choice], span: Span) -> bool:
    after = bisect_right(choices, span.start, key=_END)
    return after < len(choices) and choices[after].start < span.end
