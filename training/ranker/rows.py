"""Each open choice of a story as the ranker meets it, after the editor's own earlier choices."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from pov_assistant.records import Narrator, Settings, Slot
from pov_assistant.records.reading import NARRATOR
from pov_assistant.retelling.person.contenders import Contender, Paragraphs
from pov_assistant.retelling.person.features import MEMORY, features_of
from pov_assistant.retelling.person.ranker import lean_of
from pov_assistant.retelling.pinning import Pins
from training.ranker.stories import TrainingStory

_WEIGHTS = {"books": 0.3, "vignettes": 5.0}
"""Vignettes are few, but only they show how a text of a few sentences is read."""


@dataclass(frozen=True)
class Rows:
    """Each array has an entry for each choice."""

    facts: np.ndarray
    choices: np.ndarray
    leans: np.ndarray
    is_narrator: np.ndarray
    is_book: np.ndarray
    weight: np.ndarray
    named: np.ndarray


def rows_of(stories: Sequence[TrainingStory]) -> Rows:
    rows = [row for story in stories for row in _rows(story)]
    return Rows(*(np.array(column, dtype=np.float32) for column in zip(*rows, strict=True)))


def _rows(story: TrainingStory) -> Iterator[tuple]:
    reading, named, pronouns = story.reading, story.retelling.named, story.retelling.pronouns
    settings = Settings(narrator=(narrator := Narrator("Anyone", pronouns)))
    paragraphs = Paragraphs(reading, settings, Pins(reading, settings, ()))
    slots: dict[int, Slot] = {}
    weight = _WEIGHTS.get(story.source, 1.0)
    for _, own in groupby(range(len(reading.mentions)), lambda at: reading.mentions[at].block):
        contenders, first = paragraphs.contenders(slots, paragraphs.around(next(own)), narrator)
        for at in range(first, len(contenders)):
            contender, mention = contenders[at], contenders[at].mention
            if contender.named is None and mention.start in named:
                facts, about = features_of(reading.mentions, contenders, at, pronouns)
                choices = np.minimum(_before(contenders, at) @ about, 1)
                kinds = contender.who == NARRATOR, story.source == "books", weight
                yield facts, choices, lean_of(mention, pronouns), *kinds, named[mention.start]
            if mention.form == "pronoun":
                contender.named = named.get(mention.start, False)
                chosen = narrator.name if contender.named else pronouns
                slots[mention.start] = Slot(mention.start, mention.end, "", (), chosen)


def _before(contenders: Sequence[Contender], at: int) -> np.ndarray:
    named = [bool(contender.named) for contender in contenders[max(at - MEMORY, 0) : at]]
    return np.array(named[::-1] + [False] * (MEMORY - len(named)), dtype=np.float32)
