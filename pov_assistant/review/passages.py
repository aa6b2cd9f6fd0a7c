"""Says who tells each part of a new draft, from who told the old one and from its headings."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby

from pov_assistant.reading.layout.sections import chapters_of
from pov_assistant.reading.layout.structure.narrators import names_in_heading, suggest_narrators
from pov_assistant.records import Block, Chapter, Flag, Narrator, Passage, Reading, Rewrite, Span
from pov_assistant.records.spans import bounds, overlapping
from pov_assistant.retelling.person.names import names_of
from pov_assistant.review.alignment import Alignment
from pov_assistant.review.lost import Lost, lost_at

Assignment = Passage | None
"""A chapter's passage without its bounds, or None where the story's own settings hold."""
_NO_TEXT = ("heading", "front", "break")


@dataclass
class CarriedPassages:
    passages: list[Passage] = field(default_factory=list)
    questions: list[Flag] = field(default_factory=list)
    lost: list[Lost] = field(default_factory=list)


def carry_passages(old: Rewrite, new: Reading, alignment: Alignment) -> CarriedPassages:
    """A paragraph keeps its narrator. What has to be guessed gets a question."""
    if old.source == new.text or not old.settings.passages:
        return CarriedPassages(list(old.settings.passages))
    chapters = set(map(bounds, old.reading.layout.chapters))
    assigned = {bounds(p): p for p in old.settings.passages if bounds(p) in chapters}
    carried = _Chapters(old, new, alignment, assigned).carry() if assigned else CarriedPassages()
    for passage in old.settings.passages:
        if bounds(passage) in chapters:
            continue
        now = alignment.passage(passage)
        if now is None and (now := alignment.remains(passage)):
            reason = f"The start or end of this passage has changed. It is still {passage.told}"
            carried.questions.append(
                _question(new, now, f"{reason}, where its words are the same.")
            )
        if now:
            carried.passages.append(replace(passage, start=now.start, end=now.end))
        else:
            carried.lost.append(_lost(old, passage))
    return carried


class _Chapters:
    """Gives each new chapter its assignment, or several if it has paragraphs of several."""

    def __init__(
        self,
        old: Rewrite,
        new: Reading,
        alignment: Alignment,
        assigned: dict[tuple[int, int], Passage],
    ) -> None:
        self._old, self._new, self._assigned = old, new, assigned
        self._origins = {
            twin: chapter
            for chapter in old.reading.layout.chapters
            for block in overlapping(old.reading.layout.blocks, *bounds(chapter))
            if block.kind not in _NO_TEXT and (twin := alignment.twin(block))
        }
        """The old chapter of each unchanged paragraph."""
        self._inherited = set(self._origins.values())
        self._rewritten: dict[str, list[Chapter]] = defaultdict(list)
        """By title, the old chapters of which no paragraph is left."""
        for chapter in old.reading.layout.chapters:
            if chapter not in self._inherited:
                self._rewritten[chapter.title].append(chapter)
        self._by_name: dict[str, Assignment] = {}
        for assignment in (*map(self._of, old.reading.layout.chapters), None):
            if narrator := self._narrator(assignment):
                self._by_name |= {name.casefold(): assignment for name in names_of(narrator)}
        self._headings_tell = any(
            self._named(chapter) == [self._of(chapter)] for chapter in old.reading.layout.chapters
        )
        self._carried = CarriedPassages()

    def carry(self) -> CarriedPassages:
        layout = self._new.layout
        sections = chapters_of(layout)
        kept = sorted(self._origins, key=bounds)
        last: Assignment = None
        was_numbered = False
        for at, chapter in enumerate(layout.chapters):
            is_numbered = at in sections and sections[at].number is not None
            if blocks := overlapping(kept, *bounds(chapter)):
                last = self._inherit(chapter, list(blocks))
            elif self._rewritten[chapter.title]:
                origin = self._rewritten[chapter.title].pop(0)
                self._inherited.add(origin)
                last = self._give(chapter, self._of(origin))
            elif at in sections:
                is_part = was_numbered and not is_numbered
                last = self._give(chapter, self._guess(at, kept, last, is_part))
            was_numbered |= is_numbered
        for chapter in self._old.reading.layout.chapters:
            if bounds(chapter) in self._assigned and chapter not in self._inherited:
                self._carried.lost.append(_lost(self._old, self._assigned[bounds(chapter)]))
        return self._carried

    def _inherit(self, chapter: Chapter, blocks: list[Block]) -> Assignment:
        """Assigns a chapter that has old paragraphs, and returns what holds at its end."""
        runs = [
            (assignment, next(run))
            for assignment, run in groupby(blocks, key=lambda b: self._of(self._origins[b]))
        ]
        origins = {self._origins[block] for block in blocks}
        earlier = [each for origin in origins for each in self._named(origin)]
        if named := [each for each in self._named(chapter) if each not in earlier]:
            if [named[0]] != [assignment for assignment, _ in runs]:
                now, was = (self._told(each) for each in (named[0], runs[0][0]))
                self._ask(chapter, f"By its new heading this is {now}. Its text was {was}.")
            return self._give(chapter, named[0])
        edges = [chapter.start, *(block.start for _, block in runs[1:]), chapter.end]
        for (assignment, _), start, end in zip(runs, edges, edges[1:], strict=False):
            self._give(Span(start, end), assignment)
            if start != chapter.start:
                reason = f"From here on this is still {self._told(assignment)}, unlike the text "
                self._ask(Span(start, end), reason + "before it in what is now one chapter.")
        return runs[-1][0]

    def _guess(self, at: int, kept: list[Block], last: Assignment, is_part: bool) -> Assignment:
        """Who tells a chapter that is all new. `is_part` says that its heading is a subheading."""
        chapter = self._new.layout.chapters[at]
        if named := self._named(chapter):
            if not self._headings_tell or len(named) > 1:
                self._ask(chapter, f"This is new. By its heading it is {self._told(named[0])}.")
            return named[0]
        before = overlapping(kept, 0, chapter.start)[-1:]
        after = overlapping(kept, chapter.end, len(self._new.text))[:1]
        is_inside = before and after and self._origins[before[0]] == self._origins[after[0]]
        if is_inside and (is_part or not self._headings_tell):
            return last
        guess = last if is_part else None
        reason = f"This is new, and is {self._told(guess)}."
        if self._headings_tell and (name := self._suggested.get(at)):
            reason += f" Its heading names {name}, who is not one of the narrators."
        self._ask(chapter, reason)
        return guess

    @cached_property
    def _suggested(self) -> dict[int, str]:
        return suggest_narrators(self._new.text, self._new.layout)

    def _of(self, old: Chapter) -> Assignment:
        passage = self._assigned.get(bounds(old))
        return passage and replace(passage, start=0, end=0)

    def _named(self, chapter: Chapter) -> list[Assignment]:
        """Those of the narrators whom its heading names."""
        names = (name.casefold() for name in names_in_heading(chapter.title))
        return [self._by_name[name] for name in names if name in self._by_name]

    def _narrator(self, assignment: Assignment) -> Narrator | None:
        return assignment.narrator if assignment else self._old.settings.narrator

    def _told(self, assignment: Assignment) -> str:
        if assignment:
            return assignment.told
        narrator = self._old.settings.narrator
        return f"told by {narrator.name}" if narrator else "changed like the rest"

    def _give(self, span: Span, assignment: Assignment) -> Assignment:
        if assignment:
            self._carried.passages.append(replace(assignment, start=span.start, end=span.end))
        return assignment

    def _ask(self, span: Span, reason: str) -> None:
        self._carried.questions.append(_question(self._new, span, reason))


def _lost(old: Rewrite, passage: Passage) -> Lost:
    what = passage.told
    return lost_at(old, passage, what[0].upper() + what[1:], "That text is not in the new draft.")


def _question(reading: Reading, span: Span, reason: str) -> Flag:
    """A flag on the first paragraph of a stretch, which for a chapter is its heading."""
    first = overlapping(reading.layout.blocks, *bounds(span))[0]
    reason += " If that is wrong, say who tells it under Edit cast."
    return Flag(first.start, first.end, reason, "Who tells this?", 1.0, "who-tells")
