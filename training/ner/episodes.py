"""Sampling episodes from a corpus."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Any

from ner_lab.model.prototypes import spell_out
from ner_lab.model.tokens import CASELESS, JOINED, LOWER, WindowTokens, tokenize
from training.ner.corpora import Labelled, NerSentence
from training.ner.mixes import UNTYPED, NerCorpus

_LONGEST = 128
_PLENTY = 25
"""A type with fewer sentences is drawn less often."""
# What people might call the types whose own names are jargon.
_ALIASES = {
    "location-GPE": ("country or city", "place", "location"),
    "person-artist/author": ("artist", "author", "writer"),
    "art-broadcastprogram": ("TV show",),
    "character": ("person", "PER", "people"),
    "place": ("location", "LOC", "setting"),
    "nationality or people": ("nationality", "group"),
    "organization": ("organisation", "ORG", "group"),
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

    def typed(self) -> "TokenizedSentence":
        return TokenizedSentence(self.tokens, tuple(s for s in self.spans if s[2] != UNTYPED))

    def renamed(self, name: Callable[[str], str]) -> "TokenizedSentence":
        spans = tuple((a, b, label and name(label)) for a, b, label in self.spans)
        return TokenizedSentence(self.tokens, spans)


@dataclass(frozen=True, slots=True)
class Task:
    types: list[str]
    support: list[TokenizedSentence]
    query: list[TokenizedSentence]
    """Spans of other types stay: names to the extractor, no entities to the classifier."""

    def changed(self, change: Callable[[TokenizedSentence], TokenizedSentence]) -> "Task":
        return Task(self.types, [*map(change, self.support)], [*map(change, self.query)])


def to_item(tokenizer: Any, sentence: NerSentence) -> TokenizedSentence:
    example = sentence.example()
    tokens = tokenize(tokenizer, example.text)
    spans = ((*tokens.cover(span.start, span.end), span.label) for span in example.spans)
    return TokenizedSentence(tokens, tuple(span for span in spans if span[0] <= span[1]))


class Pool:
    """A corpus's items, found by type."""

    def __init__(self, corpus: NerCorpus, items: Sequence[TokenizedSentence]) -> None:
        self.corpus = corpus
        self.items = [item for item in items if len(item.tokens) <= _LONGEST]
        self.by_type: dict[str, list[int]] = defaultdict(list)
        for i, item in enumerate(self.items):
            for label in dict.fromkeys(span[2] for span in item.typed().spans):
                self.by_type[label].append(i)
        self.types = sorted(label for label, found in self.by_type.items() if len(found) > 1)
        most = {label: _PLENTY * (16 if label in corpus.favoured else 1) for label in self.types}
        self._odds = list(accumulate(min(len(self.by_type[t]), most[t]) for t in self.types))

    @cached_property
    def coarse(self) -> "Pool":
        """With "person-actor" and "person-athlete" both as "person"."""
        return Pool(self.corpus, [i.renamed(lambda label: label.split("-")[0]) for i in self.items])

    def names_of(self, label: str) -> list[str]:
        """Ways to name a type, the first as it is written. A type such as "A" is its own name."""
        names = [label, *_ALIASES.get(label, ())]
        if self.corpus.is_nested:
            coarse, _, fine = label.partition("-")
            names.append(coarse if fine == "other" else fine)
        if self.corpus.descriptions:
            names += [label, label, label.replace(" ", ""), self.corpus.descriptions.get(label, "")]
        return [words for name in names if (words := spell_out(name))] or [label]

    def _draw_types(self, rng: random.Random, ways: int) -> list[str]:
        """Half of them are met beside an earlier one, as the types of one subject are."""
        types: dict[str, None] = {}
        while len(types) < min(ways, len(self.types)):
            label = rng.choices(self.types, cum_weights=self._odds)[0]
            if types and rng.random() < 0.5:
                item = self.items[rng.choice(self.by_type[rng.choice(list(types))])]
                beside = [s[2] for s in item.spans if len(self.by_type.get(s[2], ())) > 1]
                label = rng.choice([each for each in beside if each not in types] or [label])
            types[label] = None
        return list(types)

    def sample(
        self, rng: random.Random, *, ways: int, shots: int, queries: int, tries: int = 1
    ) -> Task:
        """`shots` spans or more of each type, then sentences that hold each type in turn.

        With more `tries`, fewer sentences hold entities of other types.
        """
        types = self._draw_types(rng, ways)
        used: set[int] = set()

        def draw(label: str) -> list[TokenizedSentence]:
            found = self.by_type[label]
            drawn = [i for i in rng.sample(found, min(tries + 3, len(found))) if i not in used]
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
            # A rare type keeps a sentence for the query.
            if counts[label] < min(shots, len(self.by_type[label]) - 1):
                support += (drawn := draw(label))
                counts.update(span[2] for item in drawn for span in item.spans)
        query = [item for n in range(queries) for item in draw(types[n % len(types)])]
        return Task(types, support, query)
