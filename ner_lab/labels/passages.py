"""The records that every label file is read into and written from."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ner_lab.examples import Example, Span

Stretch = tuple[int, int]

LONGEST_TYPE = 100
MOST_CHARACTERS = 50_000_000


class LineError(Exception):
    """A fault in a label file. `cause` follows the words "Line 3 of FILE"."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(line, cause)
        self.line, self.cause = line, cause


@dataclass(frozen=True, slots=True)
class LabelledText:
    """A sentence or a paragraph with its labels. Each tuple is sorted."""

    text: str
    spans: tuple[Span, ...] = ()
    rejected: tuple[Stretch, ...] = ()
    complete: tuple[Stretch, ...] = ()
    """The stretches in which a word without a label is no entity."""
    suggestions: tuple[tuple[Span, float], ...] = ()
    """With their scores. They are written to a file, and never read from one."""
    manuscript: str | None = None
    """The title of the running text that it is a paragraph of."""
    tokenized: bool = False
    """Its words are exactly what stands between its spaces."""
    namesake: int = 0
    """How many earlier manuscripts have the same title."""

    @property
    def is_complete(self) -> bool:
        return self.complete == ((0, len(self.text)),)

    def examples(self) -> Iterator[tuple[int, Example]]:
        """What it teaches a recognizer, each with the offset at which it starts."""
        rejected = [Span(start, end, "") for start, end in self.rejected]
        taken: set[Span] = set()
        for start, end in widened(self.complete, self.spans):
            inside = within(self.spans, start, end)
            taken.update(inside)
            refused = [span for span in within(rejected, start, end) if span.end <= end]
            taken.update(refused)
            text = self.text[start:end]
            yield start, Example(text, moved(inside, -start), rejected=moved(refused, -start))
        spans, rejected = ([s for s in each if s not in taken] for each in (self.spans, rejected))
        if spans or rejected:
            yield 0, Example(self.text, spans, partial=True, rejected=rejected)


@dataclass(frozen=True, slots=True)
class LabelFile:
    passages: tuple[LabelledText, ...]
    types: Mapping[str, str] = field(default_factory=dict)
    """The types that the file declares, with their descriptions."""
    skipped: int = 0
    """How many texts their annotator chose to ignore or throw out."""
    notes: tuple[str, ...] = ()
    """Sentences that tell the user what else was left out."""
    merges: Mapping[str, str] = field(default_factory=dict)
    """For a spelling in the lab's Names found, the row that it was merged into."""

    def examples(self) -> list[Example]:
        return [example for passage in self.passages for _, example in passage.examples()]


def within(spans: Sequence[Span], start: int, end: int) -> Sequence[Span]:
    """Those of the sorted `spans` that start in a stretch."""
    first = bisect_left(spans, start, key=lambda span: span.start)
    return spans[first : bisect_left(spans, end, first, key=lambda span: span.start)]


def moved(spans: Iterable[Span], by: int) -> tuple[Span, ...]:
    return tuple(Span(span.start + by, span.end + by, span.label) for span in spans)


def widened(stretches: Iterable[Stretch], spans: Sequence[Span]) -> list[Stretch]:
    """The sorted stretches, grown until no span crosses an edge, and joined where they overlap."""
    found: list[Stretch] = []
    for start, end in stretches:
        first = bisect_right(spans, start, key=lambda span: span.end)
        stop = bisect_left(spans, end, key=lambda span: span.start)
        if first < stop:
            start, end = min(start, spans[first].start), max(end, spans[stop - 1].end)
        if found and start < found[-1][1]:
            start, end = found[-1][0], max(end, found.pop()[1])
        found.append((start, end))
    return found


def outermost(lines: Mapping[Span, int], text: str) -> tuple[Span, ...]:
    """Of spans and their lines, those inside no longer one. Any other overlap is refused."""
    kept: list[Span] = []
    for span in sorted(lines, key=lambda span: (span.start, -span.end, span.label)):
        if not kept or kept[-1].end <= span.start:
            kept.append(span)
        elif span.end > kept[-1].end or (span.start, span.end) == (kept[-1].start, kept[-1].end):
            raise overlap_error(text, kept[-1], span, lines[span])
    return tuple(kept)


def overlap_error(text: str, one: Span, other: Span, line: int) -> LineError:
    both = " and ".join(f"{shown(text[s.start : s.end])} as {s.label}" for s in (one, other))
    return LineError(line, f"has labels that overlap ({both}): keep one")


def left_out(count: int, noun: str, why: str) -> tuple[str, ...]:
    """A note for `LabelFile.notes`, or none if there is nothing to tell."""
    return (f"Left out {count:,} {noun}{'s' * (count > 1)} {why}.",) if count else ()


def nesting_note(count: int) -> tuple[str, ...]:
    return left_out(count, "label", "nested in a longer one")


def clean_type(name: str, line: int) -> str:
    if not name.strip():
        raise LineError(line, "has a label with no type: name its type")
    if len(name) > LONGEST_TYPE:
        raise LineError(line, f"has a type of {len(name):,} letters: use {LONGEST_TYPE} at most")
    return " ".join(name.split())


def shown(value: object) -> str:
    """A piece of the file, short enough for a message."""
    text = " ".join(str(value)[:200].split())
    return f"“{text[:40]}{'…' * (len(text) > 40)}”"
