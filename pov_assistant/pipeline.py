"""The one pipeline behind the library, the command and the page.

text -> annotators -> reading -> passes -> slots -> grammar -> edits
        (slow, remembered)                 (the writer's choices are pinned here)
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from pov_assistant.errors import InputError, OldReadingError
from pov_assistant.limits import check_size
from pov_assistant.reading.annotators import Annotator, annotated
from pov_assistant.reading.incremental.namesakes import carry_corrections, carry_meanings
from pov_assistant.reading.incremental.rereading import Run, reread
from pov_assistant.reading.layout import lay_out
from pov_assistant.reading.narration import ParseAnnotator, ReaderAnnotator
from pov_assistant.records import Choice, Layout, Mark, Reading, Rewrite, Settings, Slot, Span
from pov_assistant.records.settings import LEAST_RISKS, NEURAL_SELECTORS, Thoroughness
from pov_assistant.records.shifting import moved, moved_slots
from pov_assistant.records.spans import bounds, starting_in
from pov_assistant.retelling.kin import KinPass
from pov_assistant.retelling.passes import Pass, retell
from pov_assistant.retelling.person.context import Selector
from pov_assistant.retelling.person.names import check_names
from pov_assistant.retelling.person.ranker import load_ranker
from pov_assistant.retelling.person.rules import Rules
from pov_assistant.retelling.person.slots import PersonPass
from pov_assistant.retelling.pinning import Pins
from pov_assistant.retelling.renaming.checking import check_renames
from pov_assistant.retelling.renaming.slots import RenamingPass, WithNewNames
from pov_assistant.retelling.tense.slots import TensePass
from pov_assistant.retelling.thoughts import ItalicsPass
from pov_assistant.retelling.viewpoint.between import BetweenPass
from pov_assistant.retelling.viewpoint.slots import ViewpointPass
from pov_assistant.runtime import Progress, silent

_BEAR_ON_READING = ("person", "selector", "selector_model", "coref_model")


def annotators_for(settings: Settings, progress: Progress) -> list[Annotator]:
    """What reads a text, in order."""
    # First, so that a wrong checkpoint shows before a whole book has been read.
    selector = load_selector(settings.selector, settings.selector_model, progress)
    if isinstance(selector, Rules):
        return [ParseAnnotator(settings.person)]
    return [ReaderAnnotator(settings.person, settings.coref_model)]


def passes_for(
    reading: Reading, settings: Settings, pins: Pins, is_revised: bool = False
) -> list[Pass]:
    """The passes that the settings ask for. Where two want the same words, the earlier holds.

    `is_revised` says that the old slots are those of an earlier draft.
    """
    passes: list[Pass] = []
    if settings.thoughts == "italics":
        passes.append(ItalicsPass(reading, settings))
    if settings.to_person == 3:
        selector = load_selector(settings.selector, settings.selector_model)
        passes.append(PersonPass(reading, settings, pins, load_ranker(), selector))
        if settings.kin:
            passes.append(KinPass(reading, settings))
    elif settings.to_person and settings.person == 3:
        passes.append(ViewpointPass(reading, settings, pins, settings.to_person))
    elif settings.to_person:
        passes.append(BetweenPass(reading, settings, settings.to_person))
    if settings.changes_tense:
        passes.append(TensePass(reading, settings, pins, is_revised))
    if settings.renames:  # Last, since the others must get the new names too.
        renaming = RenamingPass(reading, pins)
        passes = [*(WithNewNames(each, renaming) for each in passes), renaming]
    return passes


def check_reading(reading: Reading, settings: Settings) -> None:
    """Refuse settings that need more than an older release's reading holds."""
    needs_every_word = settings.renames or settings.to_person not in (3, None)
    if reading.version < (3 if settings.changes_tense else 2 if needs_every_word else 1):
        raise OldReadingError(
            "This story was read by an earlier release, which did not note all that this change "
            "needs: choose Read again in Settings, which keeps your choices, and then repeat it."
        )


def run(
    text: str,
    settings: Settings,
    *,
    marks: Sequence[Mark] | None = None,
    choices: Iterable[Choice] = (),
    known: Reading | None = None,
    progress: Progress = silent,
) -> Rewrite:
    """`marks` is a Word file's formatting. Without it the text is plain or Markdown.

    `known` is a reading under settings that `read_alike`. It is used if it is of this text.
    """
    if not isinstance(text, str):
        raise InputError(f"The story is {type(text).__name__}, not text: pass a str.")
    check_size(text)
    if not text.strip():
        raise InputError("The text is empty: give a story to rewrite.")
    _check_inside(settings.passages, text)
    for narrator in settings.narrators:
        check_names(narrator)
    layout = lay_out(text, marks, settings.passages, settings.narrated)
    if known is None or (known.text, known.layout) != (text, layout):
        known = read(text, layout, settings, progress)
    reading = replace(known, is_formatted=marks is not None)
    check_renames(reading, settings)
    return _select(reading, settings, _in_order(choices, text), progress)


def with_choices(result: Rewrite, choices: Iterable[Choice]) -> Rewrite:
    """The result under this whole set of choices. Unchanged slots stay the same objects."""
    ordered = _in_order(choices, result.source)
    return offered_again(replace(result, choices=ordered), set(ordered) ^ set(result.choices))


def offered_again(result: Rewrite, changed: Iterable[Span]) -> Rewrite:
    """The result with new slots in these stretches, and wherever they bear on others."""
    slots = _slots(result.reading, result.settings, result.choices, result.slots, [*changed])
    return replace(result, slots=slots)


def with_settings(result: Rewrite, settings: Settings, *, progress: Progress = silent) -> Rewrite:
    """Every choice is kept. The text is read again only if the settings bear on the reading."""
    old, reading, choices = result.settings, result.reading, result.choices
    _check_inside(settings.passages, reading.text)
    layout = layout_under(result, settings)
    if not read_alike(old, settings):
        reading = read(reading.text, layout, settings, progress)
    elif layout is not reading.layout:
        reading, _ = read_draft(result, reading.text, layout, progress)
    if reading is not result.reading:
        reading = replace(reading, is_formatted=result.reading.is_formatted)
        settings, _ = carry_corrections(settings, result.reading.cast, reading.cast)
        choices = carry_meanings(choices, result.reading.cast, reading.cast)
    check_reading(reading, settings)
    check_renames(reading, settings, known=old.renames)
    return _select(reading, settings, choices, progress)


def with_thoroughness(result: Rewrite, step: Thoroughness) -> Rewrite:
    """The same slots, with more or fewer of their flags shown."""
    settings = replace(result.settings, thoroughness=step)
    return replace(result, settings=settings, least_risk=LEAST_RISKS[step])


def read_alike(one: Settings, other: Settings) -> bool:
    """Whether both make the same reading of a text with the same layout."""
    return all(getattr(one, key) == getattr(other, key) for key in _BEAR_ON_READING)


def layout_under(result: Rewrite, settings: Settings) -> Layout:
    """The result's own layout, unless these settings change which notes are the author's."""
    reading = result.reading
    marks = reading.layout.marks if reading.is_formatted else None
    was, now = (
        ({bounds(p) for p in each.passages if p.narrator}, each.narrated)
        for each in (result.settings, settings)
    )
    if was == now or reading.version < 2:  # The first release knew no such notes.
        return reading.layout
    layout = lay_out(reading.text, marks, settings.passages, settings.narrated)
    return reading.layout if layout == reading.layout else layout


def read_draft(
    old: Rewrite, text: str, layout: Layout, progress: Progress
) -> tuple[Reading, list[Run]]:
    """Read a revised text, but only around its changes."""

    def read_part(part: str, its_layout: Layout) -> Reading:
        return read(part, its_layout, old.settings, progress)

    return reread(old.reading, text, layout, read_part)


def select_draft(
    old: Rewrite,
    reading: Reading,
    runs: Sequence[Run],
    settings: Settings,
    choices: Iterable[Choice],
    progress: Progress,
) -> Rewrite:
    """Rank the runs that have no `by`, and take the slots of the others from `old`."""
    ordered = _in_order(carry_meanings(choices, old.reading.cast, reading.cast), reading.text)
    kept: list[Slot] = []
    changed: list[Span] = []
    for run in runs:
        if run.by is None:
            changed.append(run)
            continue
        was = moved(run, -run.by)
        kept += moved_slots(starting_in(old.slots, was.start, was.end), run.by)
        changed += _within(old.choices, was, run.by) ^ _within(ordered, run, 0)
    slots = _slots(reading, settings, ordered, kept, changed, progress, is_revised=True)
    return Rewrite(reading, settings, ordered, slots, LEAST_RISKS[settings.thoroughness])


def load_selector(
    name: str, model: str | None = None, progress: Progress = silent
) -> Selector | None:
    """What settles the narrator's mentions before the ranker; None leaves them to it."""
    if name not in NEURAL_SELECTORS:
        return Rules() if name == "rules" else None
    from pov_assistant.retelling.person.neural.selector import load_neural

    return load_neural(name, model, progress)


def read(text: str, layout: Layout, settings: Settings, progress: Progress) -> Reading:
    """Run the annotators, and note the selector beside their models."""
    reading = annotated(Reading(text, layout), annotators_for(settings, progress), progress)
    selector = load_selector(settings.selector, settings.selector_model)
    if isinstance(selector, Rules):
        return reading
    return replace(reading, models=(*reading.models, (selector or load_ranker()).fingerprint))


def _within(choices: Iterable[Choice], span: Span, by: int) -> set[Choice]:
    """What lies of them in a stretch, so many characters later."""
    return {
        replace(
            choice, start=max(choice.start, span.start) + by, end=min(choice.end, span.end) + by
        )
        for choice in choices
        if choice.overlaps(span)
    }


def _slots(
    reading: Reading,
    settings: Settings,
    choices: Sequence[Choice],
    old: Sequence[Slot],
    changed: Sequence[Span] | None,
    progress: Progress = silent,
    is_revised: bool = False,
) -> tuple[Slot, ...]:
    check_reading(reading, settings)
    pins = Pins(reading, settings, choices)
    passes = passes_for(reading, settings, pins, is_revised)
    if not passes:
        raise InputError("These settings ask for no change that can be made: choose another.")
    return retell(reading, settings, pins, passes, old, changed, progress)


def _select(
    reading: Reading, settings: Settings, choices: tuple[Choice, ...], progress: Progress
) -> Rewrite:
    slots = _slots(reading, settings, choices, (), None, progress)
    return Rewrite(reading, settings, choices, slots, LEAST_RISKS[settings.thoroughness])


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
