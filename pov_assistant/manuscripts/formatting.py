"""Cut paragraphs into stretches of one format each."""

from collections import Counter
from collections.abc import Iterable, Iterator

from pov_assistant.records import Block, Mark, Span

Formatted = tuple[Span, frozenset[str]]
"""A part of a block, with the kinds of the marks that lie over it."""


def stretches(
    blocks: Iterable[Block], marks: Iterable[Mark]
) -> Iterator[tuple[Block, list[Formatted]]]:
    """Each block with the stretches that cover it. Marks may nest, overlap and span blocks."""
    steps = [step for m in marks for step in ((m.start, 1, m.kind), (m.end, -1, m.kind))]
    steps.sort(reverse=True)
    depth: Counter[str] = Counter()
    for block in blocks:
        parts, at = [], block.start
        while at < block.end:
            while steps and steps[-1][0] <= at:
                _, change, kind = steps.pop()
                depth[kind] += change
            end = min(steps[-1][0], block.end) if steps else block.end
            parts.append((Span(at, end), frozenset(+depth)))
            at = end
        yield block, parts
