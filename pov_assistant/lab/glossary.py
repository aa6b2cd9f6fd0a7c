"""Lists the names found: each entity once, with its spellings.

A row's key is its spelling. Where the writer has labelled one spelling with several types, each
later type has a row of its own, whose key is the spelling, a tab and the type's id.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

from ner_lab.labels.repeats import spelling
from pov_assistant.lab.occurrences import search
from pov_assistant.lab.project import Project
from pov_assistant.lab.records import Label, Suggestion
from pov_assistant.reading.mentions.names import parse_name

Occurrence = Label | Suggestion

_TRIMMED = re.compile(r"^the (?=.)|(?<=.)'s$")
_POSSESSIVE = re.compile(r"(?<=.)['’]s$|(?<=.s)['’]$", re.IGNORECASE)
_SINGULARS = (("ies", "y"), ("es", ""), ("s", ""), ("men", "man"), ("ves", "f"))
_LONGEST_NAME = 6
"""In words. A longer span is not searched for the names inside it."""


@lru_cache(maxsize=1 << 16)
def key_of(words: str) -> str:
    """What the spellings of one row share, as "The Company's" and "company" do."""
    return _TRIMMED.sub("", spelling(words))


def without_possessive(words: str) -> str:
    return _POSSESSIVE.sub("", words)


def with_type_as(key: str, convert: Callable[[str], object]) -> str:
    """A row's key with its type, if it has one, converted: a file has names, and a project ids."""
    own, tab, type = key.partition("\t")
    return f"{own}\t{convert(type)}" if tab else key


@dataclass(frozen=True)
class GlossaryRow:
    key: str
    spellings: dict[str, str]
    """As most often written, by key: first the row's own, then the commonest."""
    types: tuple[int, ...]
    """The first is the row's. Any label outweighs any number of suggestions."""
    occurrences: Sequence[Occurrence]
    """In reading order."""
    is_merged: bool
    """The writer has merged other rows into it, and so has chosen its name."""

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
    everything: list[Occurrence] = [*project.entities, *suggestions]
    found = [each for each in everything if each.text in texts]
    types: dict[str, dict[int | None, None]] = defaultdict(dict)
    for label in sorted(
        (each for each in project.entities if each.text in texts), key=attrgetter("serial")
    ):
        types[key_of(project.words(label))].setdefault(label.type)
    groups: dict[str, list[Occurrence]] = defaultdict(list)
    for each in sorted(found, key=lambda each: (each.text, each.start)):
        key = key_of(project.words(each))
        if each.type in types[key] and each.type != next(iter(types[key])):
            key = f"{key}\t{each.type}"
        groups[rows.get(key, key)].append(each)
    merged = set(rows.values())
    names = [_row(project, key, group, key in merged) for key, group in groups.items()]
    return sorted(names, key=lambda name: -len(name.occurrences))


def _row(project: Project, key: str, group: Sequence[Occurrence], is_merged: bool) -> GlossaryRow:
    written = Counter(" ".join(project.words(each).split()) for each in group)
    own = key.partition("\t")[0]
    # The name chosen for a merge stays, even when none of its own places is suggested any more.
    if is_merged and own not in map(key_of, written):
        written.update(" ".join(project.words(at).split()) for at in search(project, own))
    spellings: dict[str, str] = {}
    for words, _ in written.most_common():
        best = spellings.setdefault(key_of(words), words)
        spellings[key_of(words)] = min(best, words, key=_oddness)
    votes: Counter[int] = Counter()
    for each in group:
        votes[each.type or 0] += len(group) if isinstance(each, Label) else 1
    first = {own: spellings[own]} if own in spellings else {}
    types = tuple(type for type, _ in votes.most_common())
    return GlossaryRow(key, first | spellings, types, group, is_merged)


def _oddness(words: str) -> tuple[bool, bool]:
    """Sorts a row's spellings, plainest first: "Brandt", "BRANDT", "Brandt’s"."""
    return words != without_possessive(words), words.isupper()


def likely_merges(names: Sequence[GlossaryRow]) -> dict[str, GlossaryRow]:
    """For a row's key, a commoner row that may be the same thing: its plural, or a longer name."""
    ranks: dict[str, int] = {}
    for rank, name in enumerate(names):
        for key in name.spellings:
            ranks.setdefault(key, rank)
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
    """The better title for both: "Tom Buchanan" over "Tom", but "Gatsby" over "Mr. Gatsby".

    A name that the writer chose for an earlier merge comes before either.
    """
    if one.is_merged or other.is_merged:
        return one if one.is_merged else other
    words = key_of(other.name).split()
    is_full = len(words) > 1 and not parse_name(other.name).titles
    return other if is_full and key_of(one.name) in words else one


def _parts(key: str) -> Iterator[str]:
    words = re.split("[ -]", key)
    for cut in range(1, len(words) if len(words) <= _LONGEST_NAME else 0):
        yield " ".join(words[cut:])
        yield " ".join(words[:cut])
