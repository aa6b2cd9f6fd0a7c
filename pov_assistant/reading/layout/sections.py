"""The stretches that the page shows one at a time: chapters, with very long ones in parts."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from pov_assistant.records import Chapter, Layout, Span
from pov_assistant.records.spans import bounds, overlapping

PART_LENGTH = 40_000
"""In characters. A chapter is divided once it is twice as long."""

_NUMBERED = re.compile(r"(?i:chapter )?(\d{1,4}|[IVXLC]{1,9})(?:[.:]? ?$|[.:] (.*))")
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}
_SMALL_WORDS = frozenset("a an and as at but by for in of on or the to".split())


@dataclass(frozen=True, slots=True)
class Section(Span):
    number: int | None
    """As the heading gives it."""
    label: str


def chapters_of(layout: Layout) -> dict[int, Section]:
    """By their index in the layout. A title page or a bare heading is no chapter to a writer."""
    told = {
        at: chapter
        for at, chapter in enumerate(layout.chapters)
        if any(
            b.kind not in ("front", "heading") for b in overlapping(layout.blocks, *bounds(chapter))
        )
    } or {0: layout.chapters[0]}
    return {
        at: Section(*bounds(chapter), *_describe(chapter, alone=len(told) == 1))
        for at, chapter in told.items()
    }


def sections_of(layout: Layout) -> list[Section]:
    """They cover the text: what is no chapter is shown with the next one, or with the last."""
    chapters = list(chapters_of(layout).values())
    edges = [0, *(chapter.end for chapter in chapters[:-1]), layout.chapters[-1].end]
    sections = []
    for chapter, (first, last) in zip(chapters, pairwise(edges), strict=True):
        cuts = [first]
        if last - first > 2 * PART_LENGTH:
            for block in overlapping(layout.blocks, first, last):
                if block.start - cuts[-1] >= PART_LENGTH:
                    cuts.append(block.start)
        for part, (start, end) in enumerate(pairwise([*cuts, last]), 1):
            label = f"{chapter.label} ({part} of {len(cuts)})" if len(cuts) > 1 else chapter.label
            sections.append(Section(start, end, chapter.number, label))
    return sections


def section_at(sections: Sequence[Section], offset: int) -> int:
    return max(bisect_right(sections, offset, key=lambda section: section.start) - 1, 0)


def _describe(chapter: Chapter, *, alone: bool) -> tuple[int | None, str]:
    """For a narrow list: "CHAPTER II: A LINK CUFF-BUTTON" is 2 and "A Link Cuff-Button"."""
    if not chapter.title:
        return None, "The whole text" if alone else "Opening"
    title = chapter.title.rpartition(" · ")[2]
    if not (found := _NUMBERED.fullmatch(title)):
        return None, _without_shouting(title)
    number = int(found[1]) if found[1].isdigit() else _from_roman(found[1])
    return number, _without_shouting(found[2] or f"Chapter {number}")


def _from_roman(numeral: str) -> int:
    values = [_ROMAN[letter] for letter in numeral]
    return sum(-value if value < after else value for value, after in pairwise([*values, 0]))


def _without_shouting(title: str) -> str:
    def recase(word: re.Match[str]) -> str:
        is_small = word.start() > 0 and word[0].lower() in _SMALL_WORDS
        return word[0].lower() if is_small else word[0].capitalize()

    return re.sub(r"\w[\w'’]*", recase, title) if title.isupper() else title
