"""New settings for a story under review, and what they mean for the choices already made."""

from dataclasses import replace

from pov_assistant import pipeline
from pov_assistant.records import Choice, Rewrite, Settings
from pov_assistant.records.spans import bounds
from pov_assistant.review.state import Review
from pov_assistant.runtime import Progress, silent


def with_settings(review: Review, settings: Settings, progress: Progress = silent) -> Review:
    """A chosen candidate keeps its meaning, and may change its words. Typed words stay."""
    old = replace(review.result, choices=_with_meanings(review.result))
    new = pipeline.with_settings(old, settings, progress=progress)
    old_slots, new_slots = ({bounds(s): s for s in result.slots} for result in (old, new))
    choices = []
    for choice in new.choices:
        slot = new_slots.get(bounds(choice))
        if slot and slot.meaning and choice.meaning:
            choices.append(replace(choice, text=slot.chosen))
        elif slot or choice.text is None or bounds(choice) not in old_slots:
            choices.append(choice)
        # Otherwise its passage is now left alone, and a name put in there would be an edit.
    if tuple(choices) != new.choices:
        new = pipeline.with_choices(new, tuple(choices))
    return review.with_result(new)


def _with_meanings(result: Rewrite) -> tuple[Choice, ...]:
    """The choices, with a meaning for those that name a candidate by its words alone."""
    slots = {bounds(slot): slot for slot in result.slots}
    bare = {
        choice
        for choice in result.choices
        if choice.meaning is None and bounds(choice) in slots
        if any(candidate.text == choice.text for candidate in slots[bounds(choice)].candidates)
    }
    if not bare:
        return result.choices
    # The candidates that the first release stored have no meanings.
    slots |= {bounds(slot): slot for slot in pipeline.offered_again(result, bare).slots}
    return tuple(slots[bounds(c)].choice(c.text) if c in bare else c for c in result.choices)
