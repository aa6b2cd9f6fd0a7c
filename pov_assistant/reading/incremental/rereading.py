"""The reading of a new draft, put together from the old draft's and from what has changed.

A changed paragraph is read with some text before it, to find whom its pronouns mean, and takes
some text after it along, whose pronouns may now mean someone else.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from pov_assistant.reading.incremental.namesakes import namesake
from pov_assistant.reading.incremental.pairing import pair_up
from pov_assistant.reading.mentions.stranded import without_repeats
from pov_assistant.records import (
    Chapter,
    Flag,
    Layout,
    Likely,
    Mention,
    Reading,
    Span,
    Verb,
)
from pov_assistant.records.reading import NARRATOR, TimeWord
from pov_assistant.records.shifting import all_moved, moved, moved_verbs
from pov_assistant.records.spans import S, starting_in

BEFORE, AFTER = 4000, 2500
"""Characters."""
_MOST_CHANGED = 0.5
"""Of the text, with its context. Past this it is better read whole."""

Read = Callable[[str, Layout], Reading]


@dataclass(frozen=True, slots=True)
class Run(Span):
    """Consecutive paragraphs of the new draft."""

    by: int | None
    """How much later they stand than in the old draft. None if they were read again."""


def reread(old: Reading, text: str, layout: Layout, read: Read) -> tuple[Reading, list[Run]]:
    """The new reading, and the runs that make it up. A character keeps their number."""
    groups = _groups(old, text, layout)
    blocks = layout.blocks
    contexts = {own: _with_context(layout, own) for own, was in groups if was is None}
    changed = sum(blocks[own[-1]].end - blocks[own[0]].start for own in contexts.values())
    if changed >= _MOST_CHANGED * len(text) or not blocks:
        return read(text, layout), [Run(0, len(text), None)]
    splice, runs = _Splice(old, layout), []
    for own, was in groups:
        start, end = blocks[own[0]].start, blocks[own[-1]].end
        if was is None:
            at = blocks[contexts[own][0]].start
            part = read(text[at:end], _part(layout, at, end))
            splice.add_new(part, Span(start, end), at, contexts[own][0])
            runs.append(Run(start, end, None))
        else:
            by = start - old.layout.blocks[was].start
            splice.add(old, Span(start, end), by, own[0] - was)
            runs.append(Run(start, end, by))
    return splice.finish(text), runs


def _groups(old: Reading, text: str, layout: Layout) -> list[tuple[range, int | None]]:
    """Runs of the new paragraphs, each with its first one's old number if it can be kept."""
    before, blocks = old.layout.blocks, layout.blocks
    pairs = pair_up(_shapes(old.text, old.layout), _shapes(text, layout))
    was = {j: i for i, j in pairs.items()} | {-1: -1}
    shifts: list[tuple[int, int] | None] = []
    unsettled_until = 0
    for j, block in enumerate(blocks):
        if j not in was:
            unsettled_until = block.end + AFTER
        elif was.get(j - 1) != was[j] - 1:  # What came before it is gone, or elsewhere.
            unsettled_until = max(unsettled_until, block.start + AFTER)
        is_kept = block.start >= unsettled_until
        shifts.append((j - was[j], block.start - before[was[j]].start) if is_kept else None)
    runs = (list(run) for _, run in groupby(range(len(blocks)), key=shifts.__getitem__))
    return [(range(run[0], run[-1] + 1), was[run[0]] if shifts[run[0]] else None) for run in runs]


def _shapes(text: str, layout: Layout) -> list[Hashable]:
    """All that a paragraph's reading depends on. A quotation may have been opened earlier."""
    inner: list[list[Hashable]] = [[] for _ in layout.blocks]
    starts = [block.start for block in layout.blocks]
    for spans in (layout.quoted, [mark for mark in layout.marks if mark.kind == "markup"]):
        for span in spans:
            if (at := bisect_right(starts, span.start) - 1) >= 0:
                inner[at].append((span.start - starts[at], span.end - starts[at], span.kind))
    pairs = zip(layout.blocks, inner, strict=True)
    return [(text[block.start : block.end], block.kind, *spans) for block, spans in pairs]


def _with_context(layout: Layout, own: range) -> range:
    reach = layout.blocks[own[0]].start - BEFORE
    return range(bisect_right(layout.blocks, reach, key=lambda block: block.end), own.stop)


def _part(layout: Layout, start: int, end: int) -> Layout:
    def inside(spans: Sequence[S]) -> tuple[S, ...]:
        return tuple(moved(span, -start) for span in starting_in(spans, start, end))

    chapters = (Chapter(0, end - start, ""),)
    return Layout(inside(layout.blocks), chapters, inside(layout.marks), inside(layout.quoted), ())


class _Splice:
    """Gathers the records of readings, in the order of the new draft."""

    def __init__(self, old: Reading, layout: Layout) -> None:
        self._old, self._layout = old, layout
        self._cast = {character.id: character for character in old.cast}
        self._models = dict.fromkeys(old.models)
        self._mentions: list[Mention] = []
        self._sentences: list[int] = []
        self._flags: list[Flag] = []
        self._verbs: list[Verb] = []
        self._thoughts: list[Likely] = []
        self._asides: list[Likely] = []
        self._times: list[TimeWord] = []
        self._spoken: list[Mention] = []

    def add(self, source: Reading, to: Span, by: int, blocks_by: int) -> None:
        start, end, blocks = to.start - by, to.end - by, self._layout.blocks
        first, last = (bisect_left(source.sentences, at) for at in (start, end))
        sentences_by = len(self._sentences) - first
        self._sentences += (at + by for at in source.sentences[first:last])
        self._flags += all_moved(starting_in(source.flags, start, end), by)
        self._verbs += moved_verbs(starting_in(source.verbs, start, end), by)
        self._thoughts += all_moved(starting_in(source.thoughts, start, end), by)
        self._asides += all_moved(starting_in(source.asides, start, end), by)
        self._times += all_moved(starting_in(source.times, start, end), by)
        for own, theirs in ((self._mentions, source.mentions), (self._spoken, source.spoken)):
            mentions = starting_in(theirs, start, end)
            own += all_moved(
                mentions,
                by,
                block=[mention.block + blocks_by for mention in mentions],
                sentence=[mention.sentence + sentences_by for mention in mentions],
                scene=[blocks[mention.block + blocks_by].scene for mention in mentions],
            )

    def add_new(self, part: Reading, to: Span, by: int, blocks_by: int) -> None:
        """Its characters get the numbers, and its names the pronouns, that the book knows."""
        ids = dict(self._identify(part, to, by))
        by_name = {name: c.id for c in reversed(self._cast.values()) for name in c.names}
        mentions = []
        for mention in (*part.mentions, *part.spoken):
            id = None if mention.character is None else ids.get(mention.character, NARRATOR)
            if id is None and mention.form == "name":
                id = by_name.get(" ".join(part.text[mention.start : mention.end].split()))
            known = id in self._cast and mention.form != "pronoun" and self._cast[id].pronouns
            mention = replace(
                mention,
                character=id,
                pronouns=known or mention.pronouns,
                others=tuple((ids.get(other, other), chance) for other, chance in mention.others),
                members=tuple(ids.get(member, member) for member in mention.members),
            )
            mentions.append(mention)
        self._models |= dict.fromkeys(part.models)
        narrated, spoken = mentions[: len(part.mentions)], mentions[len(part.mentions) :]
        self.add(replace(part, mentions=tuple(narrated), spoken=tuple(spoken)), to, by, blocks_by)

    def finish(self, text: str) -> Reading:
        present = {mention.character for mention in (*self._mentions, *self._spoken)}
        present.update(id for m in self._mentions for id in (*m.members, *dict(m.others)))
        return replace(
            self._old,
            text=text,
            layout=self._layout,
            mentions=tuple(self._mentions),
            sentences=tuple(self._sentences),
            cast=tuple(c for c in self._cast.values() if c.id in present),
            flags=without_repeats(text, self._flags),
            verbs=tuple(self._verbs),
            thoughts=tuple(self._thoughts),
            asides=tuple(self._asides),
            times=tuple(self._times),
            spoken=tuple(self._spoken),
            models=tuple(self._models),
        )

    def _identify(self, part: Reading, to: Span, by: int) -> Iterator[tuple[int, int]]:
        """Each of a part's characters is whoever its context was, or a namesake, or else new."""
        known = {(m.start, m.end): m.character for m in starting_in(self._mentions, by, to.start)}
        votes: dict[int | None, Counter[int]] = defaultdict(Counter)
        for mention in part.mentions:
            id = known.get((mention.start + by, mention.end + by))
            if id is not None and mention.form != "pronoun":
                votes[mention.character][id] += 1
        named = {m.character for m in (*part.mentions, *part.spoken) if m.form == "name"}
        for character in part.cast:
            id = next((id for id, _ in votes[character.id].most_common(1)), None)
            if id is None and character.id in named:
                match = namesake(character, list(self._cast.values()))
                id = match.id if match else None
            id = max(self._cast, default=-1) + 1 if id is None else id
            was = self._cast.get(id, character)
            names = tuple(dict.fromkeys([*was.names, *character.names]))
            self._cast[id] = replace(
                was, id=id, names=names, pronouns=was.pronouns or character.pronouns
            )
            yield character.id, id
