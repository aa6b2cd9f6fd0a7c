"""The names found: each entity once, with its spellings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ner_lab.labels.repeats import spelling
from pov_assistant.lab.project import Project
from pov_assistant.lab.records import Label, Suggestion
from pov_assistant.reading.mentions.names import parse_name

Occurrence = Label | Suggestion

_TRIMMED = re.compile(r"^the (?=.)|(?<=.)'s$")
_SINGULARS = (("ies", "y"), ("es", ""), ("s", ""), ("men", "man"), ("ves", "f"))
_LONGEST_NAME = 6
"""In words. A longer span is not searched for the names inside it."""


@lru_cache(maxsize=1 << 16)
def key_of(words: str) -> str:
    """ "The Company's" and "company" are one spelling."""
    return _TRIMMED.sub("", spelling(words))


@dataclass(frozen=True)
class GlossaryRow:
    key: str
    spellings: dict[str, str]
    """As most often written, by key: first the row's own, then the commonest."""
    types: tuple[int, ...]
    """The first is the row's. Any label outweighs any number of suggestions."""
    occurrences: Sequence[Occurrence]
    """In reading order."""

    @property
    def name(self) -> str:
        return next(iter(self.spellings.values()))

    @property
    def labelled(self) -> int:
        return sum(isinstance(each, Label) for each in self.occurrences)


def glossary(project: Project, suggestions: Iterable[Suggestion]) -> list[GlossaryRow]:
    """The commonest first. Texts of examples count only in a project that has nothing else."""
    texts = {text.id for text in project.parts.texts if text.is_manuscript} or set(project.bodies)
    rows = {alias.spelling: alias.name for alias in project.parts.aliases}
    groups: dict[str, list[Occurrence]] = defaultdict(list)
    found: list[Occurrence] = [*project.entities, *suggestions]
    for each in sorted(found, key=lambda each: (each.text, each.start)):
        if each.text in texts:
            key = key_of(project.words(each))
            groups[rows.get(key, key)].append(each)
    names = [_name(project, key, group) for key, group in groups.items()]
    return sorted(names, key=lambda name: -len(name.occurrences))


def _name(project: Project, key: str, group: Sequence[Occurrence]) -> GlossaryRow:
    spellings: dict[str, str] = {}
    for words, _ in Counter(" ".join(project.words(each).split()) for each in group).most_common():
        spellings.setdefault(key_of(words), words)
    votes: Counter[int] = Counter()
    for each in group:
        votes[each.type or 0] += len(group) if isinstance(each, Label) else 1
    own = {key: spellings[key]} if key in spellings else {}
    return GlossaryRow(key, own | spellings, tuple(type for type, _ in votes.most_common()), group)


def likely_merges(names: Sequence[GlossaryRow]) -> dict[str, GlossaryRow]:
    """For a row's key, a commoner row that may be the same thing: its plural, or a longer name."""
    ranks = {key: rank for rank, name in enumerate(names) for key in name.spellings}
    pairs = [
        (key, other)
        for key in ranks
        for other in (key.removesuffix(a) + b for a, b in _SINGULARS if key.endswith(a))
        if other in ranks
    ]
    longer = defaultdict(list)
    for key, rank in ranks.items():
        for part in _parts(key):
            if part in ranks and names[ranks[part]].types[0] == names[rank].types[0]:
                longer[part].append(key)
    for part, keys in longer.items():
        # With a Mrs. Wilson and a George Wilson, there is no telling who "Wilson" is.
        if not {"she", "he"} <= {parse_name(key).pronouns for key in keys}:
            pairs += [(key, part) for key in keys]
    best: dict[int, int] = {}
    for first, second in (sorted(map(ranks.__getitem__, pair)) for pair in pairs):
        if first != second:
            best[second] = min(first, best.get(second, first))
    return {names[rank].key: names[other] for rank, other in best.items()}


def fuller(one: GlossaryRow, other: GlossaryRow) -> GlossaryRow:
    """The better title for both: "Tom Buchanan" over "Tom", but "Gatsby" over "Mr. Gatsby"."""
    is_full = len(other.key.split()) > 1 and not parse_name(other.key).titles
    return other if is_full and one.key in other.key.split() else one


def _parts(key: str) -> Iterator[str]:
    words = re.split("[ -]", key)
    for cut in range(1, len(words) if len(words) <= _LONGEST_NAME else 0):
        yield " ".join(words[cut:])
        yield " ".join(words[:cut])
