"""What is offered for a narrator who speaks in the present in a story that is told in the past."""

import re

from pov_assistant.records import Choice, Rewrite, Span
from pov_assistant.records.spans import bounds, starting_in
from pov_assistant.retelling.tense.hedges import hedge_at
from pov_assistant.review.excerpts import rewritten, with_verbs

_WORD = re.compile(r"\w+")


def places_looking_back(result: Rewrite) -> int:
    """How many paragraphs a change to the past would settle."""
    settings = result.settings
    if settings.to_tense or settings.to_person != 3:
        return 0
    flags = (flag for flag in result.reading.flags if flag.kind == "looking-back")
    return sum(not settings.leaves_alone(flag) and not settings.tense_at(flag) for flag in flags)


def hedge_around(result: Rewrite, span: Span) -> Span | None:
    """The bare "I think" whose subject or verb is at this place."""
    verbs = starting_in(result.reading.verbs, span.start, span.end + 200)
    if not verbs or verbs[0].tense != "present" or result.settings.to_tense == "present":
        return None
    hedge = hedge_at(result.reading, verbs[0], verbs[1] if verbs[1:] else None)
    is_here = hedge is not None and hedge.contains(span)
    return hedge if is_here else None


def without(result: Rewrite, hedge: Span) -> Choice:
    """The rewording that drops it. The word that then opens the sentence takes its capital."""
    word = _WORD.match(result.source, hedge.end)
    if word is None:
        return Choice(*bounds(hedge), "")
    rest = with_verbs(result, Span(*word.span()))
    rest = Span(rest.start, max(edit.end for edit in [rest, *_edits_of(result, rest)]))
    words = rewritten(result, *bounds(rest))
    return Choice(hedge.start, rest.end, words[:1].upper() + words[1:])


def _edits_of(result: Rewrite, span: Span) -> list[Span]:
    """A mention's verbs follow it only while it has a slot, so the rewording takes them in."""
    return [edit for slot in starting_in(result.slots, *bounds(span)) for edit in slot.edits]
