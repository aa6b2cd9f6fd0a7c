"""Fills slots a paragraph at a time, and only near what has changed."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence

from pov_assistant.records import Block, Reading, Slot, Span
from pov_assistant.records.spans import bounds, starting_in
from pov_assistant.runtime import Progress

_STEP = "Changing names and pronouns"


def paragraphs_near(reading: Reading, changed: Iterable[Span], reach: int) -> set[int]:
    """The numbers of the blocks that lie within so many mentions of a changed stretch."""
    blocks, mentions, near = reading.layout.blocks, reading.mentions, set[int]()
    for span in changed:
        first, last = (bisect_left(mentions, at, key=lambda m: m.start) for at in bounds(span))
        around = mentions[max(first - reach, 0) : last + reach]
        start = min([span.start, *(mention.start for mention in around[:1])])
        end = max([span.end, *(mention.end for mention in around[-1:])])
        after = bisect_left(blocks, end, key=lambda block: block.start)
        near.update(range(bisect_right(blocks, start, key=lambda block: block.end), after))
    return near


def refilled(
    reading: Reading,
    old: Sequence[Slot],
    numbers: set[int],
    fill: Callable[[Block], Iterable[Slot]],
    progress: Progress,
) -> Iterator[Slot]:
    """New slots in the blocks with these numbers, and the old ones in the others."""
    blocks, at = reading.layout.blocks, 0
    for done, number in enumerate(sorted(numbers)):
        progress(_STEP, done, len(numbers))
        yield from starting_in(old, at, blocks[number].start)
        yield from sorted(fill(blocks[number]), key=bounds)
        at = blocks[number].end
    progress(_STEP, len(numbers), len(numbers))
    yield from starting_in(old, at, len(reading.text))
