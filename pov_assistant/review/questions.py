"""Flags that a change raises on the writer's own decisions, and what becomes of earlier ones."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from pov_assistant.records import Flag, Span
from pov_assistant.records.spans import bounds, overlapping
from pov_assistant.review.state import Review

Place = Callable[[Span], Span | None]
"""Where a stretch is after a change, if its words are still there."""


def question_on(span: Span, reason: str) -> Flag:
    return Flag(span.start, span.end, reason, "Still what you want?", 1.0, "own-words")


def outdated(span: Span, word: str) -> Flag:
    return question_on(span, f"Your wording has “{word}”, which you have since changed elsewhere.")


def carry_questions(old: Review, new: Review, place: Place, raised: Iterable[Flag]) -> Review:
    """`new` with the questions and the dismissals that still hold, and with those now raised."""
    questions = {
        bounds(now): replace(flag, start=now.start, end=now.end)
        for flag in old.open_questions
        if (now := place(flag)) and _is_still_asked(flag, old, now, new)
    }
    questions |= {bounds(flag): flag for flag in raised}
    new = replace(new, questions=tuple(questions[at] for at in sorted(questions)), dismissed=())
    if not old.dismissed:
        return new
    # A place that was let stand is opened again if there is a new kind of reason to look at it.
    seen, found = (
        {bounds(doubt): {flag.kind for flag in doubt.flags} for doubt in review.doubts}
        for review in (old, new)
    )
    asked = set(map(new.place_of, new.questions))
    dismissed = {
        bounds(now)
        for span in old.dismissed
        if (now := place(span)) and bounds(now) not in asked
        if bounds(span) not in seen or found.get(bounds(now), set()) <= seen[bounds(span)]
    }
    return replace(new, dismissed=tuple(Span(*at) for at in sorted(dismissed)))


def _is_still_asked(flag: Flag, old: Review, now: Span, new: Review) -> bool:
    if flag.kind == "own-words":
        return bool(overlapping(new.result.choices, *bounds(now)))
    # Who tells it is answered by giving it to another narrator, but not by renaming its own.
    was, settings = old.result.settings, new.result.settings
    before, after = was.narrator_at(flag), settings.narrator_at(now)
    is_renamed = len(was.narrators) == len(settings.narrators) and before not in settings.narrators
    return before == after or (is_renamed and after not in (None, *was.narrators))
