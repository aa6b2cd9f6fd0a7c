"""A first look at a manuscript: how it seems to be told, and how its opening would come out."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from pov_assistant import pipeline
from pov_assistant.errors import InputError, UnknownNameError
from pov_assistant.grammar.verbs import shape
from pov_assistant.records import Block, Layout, Settings, Span
from pov_assistant.records.settings import DEFAULT_SELECTOR, NEURAL_SELECTORS
from pov_assistant.records.spans import bounds, overlapping
from pov_assistant.runtime import Progress
from pov_assistant.web.story.preloading import models_are_here
from pov_assistant.web.story.prose import Json

_PERSONS = {
    **dict.fromkeys(("i", "me", "my"), 1),
    **dict.fromkeys(("you", "your"), 2),
    **dict.fromkeys(("she", "her", "he", "him", "his"), 3),
}
_WORD = re.compile(r"[a-z]+")
_AFTER_A_SUBJECT = re.compile(r"\b(?:(i|we|you|they)|s?he)(?: (?=\w)|(?=['’][msrv]))(['’]?[a-z]+)")
_SAMPLED_PARAGRAPHS = 400
_OWN_SHARE = 0.25
"""A narrator's pronouns are at least this share of everyone else's."""
_MOSTLY = 0.75
_OPENING = 700
"""In characters: enough for the reader to know who is meant in the first sentence."""


def glance(text: str, layout: Layout) -> Json:
    """The likely person and tense, by counting words, and the opening for `preview`."""
    prose = [block for block in layout.blocks if block.kind == "prose"]
    sample = prose[:: len(prose) // _SAMPLED_PARAGRAPHS + 1]
    narration = "\n".join(part for block in sample for part in _narration(text, layout, block))
    narration = narration[: _SAMPLED_PARAGRAPHS * _OPENING].lower()
    return {
        "person": _person(narration),
        "tense": _tense(narration),
        "opening": _opening(text, prose),
    }


def preview(opening: str, settings: Settings, progress: Progress) -> list[Json] | None:
    """The first sentence that changes, as runs of text. Nothing is downloaded for this."""
    settings.check_change()
    if not models_are_here():
        return None
    if settings.selector in NEURAL_SELECTORS:
        settings = replace(settings, selector=DEFAULT_SELECTOR)
    try:
        result = pipeline.run(opening[:_OPENING], settings, progress=progress)
    except UnknownNameError as error:  # The rest of the book may well use it.
        raise InputError("The opening lines do not use that name.") from error
    if not result.edits:
        return []
    source, first = result.source, result.edits[0]
    block = overlapping(result.reading.layout.blocks, first.start, first.start + 1)[0]
    edges = [at for at in result.reading.sentences if block.start < at < block.end]
    at = max([block.start, *(edge for edge in edges if edge <= first.start)])
    end = min([block.end, *(edge for edge in edges if edge > first.start)])
    runs: list[Json] = []
    for edit in overlapping(result.edits, at, end):
        runs += [{"text": source[at : edit.start]}, {"text": edit.replacement, "changed": True}]
        at = edit.end
    return [*runs, {"text": source[at:end].rstrip()}]


def _narration(text: str, layout: Layout, block: Span) -> Iterator[str]:
    at = block.start
    for quoted in overlapping(layout.quoted, *bounds(block)):
        yield text[at : quoted.start]
        at = quoted.end
    yield text[at : block.end]


def _person(narration: str) -> int:
    counts = Counter(map(_PERSONS.get, _WORD.findall(narration)))
    own = 2 if counts[2] > 2 * counts[1] else 1
    return own if counts[own] >= _OWN_SHARE * counts[3] else 3


def _tense(narration: str) -> str | None:
    """By the words that follow a subject pronoun. None if no word shows it."""
    counts: Counter[str] = Counter()
    for takes_no_s, word in _AFTER_A_SUBJECT.findall(narration.replace("’", "'")):
        is_present = shape(word) == "present" if takes_no_s else word.endswith("s")
        counts["past"] += shape(word) == "past"
        counts["present"] += is_present and shape(word) != "past"
    if not counts.total():
        return None
    [(tense, count)] = counts.most_common(1)
    return tense if count >= _MOSTLY * counts.total() else "mixed"


def _opening(text: str, prose: list[Block]) -> str:
    whole = "\n\n".join(text[block.start : block.end] for block in prose[:12])
    return whole if len(whole) <= _OPENING else whole[:_OPENING].rsplit(maxsplit=1)[0]
