"""Carries a writer's work over to a revised draft."""

from dataclasses import dataclass, replace

from pov_assistant import pipeline
from pov_assistant.errors import InputError
from pov_assistant.manuscripts import Manuscript
from pov_assistant.reading.incremental.namesakes import carry_corrections
from pov_assistant.reading.incremental.rereading import Run
from pov_assistant.reading.layout import lay_out
from pov_assistant.records import Choice, Passage, Reading, Rewrite, Settings, Span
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
    before = old.result
    layout = lay_out(manuscript.text, manuscript.marks)
    alignment = Alignment(before.source, before.reading.layout, manuscript.text, layout)
    lost: list[Lost] = []
    passages = _carry_passages(before, alignment, lost)
    reading, runs = pipeline.read_draft(before, manuscript.text, layout, progress)
    reading = replace(reading, is_formatted=manuscript.marks is not None)
    settings = _carry_cast(before, reading, lost)
    settings = replace(settings, passages=passages)
    runs = [run if _holds(run, before, settings) else replace(run, by=None) for run in runs]
    carried = _carry_choices(before, reading, settings, alignment, lost)
    result = pipeline.select_draft(before, reading, runs, settings, carried, progress)
    if not result.slots:
        raise InputError(
            f"{manuscript.name} has no narrator to rewrite: "
            "choose your revised original, not a file exported from here."
        )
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
            kept.append(Passage(moved.start, moved.end, passage.narrator))
        else:
            what = f"Told by {passage.narrator.name}" if passage.narrator else "Left alone"
            lost.append(Lost(what, passage))
    return tuple(kept)


def _carry_choices(
    old: Rewrite, new: Reading, settings: Settings, alignment: Alignment, lost: list[Lost]
) -> tuple[Choice, ...]:
    old_slots = set(map(bounds, old.slots))
    pronouns = {bounds(mention) for mention in new.mentions if mention.form == "pronoun"}
    kept = []
    for choice in old.choices:
        moved = alignment.same(choice)
        # Off its slot, a mention's wording would be put in without its verbs.
        needs_slot = choice.text is not None and bounds(choice) in old_slots
        has_slot = moved and bounds(moved) in pronouns and settings.narrator_at(moved)
        if moved and (has_slot or not needs_slot):
            kept.append(Choice(moved.start, moved.end, choice.text))
        else:
            wording = "Kept as written" if choice.text is None else f"You chose “{choice.text}”"
            lost.append(Lost(wording, choice))
    return tuple(sorted(kept, key=bounds))


def _carry_cast(old: Rewrite, new: Reading, lost: list[Lost]) -> Settings:
    settings, absent = carry_corrections(old.settings, old.reading.cast, new.cast)
    lost += (Lost(f"Your correction to {character.names[0]}") for character in absent)
    gone = {character.id for character in absent}
    return replace(
        settings,
        characters=tuple(c for c in settings.characters if c.id not in gone),
        merges=tuple(pair for pair in settings.merges if gone.isdisjoint(pair)),
    )
