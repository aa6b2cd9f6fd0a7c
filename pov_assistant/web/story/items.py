"""What can be selected in the text: a slot, a reworded or kept stretch, or a doubt."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pov_assistant.records import Choice, Rewrite, Slot, Span
from pov_assistant.records.spans import S, bounds, overlapping
from pov_assistant.retelling.thoughts import kept_thoughts
from pov_assistant.review.state import Doubt, Review

State = Literal["check", "chosen", "changed", "plain"]


@dataclass(frozen=True, slots=True)
class Item(Span):
    slot: Slot | None
    choice: Choice | None
    doubt: Doubt | None

    @property
    def state(self) -> State:
        if self.doubt and self.doubt.is_open:
            return "check"
        if self.choice:
            return "chosen"
        return "changed" if self.slot and self.slot.edits else "plain"

    @property
    def is_sure_verb(self) -> bool:
        """A change of tense that is in no doubt, of which a book has thousands."""
        return self.state == "changed" and self.slot is not None and self.slot.kind == "verb"

    def to_narrate(self, result: Rewrite) -> list[Span]:
        """The author's notes or kept thoughts here that the writer can have retold after all."""
        flags = self.doubt.flags if self.doubt else ()
        spans: list[Span] = [flag for flag in flags if flag.kind == "author-note"]
        if overlapping(result.reading.thoughts, self.start, self.end):
            kept = kept_thoughts(result.reading, result.settings)
            spans += overlapping(kept, self.start, self.end)
        return [Span(*bounds(span)) for span in spans]


def items_in(review: Review, span: Span) -> list[Item]:
    """Those that reach into a stretch, in reading order."""
    slots = _by_place(overlapping(review.result.slots, *bounds(span)))
    choices = _by_place(overlapping(review.result.choices, *bounds(span)))
    doubts = _by_place([d for d in review.doubts if d.start <= span.end and span.start <= d.end])
    places = {*slots, *choices, *(at for at, doubt in doubts.items() if doubt.is_open)}
    return [Item(*at, slots.get(at), choices.get(at), doubts.get(at)) for at in sorted(places)]


def item_at(review: Review, span: Span | None) -> Item | None:
    found = items_in(review, span) if span else []
    return next((item for item in found if span and bounds(item) == bounds(span)), None)


def _by_place(spans: Sequence[S]) -> dict[tuple[int, int], S]:
    return {bounds(span): span for span in spans}
