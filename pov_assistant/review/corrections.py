"""New settings for a story under review, and what they mean for the choices already made."""

from pov_assistant import pipeline
from pov_assistant.records import Choice, Settings, Slot
from pov_assistant.records.spans import bounds
from pov_assistant.review.state import Review
from pov_assistant.runtime import Progress, silent


def with_settings(review: Review, settings: Settings, progress: Progress = silent) -> Review:
    """A chosen name or pronoun follows a correction of it. The writer's own wording stays."""
    old = review.result
    new = pipeline.with_settings(old, settings, progress=progress)
    old_slots, new_slots = ({bounds(s): s for s in result.slots} for result in (old, new))
    choices = []
    for choice in new.choices:
        was, now = old_slots.get(bounds(choice)), new_slots.get(bounds(choice))
        if was and now:
            choices.append(_followed(choice, was, now))
        elif not was or choice.text is None:
            choices.append(choice)
        # Otherwise its passage is now left alone, and a name put in there would be an edit.
    if tuple(choices) != new.choices:
        new = pipeline.with_choices(new, tuple(choices))
    return review.with_result(new)


def _followed(choice: Choice, was: Slot, now: Slot) -> Choice:
    """After "Rachel" is corrected to "Rachael", a chosen "Rachel’s" reads "Rachael’s"."""
    chosen = next((c for c in was.candidates if c.text == choice.text), None)
    if chosen is None or any(c.text == chosen.text for c in now.candidates):
        return choice
    words = chosen.text.split()
    newcomers = {c.text for c in now.candidates} - {c.text for c in was.candidates}
    heirs = [c.text for c in now.candidates if c.kind == chosen.kind and c.text in newcomers]
    heir = min(heirs, key=lambda text: abs(len(text.split()) - len(words)), default=chosen.text)
    return Choice(choice.start, choice.end, heir)
