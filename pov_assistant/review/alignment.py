"""Finds the paragraphs of one draft again in the next, wherever they have moved."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from pov_assistant.reading.incremental.pairing import pair_up
from pov_assistant.records import Block, Layout, Span
from pov_assistant.records.spans import overlapping


class Alignment:
    """A paragraph counts as unchanged if only its white space differs, as after rewrapping."""

    def __init__(self, old_text: str, old: Layout, new_text: str, new: Layout) -> None:
        self._texts, self._old, self._new = (old_text, new_text), old, new
        self._is_same = old_text == new_text  # A later release may still lay it out differently.
        pairs = pair_up(_wording(old_text, old.blocks), _wording(new_text, new.blocks))
        self._twins = {old.blocks[i]: new.blocks[j] for i, j in pairs.items()}
        self._kept = set(self._twins.values())
        self._letters: dict[Block, tuple[list[int], list[int]]] = {}

    def same(self, span: Span) -> Span | None:
        """Where a stretch is now, if every paragraph that it touches is unchanged."""
        if self._is_same:
            return Span(span.start, span.end)
        blocks = overlapping(self._old.blocks, span.start, max(span.end, span.start + 1))
        if not blocks or not all(block in self._twins for block in blocks):
            return None
        moved = self._stretch(span, blocks[0], blocks[-1])
        if moved and len(blocks) > 1:
            now = overlapping(self._new.blocks, moved.start, moved.end)
            return moved if list(now) == [self._twins[block] for block in blocks] else None
        return moved

    def twin(self, block: Block) -> Block | None:
        """An old paragraph in the new draft, if it is unchanged."""
        return self._twins.get(block)

    def remains(self, span: Span) -> Span | None:
        """From the first unchanged paragraph of a stretch to its last, if still together."""
        blocks = [
            b for b in overlapping(self._old.blocks, span.start, span.end) if b in self._twins
        ]
        return self._together(span, blocks) if blocks else None

    def passage(self, span: Span) -> Span | None:
        """Where a stretch is now, if its first and last paragraphs are unchanged."""
        if self._is_same:
            return span
        blocks = overlapping(self._old.blocks, span.start, span.end)
        if blocks and blocks[0] in self._twins and blocks[-1] in self._twins:
            return self._together(span, blocks)
        return None

    def _together(self, span: Span, blocks: Sequence[Block]) -> Span | None:
        """Where a stretch's paragraphs are now, unless others of the old draft lie among them."""
        now = self._stretch(span, blocks[0], blocks[-1])
        own = set(map(self._twins.get, blocks))
        among = overlapping(self._new.blocks, now.start, now.end) if now else ()
        return now if all(block in own or block not in self._kept for block in among) else None

    def _stretch(self, span: Span, first: Block, last: Block) -> Span | None:
        old, new = self._letters_of(first)
        start = new[min(bisect_left(old, span.start), len(new) - 1)]
        if span.start == span.end:
            return Span(start, start)
        old, new = self._letters_of(last)
        end = new[max(bisect_left(old, span.end) - 1, 0)] + 1
        return Span(start, end) if start < end else None

    def _letters_of(self, block: Block) -> tuple[list[int], list[int]]:
        """The offset of each character but white space, in a paragraph and in its twin."""
        if block not in self._letters:
            old, new = (
                [found.start() for found in _LETTER.finditer(text, each.start, each.end)]
                for text, each in zip(self._texts, (block, self._twins[block]), strict=True)
            )
            self._letters[block] = old, new
        return self._letters[block]


_LETTER = re.compile(r"\S")


def _wording(text: str, blocks: Sequence[Block]) -> list[str]:
    return [" ".join(text[block.start : block.end].split()) for block in blocks]
