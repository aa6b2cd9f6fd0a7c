"""The paper's rewritten inputs: demonstrations, contrastive samples and masked sentences.

A view is a list of rows of one table, which holds a batch's tokens. With adapters or a trained
backbone, a view is exactly the paper's input. Over a frozen backbone it is made of cached states,
and only the trained layers see the change.
"""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from training.ner.corpora import Labelled

MASK, SEP = 0, 1
"""The table's first rows."""
MASKED = 4
RETRIEVED, NEGATIVE = 5, 3

Rows = list[int]


@dataclass(frozen=True, slots=True)
class TokenView:
    rows: Rows
    spans: tuple[Labelled, ...] = ()
    """First and last position in `rows`, and type."""

    def pairs(self) -> list[tuple[Rows, str]]:
        return [(self.rows[a : b + 1], label) for a, b, label in self.spans]


def class_oriented(view: TokenView, label: str | None) -> TokenView:
    """Mask every entity of another type: "Mike wants to go to [MASK] on [MASK]"."""
    hidden = {i for a, b, other in view.spans if other != label for i in range(a, b + 1)}
    rows = [MASK if i in hidden else row for i, row in enumerate(view.rows)]
    return TokenView(rows, tuple(span for span in view.spans if span[2] == label))


def contextual(view: TokenView) -> TokenView:
    """Mask every entity: "[MASK] wants to go to [MASK] on [MASK]"."""
    return class_oriented(view, None)


def substitute(view: TokenView, replacements: Mapping[int, Rows]) -> TokenView:
    """Put other words, such as a type's name, in the place of some of the view's spans."""
    rows: Rows = []
    spans, at = [], 0
    for n, (a, b, label) in enumerate(view.spans):
        rows += view.rows[at:a]
        words = replacements.get(n, view.rows[a : b + 1])
        spans.append((len(rows), len(rows) + len(words) - 1, label))
        rows += words
        at = b + 1
    return TokenView(rows + view.rows[at:], tuple(spans))


def demonstrate(
    sentence: Rows, pairs: Sequence[tuple[Rows, Rows]], is_: Rows, rng: random.Random
) -> tuple[Rows, dict[int, int]]:
    """Formula 1, x [SEP] e is l [SEP] e is l ..., with four entities or labels masked whole.

    `pairs` holds the label, retrieved and negative demonstrations, in that order. The second
    result gives the row hidden at each masked position.
    """
    rows, parts = list(sentence), []
    for entity, label in pairs:
        for lead, words in (([SEP], entity), (is_, label)):
            rows += lead
            parts.append(range(len(rows), len(rows) + len(words)))
            rows += words
    hidden = {i: rows[i] for part in rng.sample(parts, min(MASKED, len(parts))) for i in part}
    return [MASK if i in hidden else row for i, row in enumerate(rows)], hidden


def near_misses(
    view: TokenView, count: int, rng: random.Random, capitals: Sequence[int] = ()
) -> list[tuple[int, int]]:
    """Non-entities that are easily taken for entities: wrong ends, and capitalised words."""
    entities = {(a, b) for a, b, _ in view.spans}
    inside = {i for a, b in entities for i in range(a, b + 1)}
    spans = {(i, i) for i in capitals if i not in inside}
    spans |= {near for a, b in entities for near in ((a - 1, b), (a, b + 1), (a + 1, b))}
    valid = sorted((a, b) for a, b in spans - entities if 0 <= a <= b < len(view.rows))
    return rng.sample(valid, min(count, len(valid)))


def confusable(view: TokenView, capitals: Sequence[int], rng: random.Random) -> list[Rows]:
    return [view.rows[a : b + 1] for a, b in near_misses(view, NEGATIVE, rng, capitals)]
