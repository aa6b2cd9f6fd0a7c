"""Cut a reworded passage down to the words that differ, so that the rest keep their format."""

import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import accumulate

from pov_assistant.reading.layout.markup.escapes import CODE
from pov_assistant.records import Edit

_TOKEN = re.compile(rf"\w+(?:(?:['’]|{CODE})\w+)*|{CODE}|``|''|\n\n|.", re.DOTALL)
# Comparing takes quadratic time or more. A longer stretch of differences is replaced as a whole.
_MOST_TOKENS = 1_000


def narrowed(source: str, edits: Iterable[Edit]) -> list[Edit]:
    """Edits with the same effect, of which none touches the next."""
    return [part for edit in _joined(edits) for part in _differences(source, edit)]


def _joined(edits: Iterable[Edit]) -> list[Edit]:
    groups: list[list[Edit]] = []
    for edit in edits:
        if groups and groups[-1][-1].end == edit.start:
            groups[-1].append(edit)
        else:
            groups.append([edit])
    return [Edit(g[0].start, g[-1].end, "".join(e.replacement for e in g)) for g in groups]


def _differences(source: str, edit: Edit) -> Iterator[Edit]:
    old, new = _TOKEN.findall(source[edit.start : edit.end]), _TOKEN.findall(edit.replacement)
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    start = edit.start + sum(map(len, old[:head]))
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    offsets = list(accumulate(map(len, old), initial=start))
    if max(len(old), len(new)) > _MOST_TOKENS or len(old) == len(new) == 1:
        yield Edit(start, offsets[-1], "".join(new))
        return
    # A space is no likeness on its own: matching it would chop a new phrase into single words.
    matcher = SequenceMatcher(lambda token: token == " ", old, new)
    for step, first, last, new_first, new_last in matcher.get_opcodes():
        if step != "equal":
            yield Edit(offsets[first], offsets[last], "".join(new[new_first:new_last]))


def _shared(old: list[str], new: list[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((i for i, (a, b) in pairs if a != b), min(len(old), len(new)))
