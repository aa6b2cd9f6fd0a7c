"""Where the writer is in a story, and where each key leads."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from typing import Literal

from pov_assistant.reading.layout.sections import section_at, sections_of
from pov_assistant.records import Span
from pov_assistant.records.spans import bounds
from pov_assistant.review.state import Doubt, Review
from pov_assistant.web.story.items import items_in

Order = Literal["reading", "risk"]


@dataclass(frozen=True)
class Cursor:
    """What a tab is showing. Every action is given one."""

    id: int
    version: int = 0
    section: int = 0
    selected: Span | None = None
    order: Order = "reading"
    top: int = 0
    """The offset at the top of the window, from which a search with nothing selected starts."""


def doubts_from(review: Review, cursor: Cursor, *, backwards: bool = False) -> list[Doubt]:
    """The other open doubts, from the next one round to the one before."""

    def key(span: Span) -> tuple[float, int, int]:
        if cursor.order == "risk" and isinstance(span, Doubt):
            return -span.flags[0].risk, *bounds(span)
        return 0.0, *bounds(span)

    queue = sorted(review.open_doubts, key=key)
    here = next((d for d in review.doubts if _is_at(d, cursor.selected)), cursor.selected)
    if cursor.order == "risk" and not isinstance(here, Doubt):
        turned = queue
    else:
        cut = bisect_left(queue, key(here or _top(review, cursor)), key=key)
        turned = [d for d in queue[cut:] + queue[:cut] if not _is_at(d, cursor.selected)]
    return turned[::-1] if backwards else turned


def next_change(review: Review, cursor: Cursor, *, backwards: bool) -> Span | None:
    here = bounds(cursor.selected or _top(review, cursor))
    sections = sections_of(review.result.reading.layout)
    first = section_at(sections, here[0])
    for section in sections[first::-1] if backwards else sections[first:]:
        items = [item for item in items_in(review, section) if item.state != "plain"]
        if backwards and (before := bisect_left(items, here, key=bounds)):
            return items[before - 1]
        if not backwards and (after := bisect_right(items, here, key=bounds)) < len(items):
            return items[after]
    return None


def _is_at(doubt: Doubt, span: Span | None) -> bool:
    return span is not None and doubt.start == span.start and doubt.end == span.end


def _top(review: Review, cursor: Cursor) -> Span:
    sections = sections_of(review.result.reading.layout)
    section = sections[min(max(cursor.section, 0), len(sections) - 1)]
    at = cursor.top if section.start <= cursor.top < section.end else section.start
    return Span(at, at)
