"""What a model is shown of one slot: earlier mentions as they were chosen, later ones hidden."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import log1p
from typing import Literal

from pov_assistant.grammar.inflection import finite_form, inflect
from pov_assistant.grammar.pronouns import SINGULAR_THEY_REFLEXIVE, THIRD
from pov_assistant.grammar.wording import looks_plural, with_capitals
from pov_assistant.records import Mention
from pov_assistant.records.spans import starting_in
from pov_assistant.retelling.person.candidates import group_option
from pov_assistant.retelling.person.context import REACH, Context, Option

Role = Literal["focus", "rival", "bystander", "paragraph", "text"]
"""The focus is the narrator. A rival is anyone else who has the narrator's pronouns."""
FOCUS, NOBODY = 1, 0
FEATURES = 7

_THEY = frozenset([SINGULAR_THEY_REFLEXIVE, *THIRD["they"].values()])
_LONGEST_WORD = 12
"""On average. It bounds the window in a text without spaces."""


@dataclass(frozen=True, slots=True)
class QuestionPart:
    text: str | None
    """None for a mention that is hidden, and for a break between paragraphs."""
    role: Role = "text"
    entity: int = NOBODY
    """The same for mentions of the same person."""


@dataclass(frozen=True, slots=True)
class Question:
    left: tuple[QuestionPart, ...]
    right: tuple[QuestionPart, ...]
    candidates: tuple[str, ...]
    features: tuple[tuple[float, ...], ...]
    """Of each candidate."""


def ask(context: Context, options: Sequence[Option], left: int, right: int) -> Question:
    """`left` and `right` are numbers of words."""
    window, mention = _Window(context, left, right), context.mention
    return Question(
        window.pieces(window.start, mention.start),
        window.pieces(mention.end, window.end),
        tuple(_singular(option.text, mention) for option in options),
        tuple(_features(context, option) for option in options),
    )


def _features(context: Context, option: Option) -> tuple[float, ...]:
    """The paper's six, and whether this is the pronoun or the writer's usual name."""
    used = [_bare(context.slots[mention.start].chosen) for mention in context.own]
    string = _bare(option.text)
    return (
        float(not used),
        float(len(used) == 1),
        log1p(len(option.text.split())),
        log1p(min(len(used), 10)) / 2,
        float(string in used),
        float(string in used[:1]),
        float(option.rank == 0 and option.kind != "description"),
    )


def _singular(words: str, mention: Mention) -> str:
    """A narrator's "they" is shown as "she", so that one form of each verb fits every candidate."""
    if mention.referent == "narrator" and words.lower() in _THEY:
        return with_capitals(THIRD["she"][mention.case], mention)
    return words


def _bare(string: str) -> str:
    """The same for "Mara" and "Mara's"."""
    return re.sub("['’]s$", "", string.lower())


class _Window:
    """The stretch around a slot, a letter at a time, with the mention that each belongs to."""

    def __init__(self, context: Context, left: int, right: int) -> None:
        self._context = context
        self.start, self.end, self._breaks = _extent(context, left, right)
        self._letters = list(context.reading.text[self.start : self.end])
        self._owners: list[Mention | None] = [None] * len(self._letters)
        self._entities: dict[object, int] = {"narrator": FOCUS}
        near = context.reading.mentions[max(0, context.index - REACH) : context.index + REACH]
        inside = [m for m in near if self.start <= m.start and m.end <= self.end]
        # The longest first, so that "my" keeps its place in "my sister".
        for mention in sorted(inside, key=lambda m: m.start - m.end):
            first, last = mention.start - self.start, mention.end - self.start
            self._owners[first:last] = [mention] * (last - first)
            self._reword(mention)

    def pieces(self, start: int, end: int) -> tuple[QuestionPart, ...]:
        found = []
        for (owner, is_break), run in groupby(
            range(start, end), key=lambda at: (self._owners[at - self.start], at in self._breaks)
        ):
            words = " ".join("".join(self._letters[at - self.start] for at in run).split())
            if is_break:
                found.append(QuestionPart(None, "paragraph"))
            elif words:
                found.append(QuestionPart(words) if owner is None else self._mention(owner, words))
        return tuple(found)

    def _mention(self, mention: Mention, words: str) -> QuestionPart:
        context = self._context
        role: Role = "rival" if context.is_rival(mention) else "bystander"
        who: object = mention.referent
        if mention.referent == "narrator":
            role = "focus"
        elif mention.referent == "other":
            who = context.cast.character_of(mention) or mention
        is_hidden = role != "bystander" and mention.start > context.mention.start
        entity = self._entities.setdefault(who, len(self._entities) + 1)
        return QuestionPart(None if is_hidden else words, role, entity)

    def _reword(self, mention: Mention) -> None:
        context = self._context
        slot = context.slots.get(mention.start) if mention.start < context.mention.start else None
        plural = mention.referent == "group"
        if slot is not None and slot.end == mention.end:
            words = _singular(slot.chosen, mention)
            self._put(mention.start, mention.end, words)
            plural = looks_plural(words)
        elif plural:
            self._put(mention.start, mention.end, group_option(mention).text)
        if mention.referent == "other":
            return
        if mention.case == "determiner":
            return
        source, is_narrator = context.reading.text, mention.referent == "narrator"
        for verb in starting_in(context.reading.verbs, self.start, self.end):
            if verb.subject == mention.start and verb.contracted:
                word = finite_form(verb, 3, plural, past=verb.tense == "past")
                self._put(verb.start, verb.end, f" {word}")
            elif verb.subject == mention.start and is_narrator and mention.case == "subject":
                for edit in inflect(source, verb, 3, plural, verb.tense):
                    self._put(edit.start, edit.end, edit.replacement)

    def _put(self, start: int, end: int, words: str) -> None:
        if self.start <= start < end <= self.end:
            self._letters[start - self.start : end - self.start] = [
                words,
                *[""] * (end - start - 1),
            ]


def _extent(context: Context, left: int, right: int) -> tuple[int, int, set[int]]:
    """Its start and end, within the scene, and the place after each of its paragraphs."""
    reading, mention, index = context.reading, context.mention, context.index
    around = reading.layout.blocks[max(0, mention.block - left) : mention.block + right + 1]
    blocks = [block for block in around if block.scene == mention.scene]
    start = max(blocks[0].start, context.floor, mention.start - left * _LONGEST_WORD)
    end = min(blocks[-1].end, mention.end + right * _LONGEST_WORD)
    if index > REACH:
        start = max(start, min(reading.mentions[index - REACH - 1].end, mention.start))
    if index + REACH < len(reading.mentions):
        end = min(end, max(reading.mentions[index + REACH].start, mention.end))
    words = re.compile(r"\S+")
    before = [word.start() for word in words.finditer(reading.text, start, mention.start)]
    after = [word.end() for word in words.finditer(reading.text, mention.end, end)]
    start, end = min(before[-left:], default=mention.start), max(after[:right], default=mention.end)
    # A mention that is cut in two would show its words where it should be hidden or reworded.
    for other in reading.mentions[max(0, index - REACH) : index + REACH]:
        if other.start < start < other.end <= mention.start:
            start = other.end
        if mention.end <= other.start < end < other.end:
            end = other.start
    return start, end, {block.end for block in blocks}
