"""Cut runs apart, so that a change or a comment can begin and end anywhere."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count, groupby, pairwise

from docx.document import Document

from pov_assistant.manuscripts.word.body import Segment
from pov_assistant.manuscripts.word.elements import (
    ID,
    RUN_FORMAT,
    TEXT,
    Element,
    make,
    make_text,
)
from pov_assistant.records import Span

AUTHOR = "POV Assistant"


class Annotations:
    """Makes the elements that need an id of their own: tracked changes and comments."""

    def __init__(self, document: Document) -> None:
        parts = [p for p in document.part.package.iter_parts() if p.content_type.endswith("+xml")]
        used = {int(n) for part in parts for n in re.findall(rb':id="(\d{1,10})"', part.blob)}
        self._ids = (str(number) for number in count(1) if number not in used)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def make(self, tag: str, *children: Element) -> Element:
        return make(tag, *children, id=next(self._ids), author=AUTHOR, date=self._date)

    def copy(self, element: Element) -> Element:
        """A copy in which each earlier tracked change has a new id."""
        twin = deepcopy(element)
        for descendant in twin.iter("{*}*"):
            if ID in descendant.attrib:
                descendant.set(ID, next(self._ids))
        return twin

    def shell(self, element: Element) -> Element:
        """An element like this one, with no children."""
        return self.copy(element.makeelement(element.tag, element.attrib, element.nsmap))


class Segments:
    """The segments of a text, cut so that those in or beside a span have a run each."""

    def __init__(self, segments: list[Segment], spans: Iterable[Span], notes: Annotations) -> None:
        self._segments = segments
        spans = list(spans)
        touched = {
            segment.element.getparent()
            for span in spans
            for segment in segments[self._first_to_reach(span.start) : self._first_after(span.end)]
            if not segment.is_break
        }
        cuts = sorted({offset for span in spans for offset in (span.start, span.end)})
        self._segments = []
        for parent, group in groupby(segments, key=lambda segment: segment.element.getparent()):
            if parent in touched:
                self._segments += [part for segment in group for part in _cut(segment, cuts)]
            else:
                self._segments += group
        for run in {p.element.getparent(): None for p in self._segments}:
            if run in touched:
                give_each_child_a_run(run, notes)

    def within(self, span: Span) -> list[Segment]:
        near = self._segments[self._first_to_reach(span.start) : self._first_after(span.end)]
        return [
            segment
            for segment in near
            if span.start <= segment.start < span.end and span.start < segment.end <= span.end
        ]

    def beside(self, offset: int) -> Segment:
        """The segment that new text at this place joins: the one before, in its paragraph."""
        index = bisect_left(self._segments, offset, key=lambda segment: segment.start)
        last = len(self._segments) - 1
        # An empty break follows a drop cap, which has room for one letter only.
        while (
            index < last and self._segments[index].is_break and self._segments[index].end == offset
        ):
            index += 1
        if index > last or (index and not self._segments[index - 1].is_break):
            index -= 1
        return self._segments[index]

    def put_at(self, offset: int, element: Element) -> None:
        segment = self.beside(offset)
        if segment.is_break:
            segment.element.append(element)
        elif segment.start < offset:
            segment.element.getparent().addnext(element)
        else:
            segment.element.getparent().addprevious(element)

    def _first_to_reach(self, offset: int) -> int:
        # One more on each side, since Markdown's markup leaves gaps between segments.
        return max(0, bisect_left(self._segments, offset, key=lambda segment: segment.end) - 1)

    def _first_after(self, offset: int) -> int:
        return bisect_right(self._segments, offset, key=lambda segment: segment.start) + 1


def _cut(segment: Segment, cuts: list[int]) -> Iterator[Segment]:
    inside = cuts[bisect_right(cuts, segment.start) : bisect_left(cuts, segment.end)]
    if not inside or segment.element.tag != TEXT:
        yield segment
        return
    text = segment.element.text
    for start, end in pairwise([segment.start, *inside, segment.end]):
        part = make_text(text[start - segment.start : end - segment.start])
        segment.element.addprevious(part)
        yield Segment(start, end, part)
    segment.element.getparent().remove(segment.element)


def give_each_child_a_run(run: Element, notes: Annotations) -> None:
    format = run.find(RUN_FORMAT)
    for child in reversed([child for child in run if child is not format][1:]):
        twin = notes.shell(run)
        twin.extend([child] if format is None else [notes.copy(format), child])
        run.addnext(twin)
