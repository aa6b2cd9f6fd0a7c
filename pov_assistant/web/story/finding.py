"""Find, in the whole book as it now reads."""

import re
from bisect import bisect_right
from itertools import accumulate

from pov_assistant.errors import InputError
from pov_assistant.reading.layout.sections import section_at, sections_of
from pov_assistant.records import Rewrite, Span
from pov_assistant.records.spans import bounds
from pov_assistant.review.excerpts import excerpt
from pov_assistant.web.story.prose import Json

LONGEST_QUERY = 200
MOST_SHOWN = 300
_ALIKE = {mark: f"[{marks}]" for marks in ("'‘’", '"“”') for mark in marks}


def find(result: Rewrite, query: str) -> Json:
    """Capitals, line ends and the shape of quotation marks make no difference."""
    if len(query) > LONGEST_QUERY:
        raise InputError(f"That is a long search: use {LONGEST_QUERY} characters at most.")
    words = ["".join(_ALIKE.get(c) or re.escape(c) for c in word) for word in query.split()]
    matches = re.finditer(r"\s+".join(words), result.text, re.IGNORECASE) if words else iter(())
    shown = [match for _, match in zip(range(MOST_SHOWN), matches, strict=False)]
    sections, back = sections_of(result.reading.layout), _WayBack(result)
    spans = [Span(back.of(m.start()).start, back.of(m.end() - 1).end) for m in shown]
    hits = [
        {
            "at": bounds(span),
            "excerpt": excerpt(result, span, reach=30),
            "label": sections[section_at(sections, span.start)].label,
        }
        for span in spans
    ]
    return {"hits": hits, "total": len(hits) + sum(1 for _ in matches)}


class _WayBack:
    """From a character of the rewritten text to what it stands for in the source."""

    def __init__(self, result: Rewrite) -> None:
        self._edits = result.edits
        growth = (len(edit.replacement) - (edit.end - edit.start) for edit in result.edits)
        self._shifts = [0, *accumulate(growth)]
        self._ends = [e.end + s for e, s in zip(result.edits, self._shifts[1:], strict=True)]

    def of(self, offset: int) -> Span:
        passed = bisect_right(self._ends, offset)
        at = offset - self._shifts[passed]
        if passed < len(self._edits) and self._edits[passed].start <= at:
            return self._edits[passed]
        return Span(at, at + 1)
