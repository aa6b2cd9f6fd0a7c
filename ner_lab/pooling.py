"""Pools what is found at each occurrence of a name: "to Carrow" tells what "Carrow slept" is."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Generic, TypeVar

from ner_lab.examples import Entity

T = TypeVar("T", bound=Hashable)

LEAST_POOLED = 0.1
"""An occurrence that scores less neither gives nor takes."""
_EACH_OTHER, _ALL_OTHERS = 0.5, 2.0
"""What another occurrence weighs against this one, and the most that they weigh together."""


class NamePool(Generic[T]):
    """Only words with a capital are names. A common noun is left to its own sentence."""

    def __init__(self) -> None:
        self._counts = Counter[str]()
        self._sums: dict[str, dict[T, float]] = defaultdict(lambda: defaultdict(float))

    def add(self, words: str, types: Sequence[tuple[T, float]]) -> None:
        """Count an occurrence, with the probabilities of its types, best first."""
        if key := _key(words, types[0][1]):
            self._counts[key] += 1
            for label, share in types:
                self._sums[key][label] += share

    def pooled(self, words: str, types: Sequence[tuple[T, float]]) -> tuple[tuple[T, float], ...]:
        """The probabilities of an occurrence that was added, drawn towards those of the others."""
        key = _key(words, types[0][1])
        others = self._counts[key] - 1
        if others < 1:
            return tuple(types)
        weight = min(_EACH_OTHER * others, _ALL_OTHERS)
        mixed = [
            (label, (share + weight * (self._sums[key][label] - share) / others) / (1 + weight))
            for label, share in types
        ]
        return tuple(sorted(mixed, key=lambda pair: -pair[1]))


def _key(words: str, score: float) -> str:
    is_name = score >= LEAST_POOLED and words != words.lower()
    return " ".join(words.casefold().replace("’", "'").split()) if is_name else ""


def pool_entities(texts: Sequence[str], found: Sequence[Sequence[Entity]]) -> list[list[Entity]]:
    """The entities of a book's texts, each typed and scored with the help of its namesakes."""
    pool = NamePool[str]()
    named = [
        [(text[entity.start : entity.end], entity) for entity in entities]
        for text, entities in zip(texts, found, strict=True)
    ]
    # A name that changes its type takes the nearest example of a namesake that had that type.
    nearest = {}
    for words, entity in (pair for pairs in named for pair in pairs):
        pool.add(words, entity.types)
        nearest[_key(words, entity.score), entity.label] = entity.nearest

    def pooled(words: str, entity: Entity) -> Entity:
        types = pool.pooled(words, entity.types)
        label, score = types[0]
        like = entity.nearest if label == entity.label else nearest.get((_key(words, 1), label))
        if like is None:
            return entity
        return replace(entity, label=label, score=score, types=types, nearest=like)

    return [[pooled(words, entity) for words, entity in pairs] for pairs in named]
