"""Sampling episodes from a corpus."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ner_lab.model.prototypes import spell_out
from ner_lab.model.tokens import CASELESS, JOINED, LOWER, WindowTokens, tokenize
from training.ner.corpora import Labelled, NerSentence
from training.ner.mixes import NerCorpus

_LONGEST = 128
# What people might call the types whose own names are jargon.
_ALIASES = {
    "location-GPE": ("country or city", "place", "location"),
    "person-artist/author": ("artist", "author", "writer"),
    "art-broadcastprogram": ("TV show",),
    "character": ("person", "PER", "people"),
    "place": ("location", "LOC", "setting"),
    "OtherPER": ("person",),
    "OtherPROD": ("product",),
    "OtherLOC": ("location",),
    "MusicalGRP": ("band",),
    "SportsGRP": ("sports team",),
}


@dataclass(frozen=True, slots=True)
class TokenizedSentence:
    tokens: WindowTokens
    spans: tuple[Labelled, ...]
    """First token, last token and type."""

    def lower(self) -> "TokenizedSentence":
        """The sentence typed without capitals. To an uncased backbone only shapes change."""
        shapes = tuple(
            s - s % JOINED + CASELESS if s % JOINED >= LOWER else s for s in self.tokens.shapes
        )
        return TokenizedSentence(replace(self.tokens, shapes=shapes), self.spans)


@dataclass(frozen=True, slots=True)
class Task:
    types: list[str]
    support: list[TokenizedSentence]
    query: list[TokenizedSentence]
    """Spans of other types stay: names to the extractor, no entities to the classifier."""


def to_item(tokenizer: Any, sentence: NerSentence) -> TokenizedSentence:
    example = sentence.example()
    tokens = tokenize(tokenizer, example.text)
    spans = ((*tokens.cover(span.start, span.end), span.label) for span in example.spans)
    return TokenizedSentence(tokens, tuple(span for span in spans if span[0] <= span[1]))


def names_of(label: str) -> list[str]:
    """Ways to name a type, the first as it is written. A type such as "A" is its own name."""
    coarse, _, fine = label.partition("-")
    names = [label, coarse if fine == "other" else fine, *_ALIASES.get(label, ())]
    return [words for name in names if (words := spell_out(name))] or [label]


class Pool:
    """A corpus's items, found by type."""

    def __init__(self, corpus: NerCorpus, items: Sequence[TokenizedSentence]) -> None:
        self.corpus = corpus
        self.items = [item for item in items if len(item.tokens) <= _LONGEST]
        self.by_type: dict[str, list[int]] = defaultdict(list)
        for i, item in enumerate(self.items):
            for label in dict.fromkeys(span[2] for span in item.spans):
                self.by_type[label].append(i)
        self.types = sorted(label for label, found in self.by_type.items() if len(found) > 1)

    def coarse(self) -> "Pool":
        """With "person-actor" and "person-athlete" both as "person"."""
        items = [
            TokenizedSentence(
                item.tokens, tuple((a, b, label.split("-")[0]) for a, b, label in item.spans)
            )
            for item in self.items
        ]
        return Pool(self.corpus, items)

    def sample(
        self, rng: random.Random, *, ways: int, shots: int, queries: int, tries: int = 1
    ) -> Task:
        """`shots` spans or more of each type, then sentences that hold each type in turn.

        With more `tries`, fewer sentences hold entities of other types.
        """
        types = rng.sample(self.types, min(ways, len(self.types)))
        used: set[int] = set()

        def draw(label: str) -> list[TokenizedSentence]:
            drawn = [i for i in rng.choices(self.by_type[label], k=tries + 2) if i not in used]
            if not drawn:
                return []
            i = min(
                drawn[:tries], key=lambda i: any(s[2] not in types for s in self.items[i].spans)
            )
            used.add(i)
            return [self.items[i]]

        support: list[TokenizedSentence] = []
        counts: Counter[str] = Counter()
        for label in types * shots:
            if counts[label] < shots:
                support += (drawn := draw(label))
                counts.update(span[2] for item in drawn for span in item.spans)
        query = [item for n in range(queries) for item in draw(types[n % len(types)])]
        return Task(types, support, query)
