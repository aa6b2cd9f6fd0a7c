"""Limits how often one spelling is taught to a recognizer."""

from collections import Counter
from collections.abc import Iterable

from ner_lab.examples import Example, Span

MOST_REPEATS = 3


def spelling(words: str) -> str:
    """What two ways of typing one name have in common."""
    return " ".join(words.casefold().replace("’", "'").split())


def without_repeats(
    examples: Iterable[Example], counts: Counter[tuple[str, str]] | None = None
) -> list[Example]:
    """The examples with each spelling of each type a few times at most, the first ones kept.

    A hero labelled 400 times would otherwise be all that "character" means. Complete examples
    stay whole, since a word without a label in one is taken for no entity. `counts` carries
    what has been seen from one call to the next.
    """
    seen = Counter[tuple[str, str]]() if counts is None else counts

    def is_new(text: str, span: Span) -> bool:
        seen[key := (spelling(text[span.start : span.end]), span.label)] += 1
        return seen[key] <= MOST_REPEATS

    kept = []
    for example in examples:
        spans = [span for span in example.spans if is_new(example.text, span)]
        rejected = [span for span in example.rejected if is_new(example.text, span)]
        if not example.partial:
            kept.append(example)
        elif spans or rejected:
            kept.append(Example(example.text, spans, partial=True, rejected=rejected))
    return kept
