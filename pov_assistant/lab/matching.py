"""Finds where the texts of a label file already stand in a project, so as to label them in place.

Columns lose the spacing between words and hold single sentences, so spaces are not compared.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ner_lab import Span
from ner_lab.labels import LabelledText
from ner_lab.labels.sentences import find_sentences
from pov_assistant.lab.project import Project, starting_in, touching
from pov_assistant.lab.records import Place

_VISIBLE = re.compile(r"[^\s\u200b\ufeff]")
_INVISIBLE = re.compile(r"[\s\u200b\ufeff]+")
_MOST_SENTENCES = 3
"""Sentences that a label runs across are exported as one."""


def find_places(project: Project, passages: Sequence[LabelledText]) -> list[Place | None]:
    """For each passage, a paragraph or some sentences with its letters. No two overlap."""
    keys = [_letters(passage.text) for passage in passages]
    wanted = Counter(keys)
    places: dict[str, list[Place]] = defaultdict(list)
    for place in _stretches(project):
        if (key := _letters(project.words(place))) and key in wanted:
            places[key].append(place)
    for key, found in places.items():
        # Of a sentence that comes several times, a file may hold only the labelled or the whole.
        if len(found) > wanted[key]:
            marked = [place for place in found if _is_marked(project, place)]
            whole = [place for place in found if place == project.paragraph(place)]
            places[key] = next(
                (each for each in (whole, marked) if len(each) == wanted[key]), found
            )
    chosen: list[Place | None] = []
    taken: dict[Place, list[Place]] = defaultdict(list)
    last = Place(0, 0, 0)
    for key in keys:
        free = places[key]
        # The next one after the passage before, as long as enough are left for the rest.
        at = bisect_left(free, last, hi=max(len(free) - wanted[key], 0))
        wanted[key] -= 1
        chosen.append(None)
        if free:
            place = free.pop(at)
            others = taken[project.paragraph(place)]
            if not any(other.start < place.end and place.start < other.end for other in others):
                others.append(place)
                chosen[-1] = last = place
    return chosen


def respaced(passage: LabelledText, text: str) -> LabelledText:
    """The passage with its offsets moved onto `text`, which has its letters but other spaces."""
    if text == passage.text:
        return passage
    old, new = ([m.start() for m in _VISIBLE.finditer(each)] for each in (passage.text, text))

    def moved(start: int, end: int) -> tuple[int, int]:
        return new[bisect_left(old, start)], new[bisect_left(old, end) - 1] + 1

    return replace(
        passage,
        text=text,
        spans=tuple(Span(*moved(span.start, span.end), span.label) for span in passage.spans),
        rejected=tuple(moved(*stretch) for stretch in passage.rejected),
        complete=tuple(moved(*stretch) for stretch in passage.complete),
    )


def _letters(text: str) -> str:
    return _INVISIBLE.sub("", text)


def _is_marked(project: Project, place: Place) -> bool:
    return bool(starting_in(project.parts.labels, place) or touching(project.parts.complete, place))


def _stretches(project: Project) -> Iterator[Place]:
    """Every paragraph and short run of sentences, in reading order."""
    for paragraph in project.paragraphs():
        text, at, _ = paragraph
        sentences = find_sentences(project.words(paragraph))
        runs = {paragraph}
        for first, (start, _) in enumerate(sentences):
            for last in range(first, min(first + _MOST_SENTENCES, len(sentences))):
                if (first, last) != (0, len(sentences) - 1):
                    runs.add(Place(text, at + start, at + sentences[last][1]))
        yield from sorted(runs)
