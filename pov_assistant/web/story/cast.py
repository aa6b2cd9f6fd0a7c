"""The characters as the writer has corrected them."""

from collections import Counter

from pov_assistant.records import Character, Rewrite, Span
from pov_assistant.records.spans import overlapping, starting_in
from pov_assistant.retelling.cast import CorrectedCast
from pov_assistant.review.state import Review
from pov_assistant.web.story.renaming import as_renamed

MOST_IN_SIDEBAR = 4


def characters(result: Rewrite) -> dict[int, Character]:
    """With those that the writer added from the NER lab, which the reading does not have."""
    return {c.id: c for c in (*result.reading.cast, *result.settings.characters)}


def appearances(result: Rewrite, span: Span) -> Counter[int]:
    """How often each character is mentioned in a stretch."""
    mentions = starting_in(result.reading.mentions, span.start, span.end)
    return Counter(m.character for m in mentions if m.character is not None)


def present(review: Review, section: Span) -> list[dict[str, str]]:
    """The narrators of a section, then the characters most mentioned in it."""
    result = review.result
    slots = overlapping(result.slots, section.start, section.end)
    narrators = list(dict.fromkeys(filter(None, map(result.settings.narrator_at, slots))))
    rows = [{"name": n.name, "note": f"narrator · {n.pronouns}"} for n in narrators]
    cast, merges = characters(result), dict(result.settings.merges)
    counts: Counter[int] = Counter()
    for id, count in appearances(result, section).items():
        counts[merges.get(id, id)] += count
    # The narrator's own name turns up in the cast when others say it.
    own = {word for narrator in narrators for word in narrator.name.split()}
    others = [cast[id] for id, _ in counts.most_common() if id in cast]
    others = [c for c in others if c.names and not set(c.names[0].split()) <= own]
    others = as_renamed(CorrectedCast(result.reading, result.settings), others[:MOST_IN_SIDEBAR])
    rows += [{"name": c.names[0], "note": c.pronouns or ""} for c in others]
    return rows[:MOST_IN_SIDEBAR]
