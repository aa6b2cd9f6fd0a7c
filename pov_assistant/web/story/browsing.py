"""The actions that look at a story and change nothing in it."""

from dataclasses import dataclass
from typing import Literal

from pydantic import TypeAdapter

from pov_assistant.history.stories import Stories
from pov_assistant.records import Span
from pov_assistant.records.spans import bounds, overlapping
from pov_assistant.review.excerpts import abridged, rewritten, sentence_around, with_verbs
from pov_assistant.web.bridge import Action
from pov_assistant.web.story import finding
from pov_assistant.web.story.navigation import Cursor, Order, doubts_from, next_change
from pov_assistant.web.story.prose import Json
from pov_assistant.web.story.view import view


@dataclass(frozen=True)
class Bookmark:
    """Where a story opens next time."""

    section: int = 0
    chapter: int | None = None
    selected: Span | None = None
    top: int = 0
    order: Order = "reading"
    view: Literal["clean", "changes", "sides", "who"] = "changes"


_BOOKMARK = TypeAdapter(Bookmark)


class Browsing:
    def __init__(self, stories: Stories) -> None:
        self._stories = stories

    def actions(self) -> list[Action]:
        return [
            self.open,
            self.remember,
            self.go,
            self.step,
            self.find,
            self.wording,
            self.passage,
        ]

    def open(self, id: int, place: Bookmark | None = None) -> Json:
        place = place or _BOOKMARK.validate_python(self._stories.place(id))
        cursor = Cursor(id, 0, place.section, place.selected, place.order, place.top)
        return view(self._stories.open(id), cursor) | {"place": place}

    def remember(self, id: int, place: Bookmark) -> None:
        self._stories.remember(id, _BOOKMARK.dump_python(place))

    def go(self, cursor: Cursor, to: Span | None = None, section: int | None = None) -> Json:
        return view(self._stories.open(cursor.id), cursor, to=to, section=section)

    def step(self, cursor: Cursor, among: Literal["doubts", "changes"], back: bool) -> Json:
        story = self._stories.open(cursor.id)
        if among == "changes":
            return view(story, cursor, to=next_change(story.review, cursor, backwards=back))
        doubts = doubts_from(story.review, cursor, backwards=back)
        return view(story, cursor, to=doubts[0] if doubts else None)

    def find(self, id: int, query: str) -> Json:
        return finding.find(self._stories.open(id).review.result, query)

    def wording(self, id: int, at: Span, exact: bool) -> Json:
        """What the dialog for rewording starts from: these words, or else their sentence."""
        result = self._stories.open(id).review.result
        start, end = bounds(with_verbs(result, at if exact else sentence_around(result, at)))
        wrote, text = result.source[start:end], rewritten(result, start, end)
        # The caret goes after the mention's own verb, which is what most often needs a change.
        verbs = [edit for slot in overlapping(result.slots, *bounds(at)) for edit in slot.edits]
        caret = min(max(edit.end for edit in [at, *verbs[:2]]), end)
        lead = rewritten(result, start, caret)
        return {"at": (start, end), "wrote": wrote, "text": text, "lead": lead}

    def passage(self, id: int, at: Span, exact: bool) -> Json:
        """What the dialog for marking offers. Unless `exact`, `at` is only somewhere in it."""
        review = self._stories.open(id).review
        result = review.result
        blocks = overlapping(result.reading.layout.blocks, *bounds(at))
        extents = {"The selected words": at} if exact or len(blocks) != 1 else {}
        if len(blocks) == 1:
            extents["The sentence"] = sentence_around(result, at)
        if blocks:
            whole = "The whole paragraph" + "s" * (len(blocks) > 1)
            extents[whole] = Span(blocks[0].start, blocks[-1].end)
        offered = [
            {"label": label, "at": bounds(span), "wrote": abridged(result.source, span)}
            for label, span in extents.items()
        ]
        return {"extents": offered, "narrators": result.settings.narrators}
