"""The one pipeline behind the library, the command and the page.

text -> reading -> slots and candidates -> selection -> grammar -> edits
        (slow, remembered)                 (the writer's choices are pinned here)
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from pov_assistant.errors import InputError
from pov_assistant.limits import check_size
from pov_assistant.reading.narration import read_narration
from pov_assistant.reading.reader import with_cast
from pov_assistant.records import Choice, Mark, Reading, Rewrite, Settings, Slot, Span
from pov_assistant.runtime import Progress, silent
from pov_assistant.selection.context import Selector
from pov_assistant.selection.ranker import load_ranker
from pov_assistant.selection.rules import Rules
from pov_assistant.selection.slots import SlotFiller

_WORDS_A_FLAG = 100
_FLAGS_IN_ANY_TEXT = 4
_LEAST_RISK = 0.4


def run(
    text: str,
    settings: Settings,
    *,
    marks: Sequence[Mark] | None = None,
    choices: Iterable[Choice] = (),
    progress: Progress = silent,
) -> Rewrite:
    """`marks` is a Word file's formatting. Without it the text is plain or Markdown."""
    if not isinstance(text, str):
        raise InputError(f"The story is {type(text).__name__}, not text: pass a str.")
    check_size(text)
    if not text.strip():
        raise InputError("The text is empty: give a story to rewrite.")
    _check_inside(settings.passages, text)
    reading = _read(text, settings, marks, progress)
    return _select(reading, settings, _in_order(choices, text))


def with_choices(result: Rewrite, choices: Iterable[Choice]) -> Rewrite:
    """The result under this whole set of choices. Unchanged slots stay the same objects."""
    ordered = _in_order(choices, result.source)
    filler = SlotFiller(result.reading, result.settings, ordered, _selector(result.settings))
    slots = filler.refill(result.slots, set(ordered) ^ set(result.choices))
    return replace(result, choices=ordered, slots=slots)


def with_settings(result: Rewrite, settings: Settings, *, progress: Progress = silent) -> Rewrite:
    """Every choice is kept. The text is read again only if the settings bear on the reading."""
    old, reading = result.settings, result.reading
    _check_inside(settings.passages, reading.text)
    if any(
        getattr(old, key) != getattr(settings, key) for key in ("person", "selector", "coref_model")
    ):
        marks = reading.layout.marks if reading.is_formatted else None
        reading = _read(reading.text, settings, marks, progress)
    return _select(reading, settings, result.choices)


def _read(
    text: str, settings: Settings, marks: Sequence[Mark] | None, progress: Progress
) -> Reading:
    if settings.selector == "rules":
        return read_narration(text, settings.person, marks, progress)
    ranker, fingerprint = load_ranker()
    reading = read_narration(text, settings.person, marks, progress)
    if all(mention.referent == "other" for mention in reading.mentions):
        return reading
    reading = with_cast(reading, settings.coref_model, ranker.lean, progress)
    return replace(reading, models=(*reading.models, fingerprint))


def _selector(settings: Settings) -> Selector:
    return Rules() if settings.selector == "rules" else load_ranker()[0]


def _select(reading: Reading, settings: Settings, choices: tuple[Choice, ...]) -> Rewrite:
    slots = SlotFiller(reading, settings, choices, _selector(settings)).fill()
    return Rewrite(reading, settings, choices, slots, _least_risk(reading, slots))


def _least_risk(reading: Reading, slots: Sequence[Slot]) -> float:
    """The bar that keeps flags to one in 100 words. First person left in narration always shows."""
    room = max(_FLAGS_IN_ANY_TEXT, len(reading.text.split()) // _WORDS_A_FLAG)
    room = max(1, room - len(reading.layout.flags))
    doubts = [*reading.flags, *(slot.doubt for slot in slots if slot.doubt)]
    risks = sorted((doubt.standing for doubt in doubts), reverse=True)
    return max(_LEAST_RISK, min(1.0, risks[room - 1])) if room < len(risks) else _LEAST_RISK


def _in_order(choices: Iterable[Choice], text: str) -> tuple[Choice, ...]:
    ordered = tuple(sorted(choices, key=lambda choice: choice.start))
    _check_inside(ordered, text)
    for first, second in pairwise(ordered):
        if first.overlaps(second):
            raise InputError(
                f"The choices at {first.start} and {second.start} overlap: give only one of them."
            )
    return ordered


def _check_inside(spans: Iterable[Span], text: str) -> None:
    for span in spans:
        if span.end > len(text) or span.start == span.end:
            raise InputError(
                f"The {type(span).__name__.lower()} from {span.start} to {span.end} is empty or "
                f"outside the text: give a stretch between 0 and {len(text)}."
            )
