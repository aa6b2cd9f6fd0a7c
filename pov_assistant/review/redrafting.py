"""Carries a writer's work over to a revised draft, or to a new reading of the same one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from pov_assistant import pipeline
from pov_assistant.errors import InputError
from pov_assistant.manuscripts import Manuscript
from pov_assistant.reading.incremental.namesakes import carry_corrections
from pov_assistant.reading.incremental.rereading import Run
from pov_assistant.reading.layout import lay_out
from pov_assistant.records import Choice, Layout, Passage, Reading, Rewrite, Settings, Span
from pov_assistant.records.spans import bounds
from pov_assistant.review.alignment import Alignment
from pov_assistant.review.state import Draft, Review
from pov_assistant.runtime import Progress


@dataclass(frozen=True)
class Lost:
    """Work that could not be carried over."""

    what: str
    at: Span | None = None
    """In the old draft."""


def redraft(old: Review, manuscript: Manuscript, progress: Progress) -> tuple[Review, list[Lost]]:
    """The review on a revised draft, which is read only around its changes."""
    layout = _laid_out(old.result, manuscript)
    reading, runs = pipeline.read_draft(old.result, manuscript.text, layout, progress)
    review, lost = _carry(old, manuscript, reading, runs, progress)
    if not review.result.slots:
        raise InputError(
            f"{manuscript.name} has no narrator to rewrite: "
            "choose your revised original, not a file exported from here."
        )
    return review, lost


def read_again(old: Review, progress: Progress) -> tuple[Review, list[Lost]]:
    """The review on the same draft, read whole by this release's models."""
    manuscript = old.draft.manuscript
    layout = _laid_out(old.result, manuscript)
    reading = pipeline.read(manuscript.text, layout, old.result.settings, progress)
    return _carry(old, manuscript, reading, [Run(0, len(manuscript.text), None)], progress)


def _laid_out(old: Rewrite, manuscript: Manuscript) -> Layout:
    """The new layout, in which the author's notes that the writer overruled are narration."""
    text, marks = manuscript.text, manuscript.marks
    layout = lay_out(text, marks)
    if not old.settings.passages and not old.settings.narrated:
        return layout
    alignment = Alignment(old.source, old.reading.layout, text, layout)
    passages, narrated = _carry_passages(old, alignment, []), _carry_narrated(old, alignment, [])
    return lay_out(text, marks, passages, narrated)


def _carry(
    old: Review, manuscript: Manuscript, reading: Reading, runs: Sequence[Run], progress: Progress
) -> tuple[Review, list[Lost]]:
    before = old.result
    alignment = Alignment(before.source, before.reading.layout, reading.text, reading.layout)
    lost: list[Lost] = []
    passages = _carry_passages(before, alignment, lost)
    reading = replace(reading, is_formatted=manuscript.marks is not None)
    settings = replace(_carry_cast(before, reading, lost), passages=passages)
    settings = replace(settings, narrated=_carry_narrated(before, alignment, lost))
    runs = [run if _holds(run, before, settings) else replace(run, by=None) for run in runs]
    carried = {
        choice: replace(choice, start=now.start, end=now.end)
        for choice in before.choices
        if (now := alignment.same(choice))
    }
    result = pipeline.select_draft(before, reading, runs, settings, carried.values(), progress)
    result = _without_strays(before, result, carried, lost)
    dismissed = sorted(filter(None, map(alignment.same, old.dismissed)), key=bounds)
    return Review(Draft(manuscript, result.reading), result, tuple(dismissed)), lost


def _holds(run: Run, old: Rewrite, settings: Settings) -> bool:
    """Whether a run's old slots were chosen for the narrators and the cast that it has now."""
    if run.by is None:
        return False
    was, by = old.settings, run.by
    borders = {at + by for passage in was.passages for at in bounds(passage)}
    borders |= {run.start, *(at for passage in settings.passages for at in bounds(passage))}
    return (was.characters, was.merges) == (settings.characters, settings.merges) and all(
        settings.narrator_at(Span(at, at)) == was.narrator_at(Span(at - by, at - by))
        for at in borders
        if run.start <= at < run.end
    )


def _carry_passages(old: Rewrite, alignment: Alignment, lost: list[Lost]) -> tuple[Passage, ...]:
    chapters = set(map(bounds, old.reading.layout.chapters))
    kept = []
    for passage in old.settings.passages:
        find = alignment.chapter if bounds(passage) in chapters else alignment.passage
        if moved := find(passage):
            kept.append(replace(passage, start=moved.start, end=moved.end))
        else:
            what = f"Told by {passage.narrator.name}" if passage.narrator else "Left alone"
            lost.append(Lost(what, passage))
    return tuple(kept)


def _carry_narrated(old: Rewrite, alignment: Alignment, lost: list[Lost]) -> tuple[Span, ...]:
    moved = {span: alignment.same(span) for span in old.settings.narrated}
    lost += (Lost("The narrator says this", span) for span, now in moved.items() if not now)
    return tuple(filter(None, moved.values()))


def _without_strays(
    old: Rewrite, new: Rewrite, carried: Mapping[Choice, Choice], lost: list[Lost]
) -> Rewrite:
    """Lists the old choices that were not carried, and takes out those that lost their slots."""
    old_slots, new_slots = (set(map(bounds, result.slots)) for result in (old, new))
    strays = set()
    for choice in old.choices:
        now = carried.get(choice)
        # Off its slot, a mention's wording would be put in without its verbs.
        needs_slot = choice.text is not None and bounds(choice) in old_slots
        if now is None or (needs_slot and bounds(now) not in new_slots):
            wording = "Kept as written" if choice.text is None else f"You chose “{choice.text}”"
            lost.append(Lost(wording, choice))
            strays |= {bounds(now)} if now else set()
    kept = [choice for choice in new.choices if bounds(choice) not in strays]
    return pipeline.with_choices(new, kept) if strays else new


def _carry_cast(old: Rewrite, new: Reading, lost: list[Lost]) -> Settings:
    settings, absent = carry_corrections(old.settings, old.reading.cast, new.cast)
    lost += (Lost(f"Your correction to {character.names[0]}") for character in absent)
    gone = {character.id for character in absent}
    return replace(
        settings,
        characters=tuple(c for c in settings.characters if c.id not in gone),
        merges=tuple(pair for pair in settings.merges if gone.isdisjoint(pair)),
    )
