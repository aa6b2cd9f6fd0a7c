"""Carries a writer's work over to a revised draft, or to a new reading of the same one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pov_assistant import pipeline
from pov_assistant.errors import InputError
from pov_assistant.manuscripts import Manuscript
from pov_assistant.reading.incremental.namesakes import carry_corrections
from pov_assistant.reading.incremental.rereading import Run
from pov_assistant.reading.layout import lay_out
from pov_assistant.records import Choice, Flag, Layout, Reading, Rewrite, Settings, Span
from pov_assistant.records.spans import bounds
from pov_assistant.review.alignment import Alignment
from pov_assistant.review.carrying import Move, carry
from pov_assistant.review.lost import Lost, lost_at
from pov_assistant.review.passages import carry_passages
from pov_assistant.review.state import Draft, Review
from pov_assistant.review.voices import passage_settings
from pov_assistant.runtime import Progress


@dataclass(frozen=True)
class _Plan:
    """A new draft before it is read: its layout, and the settings in their new places."""

    manuscript: Manuscript
    layout: Layout
    alignment: Alignment
    settings: Settings
    lost: list[Lost]
    questions: list[Flag]


def redraft(
    old: Review, manuscript: Manuscript, progress: Progress, layout: Layout | None = None
) -> Review:
    """The review on a revised draft, which is read only around its changes.

    `layout` is the manuscript's own, if it has been laid out already.
    """
    plan = _plan(old.result, manuscript, layout)
    reading, runs = pipeline.read_draft(old.result, manuscript.text, plan.layout, progress)
    review = _carry(old, plan, reading, runs, progress)
    if not review.result.slots:
        raise InputError(
            f"{manuscript.name} has nothing to rewrite: "
            "choose your revised original, not a file exported from here."
        )
    return review


def read_again(old: Review, progress: Progress) -> Review:
    """The review on the same draft, read whole by this release's models."""
    plan, text = _plan(old.result, old.draft.manuscript), old.result.source
    reading = pipeline.read(text, plan.layout, plan.settings, progress)
    return _carry(old, plan, reading, [Run(0, len(text), None)], progress)


def _plan(old: Rewrite, manuscript: Manuscript, layout: Layout | None = None) -> _Plan:
    text, marks = manuscript.text, manuscript.marks
    plan = _plan_on(old, manuscript, layout or lay_out(text, marks))
    passages, narrated = plan.settings.passages, plan.settings.narrated
    notes: list[Span] = [block for block in plan.layout.blocks if block.kind == "front"]
    notes += (span for span in plan.layout.quoted if span.kind == "note")
    if any(note.overlaps(span) for span in (*passages, *narrated) for note in notes):
        # The writer may have said that some of these notes are narration.
        return _plan_on(old, manuscript, lay_out(text, marks, passages, narrated))
    return plan


def _plan_on(old: Rewrite, manuscript: Manuscript, layout: Layout) -> _Plan:
    alignment = Alignment(old.source, old.reading.layout, manuscript.text, layout)
    carried = carry_passages(old, Reading(manuscript.text, layout), alignment)
    narrated = {span: alignment.same(span) for span in old.settings.narrated}
    lost = [
        lost_at(old, span, "The narrator says this", "Its paragraph has changed.")
        for span, now in narrated.items()
        if now is None
    ]
    settings = replace(
        old.settings,
        passages=tuple(carried.passages),
        narrated=tuple(filter(None, narrated.values())),
    )
    return _Plan(manuscript, layout, alignment, settings, carried.lost + lost, carried.questions)


def _carry(
    old: Review, plan: _Plan, reading: Reading, runs: Sequence[Run], progress: Progress
) -> Review:
    reading = replace(reading, is_formatted=plan.manuscript.marks is not None)
    settings, lost = _carry_cast(plan.settings, old.result.reading, reading)
    runs = [run if _holds(run, old.result, settings) else replace(run, by=None) for run in runs]

    def retell(before: Rewrite, choices: Sequence[Choice]) -> Rewrite:
        return pipeline.select_draft(before, reading, runs, settings, choices, progress)

    place = plan.alignment.same
    new = carry(old, Move(settings, retell, place, (), plan.lost + lost, plan.questions))
    return replace(new, draft=Draft(plan.manuscript, reading))


def _holds(run: Run, old: Rewrite, settings: Settings) -> bool:
    """Whether a run's old slots were chosen for the narrators and the cast that it has now."""
    if run.by is None:
        return False
    was, by = old.settings, run.by
    borders = {at + by for passage in was.passages for at in bounds(passage)}
    borders |= {run.start, *(at for passage in settings.passages for at in bounds(passage))}
    return (was.characters, was.merges) == (settings.characters, settings.merges) and all(
        passage_settings(settings, Span(at, at)) == passage_settings(was, Span(at - by, at - by))
        for at in borders
        if run.start <= at < run.end
    )


def _carry_cast(settings: Settings, old: Reading, new: Reading) -> tuple[Settings, list[Lost]]:
    settings, absent = carry_corrections(settings, old.cast, new.cast)
    why = "That character was not found in the text."
    lost = [Lost(f"Your correction to {character.names[0]}", why) for character in absent]
    gone = {character.id for character in absent}
    characters = tuple(c for c in settings.characters if c.id not in gone)
    merges = tuple(pair for pair in settings.merges if gone.isdisjoint(pair))
    return replace(settings, characters=characters, merges=merges), lost
