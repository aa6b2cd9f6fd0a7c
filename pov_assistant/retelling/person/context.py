"""What is known when a mention's words are chosen, and the protocol of those that choose."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Literal, Protocol

from pov_assistant.grammar.pronouns import THIRD_FORMS
from pov_assistant.records import Meaning, Mention, Narrator, Reading, Slot
from pov_assistant.records.reading import Pronouns
from pov_assistant.retelling.cast import CorrectedCast

REACH = 40
"""Mentions. Nothing further back bears on a choice, so an override is felt only this far."""
_LESS_USUAL = -3.0
"""For anything but the pronoun and the everyday name: a writer who wants it will choose it."""


@dataclass(frozen=True, slots=True)
class Option:
    """A candidate before it is ranked."""

    text: str
    kind: Literal["pronoun", "name", "description"]
    plural: bool = False
    """It takes the verbs of "they"."""
    rank: int = 0
    """Among the options of its kind: 0 is the usual one."""
    meaning: Meaning | None = None


def scores_for(options: Sequence[Option], name: float) -> list[float]:
    """Scores in which the pronoun has 0, and the everyday name has the log odds `name`."""
    by_kind = {"pronoun": 0.0, "name": name, "description": name - 1}
    unusual = [bool(option.rank) or option.kind == "description" for option in options]
    return [by_kind[o.kind] + _LESS_USUAL * rare for o, rare in zip(options, unusual, strict=True)]


def stands_named(source: str, mention: Mention, slots: Mapping[int, Slot]) -> bool:
    """Whether a mention now stands as anything but a pronoun."""
    slot = slots.get(mention.start)
    if slot is None or slot.end != mention.end:
        return mention.form != "pronoun"
    return slot.chosen.lower() not in THIRD_FORMS and slot.chosen != source[slot.start : slot.end]


@dataclass(frozen=True)
class Context:
    """One mention, with the mentions and the choices before it."""

    reading: Reading
    index: int
    """Of the mention, in `reading.mentions`."""
    narrator: Narrator
    cast: CorrectedCast
    slots: Mapping[int, Slot]
    """The choices so far, by the start of their mention."""
    floor: int = 0
    """Where this narrator's stretch of the text starts."""

    @property
    def mention(self) -> Mention:
        return self.reading.mentions[self.index]

    @cached_property
    def earlier(self) -> Sequence[Mention]:
        """The scene's mentions before this one, nearest first."""
        scene, floor = self.mention.scene, self.floor
        before = self.reading.mentions[max(0, self.index - REACH) : self.index]
        return [m for m in reversed(before) if m.scene == scene and m.start >= floor]

    def within(self, sentences: int) -> Iterator[Mention]:
        """Those of `earlier` that are at most so many sentences back."""
        first = self.mention.sentence - sentences
        return takewhile(lambda mention: mention.sentence >= first, self.earlier)

    def later(self) -> Iterator[Mention]:
        """The rest of the sentence's mentions."""
        for other in self.reading.mentions[self.index + 1 : self.index + REACH]:
            if other.sentence != self.mention.sentence:
                return
            yield other

    @cached_property
    def own(self) -> list[Mention]:
        """The narrator's earlier mentions, nearest first."""
        found = [m for m in self.earlier if m.referent == "narrator" and m.start in self.slots]
        while found and found[0].anticipates:
            del found[0]
        return found

    @cached_property
    def since(self) -> list[Mention]:
        """Everyone else mentioned since the narrator last was, nearest first."""
        last = self.own[0].start if self.own else -1
        after = takewhile(lambda mention: mention.start >= last, self.earlier)
        return [mention for mention in after if mention.referent != "narrator"]

    @cached_property
    def rivals(self) -> list[Mention]:
        """Those of `since` whom the narrator's pronoun could stand for."""
        return [m for m in self.since if self.is_rival(m)]

    @cached_property
    def leader(self) -> Mention | None:
        """The rival who has been a subject, or its owner, since the narrator last was."""
        is_main = self.mention.role == "subject" and not self.mention.depth
        # By their ends, so that in "my sister" the sister comes later than the narrator.
        for other in sorted(self.earlier, key=lambda m: -m.end):
            opens = self.reading.sentences[other.sentence] == other.start and not other.anticipates
            if other.role == "subject" or (other.case == "determiner" and opens):
                if other.referent == "narrator" and not other.coordinated:
                    # "Nana says Mara is tall. She says she knows": a main clause passes it over.
                    if is_main and other.depth and self._is_under_rival(other):
                        continue
                    return None
                if other.referent == "other" and self.is_rival(other):
                    return other
        return None

    def _is_under_rival(self, inner: Mention) -> bool:
        """Whether the main clause before a subordinate one has a rival for its subject."""
        before = (m for m in self.earlier if m.sentence == inner.sentence and m.start < inner.start)
        main = next((m for m in before if m.role == "subject" and not m.depth), None)
        return main is not None and main.referent == "other" and self.is_rival(main)

    def pronouns_of(self, mention: Mention) -> Pronouns | None:
        return "they" if mention.referent == "group" else self.cast.pronouns_of(mention)

    def is_rival(self, mention: Mention) -> bool:
        if mention.referent == "narrator":
            return False
        # "My sister" has not been read yet when "my" is.
        is_read = mention.end <= self.mention.start or mention.start >= self.mention.end
        return is_read and self.pronouns_of(mention) == self.narrator.pronouns

    def is_named(self, mention: Mention) -> bool:
        """Whether an earlier mention now stands as anything but a pronoun."""
        return stands_named(self.reading.text, mention, self.slots)


class Selector(Protocol):
    """Ranks the narrator's options for one mention, left to right through the text."""

    @property
    def fingerprint(self) -> str:
        """Its name, and a mark of its weights."""

    def score(self, context: Context, options: Sequence[Option]) -> Sequence[float]:
        """One score an option. Their softmax is the probability of each."""
