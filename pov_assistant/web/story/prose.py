"""One section as paragraphs of runs. A run has one style, and belongs to one item at most."""

from collections.abc import Iterator
from itertools import pairwise

from pov_assistant.manuscripts.narrowing import narrowed
from pov_assistant.records import Block, Edit, Mark, Passage, Span
from pov_assistant.records.spans import bounds, overlapping
from pov_assistant.review.state import LONGEST_PHRASE, Review
from pov_assistant.web.story.items import Item, items_in
from pov_assistant.web.story.people import badges

Json = dict[str, object]

_STYLES = {"italic": 1, "bold": 2, "code": 4, "markup": 8}
"""Bits, as static/rewrite/prose.js reads them."""


def paragraphs(review: Review, section: Span) -> list[Json]:
    canvas = _Canvas(review, section)
    passages = [p for p in review.result.settings.passages if p.overlaps(section)]
    found: list[Json] = []
    last = None
    for block in overlapping(review.result.reading.layout.blocks, *bounds(section)):
        passage = next((p for p in reversed(passages) if p.overlaps(block)), None)
        paragraph: Json = {"at": block.start, "kind": block.kind, "runs": list(canvas.runs(block))}
        if passage:
            paragraph["passage"] = "" if passage is last else _note(passage)
        found.append(paragraph)
        last = passage
    return found


def _note(passage: Passage) -> str:
    is_told = passage.narrator or passage.to_tense
    return passage.told[0].upper() + passage.told[1:] if is_told else "Left as you wrote it"


class _Canvas:
    """The style and the item of each character of a section."""

    def __init__(self, review: Review, section: Span) -> None:
        self._source, self._edits = review.result.source, review.result.edits_but_italics
        self._badges = badges(review.result, section)
        self._section = section
        self._styles = bytearray(section.end - section.start + 1)
        self._owners: list[Item | None] = [None] * len(self._styles)
        italics = (Mark(*bounds(span), "italic") for span in review.result.italics)
        for mark in (*review.result.reading.layout.marks, *italics):
            if mark.kind in _STYLES and mark.overlaps(section):
                part = self._slice(mark.start, mark.end)
                self._styles[part] = bytes(s | _STYLES[mark.kind] for s in self._styles[part])
        # What is painted later lies on top.
        for item in sorted(items_in(review, section), key=self._layer):
            for start, end in self._extents(item):
                part = self._slice(start, end)
                self._owners[part] = [item] * (part.stop - part.start)

    def runs(self, block: Block) -> Iterator[Json]:
        at = block.start
        for edit in overlapping(self._edits, block.start - 1, block.end + 1):
            if not block.start <= edit.start <= block.end:
                continue
            # The words that a rewording keeps also keep their italics, as they do in Word.
            for part in narrowed(self._source, [edit]):
                yield from self._unchanged(at, part.start)
                yield self._changed(part, min(part.start, max(edit.start, edit.end - 1)))
                at = part.end
        yield from self._unchanged(at, block.end)

    def _unchanged(self, start: int, end: int) -> Iterator[Json]:
        if start >= end:
            return
        part = self._slice(start, end)
        looks = pairwise(zip(self._styles[part], map(id, self._owners[part]), strict=True))
        cuts = [at for at, (one, other) in enumerate(looks, start + 1) if one != other]
        for first, last in pairwise([start, *cuts, end]):
            if not self._styles[first - self._section.start] & _STYLES["markup"]:
                yield self._run(first, self._source[first:last])

    def _changed(self, edit: Edit, looks_like: int) -> Json:
        run = self._run(looks_like, edit.replacement)
        return run | {"at": edit.start, "end": edit.end, "was": self._source[edit.start : edit.end]}

    def _run(self, at: int, text: str) -> Json:
        run: Json = {"at": at, "text": text}
        if style := self._styles[at - self._section.start]:
            run["style"] = style
        if item := self._owners[at - self._section.start]:
            run |= {"item": bounds(item), "state": "sure" if item.is_sure_verb else item.state}
        if badge := self._badges.get(at):
            run["who"] = badge
        return run

    def _slice(self, start: int, end: int) -> slice:
        first, last = bounds(self._section)
        return slice(min(max(start, first), last) - first, max(min(end, last), first) - first)

    @staticmethod
    def _layer(item: Item) -> int:
        if item.slot:
            return 2 if item.state == "check" else 1
        return 3 if item.state == "check" and item.end - item.start <= LONGEST_PHRASE else 0

    def _extents(self, item: Item) -> list[tuple[int, int]]:
        if item.slot is None:
            end = max(item.end, item.start + 1)
            if item.choice is None and end - item.start > LONGEST_PHRASE:
                # A whole letter in yellow could not be read, so only its first words are marked.
                space = self._source.rfind(" ", item.start + 1, item.start + LONGEST_PHRASE)
                end = space if space > 0 else item.start + LONGEST_PHRASE
            return [(item.start, end)]
        # "Mara says" is one mark; in "Mara often says" the verb has a mark of its own.
        first, *rest = sorted(map(bounds, [item, *item.slot.edits]))
        extents = [first]
        for start, end in rest:
            if not self._source[extents[-1][1] : start].strip():
                start, end = extents[-1][0], max(end, extents.pop()[1])
            extents.append((start, end))
        return extents
