"""Finds where the texts of a label file already stand in a project, so as to label them in place.

Columns lose the spacing between words and hold single sentences, so spaces are not compared.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from ner_lab import Span
from ner_lab.labels import LabelledText
from ner_lab.labels.sentences import find_sentences
from pov_assistant.lab.project import Project, starting_in, touching
from pov_assistant.lab.records import Place

_VISIBLE = re.compile(r"[^\s\u200b\ufeff]")
_INVISIBLE = re.compile(r"[\s\u200b\ufeff]+")
_MOST_SENTENCES = 3
"""Sentences that a label runs across are exported as one."""
_TELLING = 40
"""In letters. Two books may well share fewer, as in "Chapter One" or "Yes, she said."."""


def find_places(
    project: Project, texts: Sequence[Sequence[LabelledText]]
) -> Iterator[tuple[list[Place | None], int]]:
    """For each of a file's texts, its passages' places, and how many more match only by chance.

    A place is a paragraph or some sentences with the passage's letters. No two overlap.
    """
    all_keys = [[_letters(passage.text) for passage in passages] for passages in texts]
    wanted = {key for keys in all_keys for key in keys if key}
    places: dict[str, list[Place]] = defaultdict(list)
    for place in _stretches(project):
        if (key := _letters(project.words(place))) in wanted:
            places[key].append(place)
    taken: dict[Place, list[Place]] = defaultdict(list)
    for passages, keys in zip(texts, all_keys, strict=True):
        free = {
            key: [at for at in places[key] if not _overlaps(at, taken[project.paragraph(at)])]
            for key in set(keys)
        }
        found = _best_places(project, passages[0].manuscript, keys, free)
        own = _without_chance(project, passages[0].manuscript, keys, found)
        for place in filter(None, own):
            taken[project.paragraph(place)].append(place)
        yield own, own.count(None) - found.count(None)


def _best_places(
    project: Project, title: str | None, keys: Sequence[str], free: Mapping[str, Sequence[Place]]
) -> list[Place | None]:
    """Within one text if that finds as many, so that a heading stays with its own book."""
    by_text: dict[int, dict[str, list[Place]]] = defaultdict(lambda: defaultdict(list))
    for key, places in free.items():
        for place in places:
            by_text[place.text][key].append(place)
    namesakes = {text.id for text in project.parts.texts if text.title == title}

    def merit(found: Sequence[Place | None]) -> tuple[int, bool, int]:
        places = list(filter(None, found))
        is_namesake = all(place.text in namesakes for place in places)
        return len(places), is_namesake, sum(_is_marked(project, place) for place in places)

    choices = [*(by_text[id] for id in sorted(by_text)), free]
    return max((_placed(project, keys, each) for each in choices), key=merit)


def _without_chance(
    project: Project, title: str | None, keys: Sequence[str], found: list[Place | None]
) -> list[Place | None]:
    """The places, less those of lines that another book merely has in common with the project."""
    if all(found):
        return found
    pairs = list(zip(keys, found, strict=True))
    if title:
        # Another draft of the same book has most of its longer paragraphs.
        shared = sum(len(key) for key, place in pairs if place and len(key) >= _TELLING)
        return found if 2 * shared > sum(map(len, keys)) else [None] * len(found)
    # Without titles a file may hold several texts, one after another, so each run is judged.
    own: list[Place | None] = []
    for id, group in groupby(pairs, lambda pair: pair[1].text if pair[1] else None):
        run = list(group)
        letters = "".join(key for key, _ in run)
        is_own = id is not None and (
            len(letters) >= _TELLING or letters == _letters(project.bodies[id].content)
        )
        own += [place if is_own else None for _, place in run]
    return own


def _placed(
    project: Project, keys: Sequence[str], choices: Mapping[str, Sequence[Place]]
) -> list[Place | None]:
    wanted = Counter(keys)
    places = defaultdict(list, {key: list(each) for key, each in choices.items()})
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
            if not _overlaps(place, others):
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


def _overlaps(place: Place, others: Sequence[Place]) -> bool:
    return any(other.start < place.end and place.start < other.end for other in others)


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
