"""All that the review page shows, as JSON. The browser gets the text of one section at a time."""

from collections.abc import Sequence
from dataclasses import replace

from pov_assistant.history.stories import Story
from pov_assistant.reading.layout.sections import section_at, sections_of
from pov_assistant.records import Span
from pov_assistant.records.spans import bounds, starting_in
from pov_assistant.review.book import step_of
from pov_assistant.review.excerpts import excerpt, rewritten
from pov_assistant.review.looking_back import hedge_around, places_looking_back
from pov_assistant.review.state import Review
from pov_assistant.web.story import cast, people
from pov_assistant.web.story.items import Item, item_at
from pov_assistant.web.story.navigation import Cursor, doubts_from
from pov_assistant.web.story.prose import Json, paragraphs

UP_NEXT = 4


def view(
    story: Story, cursor: Cursor, *, to: Span | None = None, section: int | None = None
) -> Json:
    """The page after a move `to` a place or a `section`, or with no move."""
    review = story.review
    sections = sections_of(review.result.reading.layout)
    item = item_at(review, to or (cursor.selected if section is None else None))
    if to:
        section = section_at(sections, to.start)
    index = min(max(cursor.section if section is None else section, 0), len(sections) - 1)
    now = replace(cursor, section=index, selected=item)
    is_drawn = (cursor.version, cursor.section) == (story.version, index)
    return {
        "id": story.id,
        "title": story.title,
        "version": story.version,
        "draft": story.draft,
        "undo": story.undo,
        "redo": story.redo,
        "format": review.draft.manuscript.format,
        "words": review.draft.words,
        "left": len(review.open_doubts),
        "doubts": len(review.doubts),
        "lost": {"count": len(review.lost), "batch": review.lost[-1].batch if review.lost else 0},
        "questions": len(review.open_questions),
        "changes": len(review.result.edits),
        "step": step_of(review.result),
        "rate": review.result.settings.name_rate if review.result.settings.to_person == 3 else None,
        "looking_back": places_looking_back(review.result),
        "sections": [
            {"number": each.number, "label": each.label, "left": _left_in(review, each, sections)}
            for each in sections
        ],
        "section": index,
        "cast": cast.present(review, sections[index]),
        "paragraphs": None if is_drawn else paragraphs(review, sections[index]),
        "item": item and _item(review, item, sections[index]),
        "next": [
            {
                "at": bounds(doubt),
                "title": doubt.flags[0].title,
                "excerpt": excerpt(review.result, doubt, reach=20),
            }
            for doubt in doubts_from(review, now)[:UP_NEXT]
        ],
    }


def _left_in(review: Review, section: Span, sections: Sequence[Span]) -> int:
    """A doubt may lie at the very end of the text."""
    end = section.end + (section is sections[-1])
    return len(starting_in(review.open_doubts, section.start, end))


def _item(review: Review, item: Item, section: Span) -> Json:
    result, slot = review.result, item.slot
    hedge = hedge_around(result, item) if slot else None
    here = [bounds(doubt) for doubt in starting_in(review.doubts, *bounds(section))]
    return {
        "at": bounds(item),
        "state": item.state,
        "position": (here.index(bounds(item)) + 1, len(here)) if bounds(item) in here else None,
        "flags": item.doubt.flags if item.doubt else [],
        "wrote": excerpt(result, item, reach=45, original=True),
        "text": slot.chosen if slot else rewritten(result, *bounds(item)),
        "kept": item.choice is not None and item.choice.text is None,
        "kind": slot and slot.kind,
        "hedge": hedge and result.source[hedge.start : hedge.end].strip(", \r\n"),
        "entity": slot and slot.entity,
        "candidates": slot.candidates if slot else [],
        "can_narrate": bool(item.to_narrate(result)),
        "current": _current(item),
        "who": people.question(result, item),
    }


def _current(item: Item) -> int | None:
    """The place of the candidate in force. Two with the same words differ in their meaning."""
    slot = item.slot
    if slot is None or (item.choice and item.choice.text is None):
        return None
    same = [at for at, candidate in enumerate(slot.candidates) if candidate.text == slot.chosen]
    return min(same, key=lambda at: slot.candidates[at].meaning != slot.meaning, default=None)
