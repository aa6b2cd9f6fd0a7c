"""What goes into a recognizer and what comes out. Offsets are code points; ends are exclusive."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from ner_lab.windows import find_words
from pov_assistant.runtime import InputError

MOST_SPANS = 20_000
MOST_TYPES = 200


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int
    label: str


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    spans: Sequence[Span]
    partial: bool = False
    """Whether unlabelled words may be entities too. If not, they count as "not an entity"."""
    rejected: Sequence[Span] = ()
    """Spans that are no entity of any type. Their labels are ignored, and may be empty."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "spans", tuple(self.spans))
        object.__setattr__(self, "rejected", tuple(self.rejected))


@dataclass(frozen=True, slots=True)
class Nearest:
    example: int
    """An index into the recognizer's examples."""
    span: Span


@dataclass(frozen=True, slots=True)
class Entity(Span):
    score: float
    """The probability that exactly this span is an entity of this type."""
    types: tuple[tuple[str, float], ...]
    """Every type and its probability, best first. What they leave of 1 is "not an entity"."""
    nearest: Nearest
    """The most similar labelled span of this type."""


def check_examples(examples: Sequence[Example]) -> None:
    if not examples:
        raise InputError("There are no examples: label at least one entity.")
    for number, example in enumerate(examples, 1):
        if not isinstance(example, Example) or not isinstance(example.text, str):
            raise InputError(f"Example {number} is not an Example of a text: make it one.")
        if fault := _fault(example):
            opening = example.text if len(example.text) <= 40 else f"{example.text[:40]}…"
            raise InputError(f"Example {number} ({opening!r}) has {fault}.")
    labels = [span.label for example in examples for span in example.spans]
    spans = len(labels) + sum(len(example.rejected) for example in examples)
    for what, count, most in (
        ("spans", spans, MOST_SPANS),
        ("types", len(set(labels)), MOST_TYPES),
    ):
        if count > most:
            raise InputError(f"The examples have {count:,} {what}: give {most:,} at most.")
    if not labels:
        which = "Example 1 has" if len(examples) == 1 else f"Examples 1 to {len(examples)} have"
        raise InputError(f"{which} no labelled span: label at least one entity.")


def _fault(example: Example) -> str | None:
    for span in (*example.spans, *example.rejected):
        if not isinstance(span, Span) or not all(type(n) is int for n in (span.start, span.end)):
            return f"{span!r} for a span: give Span(start, end, label) with whole numbers"
        where = f"{span.start} to {span.end}"
        if span.start < 0 or span.end > len(example.text):
            return f"a span outside its {len(example.text)} characters ({where}): move it inside"
        if span.end <= span.start or not find_words(example.text[span.start : span.end]):
            return f"a span with no word in it ({where}): put it around a word"
    for span in example.spans:
        if not isinstance(span.label, str) or not span.label.strip():
            return f"a span with an empty label ({span.start} to {span.end}): name its type"
    for a, b in pairwise(sorted(example.spans, key=lambda span: span.start)):
        if b.start < a.end:
            return f"spans that overlap ({a.start} to {a.end}, {b.start} to {b.end}): keep one"
    labelled = {(span.start, span.end) for span in example.spans}
    for span in example.rejected:
        if (span.start, span.end) in labelled:
            return f"a span both labelled and rejected ({span.start} to {span.end}): keep one"
    return None
