"""Third-person texts with one character turned into "I", so that the right answers are known.

The ranker then learns from exactly what it will see: a first-person text, read by the product.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pov_assistant.grammar.pronouns import FIRST, THIRD
from pov_assistant.reading.mentions.people import THIRD_PERSON
from pov_assistant.reading.narration import read_narration
from pov_assistant.records import Edit, Mention, Reading, Span, apply_edits
from pov_assistant.records.reading import Case, Pronouns
from training.corpora import Document

Kind = Literal["pronoun", "name", "description"]
_FEWEST_MENTIONS = 8
_MOST_FIRST_PERSON = 0.02
"""Of the mentions. A text with more is not told in the third person."""
_OWNS = re.compile(r"['’]s?(?!\w)")


@dataclass(frozen=True)
class Retelling:
    text: str
    pronouns: Pronouns
    observed: dict[int, Kind]
    """What the author wrote, by the offset of each "I", "me" or "my"."""


def is_third_person(reading: Reading) -> bool:
    first = sum(mention.referent == "narrator" for mention in reading.mentions)
    return first <= _MOST_FIRST_PERSON * len(reading.mentions)


def from_gold(document: Document, most: int = 3) -> Iterator[Retelling]:
    """One for each of the characters that a labelled document mentions most."""
    reading = read_narration(document.text)
    if not is_third_person(reading):
        return
    prose = [block for block in reading.layout.blocks if block.kind == "prose"]
    chains: dict[int, list[Span]] = defaultdict(list)
    for mention in document.mentions:
        told = any(block.contains(mention) for block in prose)
        quoted = any(q.overlaps(mention) for q in (*reading.layout.quoted, *document.quotes))
        if mention.type in ("PER", None) and mention.of is None and told and not quoted:
            chains[mention.entity].append(mention)
    yield from _retell_longest(reading, list(chains.values()), most)


def from_cast(reading: Reading, most: int = 1) -> Iterator[Retelling]:
    """Likewise, for chains that the product has found by itself."""
    chains: dict[int, list[Span]] = defaultdict(list)
    for mention in reading.mentions:
        if mention.character is not None:
            chains[mention.character].append(mention)
    if is_third_person(reading):
        yield from _retell_longest(reading, list(chains.values()), most)


def _retell_longest(reading: Reading, chains: list[list[Span]], most: int) -> list[Retelling]:
    long = [c for c in sorted(chains, key=len, reverse=True) if len(c) >= _FEWEST_MENTIONS]
    return [retelling for chain in long if (retelling := retell(reading, chain))][:most]


def retell(reading: Reading, chain: Sequence[Span]) -> Retelling | None:
    """None unless the chain is one named person's."""
    text, found = reading.text, {mention.end: mention for mention in reversed(reading.mentions)}
    genders = Counter(THIRD_PERSON.get(text[span.start : span.end].lower()) for span in chain)
    pronouns: Pronouns = "she" if genders["she"] > genders["he"] else "he"
    if genders[pronouns] <= 4 * genders["they"]:
        return None
    edits: list[Edit] = []
    observed: dict[int, Kind] = {}
    shift = 0
    for span in chain:
        if edits and span.start <= edits[-1].end + 2:  # Nested, or an appositive.
            continue
        edit, kind = _in_first_person(text, span, found, pronouns)
        observed[edit.start + shift] = kind
        shift += len(edit.replacement) - (edit.end - edit.start)
        edits.append(edit)
    if "name" not in observed.values():
        return None
    return Retelling(apply_edits(text, edits), pronouns, observed)


def _in_first_person(
    text: str, span: Span, found: dict[int, Mention], pronouns: Pronouns
) -> tuple[Edit, Kind]:
    written, end = text[span.start : span.end], span.end
    mention = found.get(end)
    opens = re.search(r"(^|[.!?][\"”’]?\s+|\n\s*)$", text[max(0, span.start - 6) : span.start])
    case: Case = mention.case if mention else "subject" if opens else "object"
    kind: Kind = "name" if written.split()[-1][0].isupper() else "description"
    if written.lower() in THIRD_PERSON:
        kind = "pronoun"
        cases = [c for c, form in THIRD[pronouns].items() if form == written.lower()] or [case]
        case = case if case in cases else cases[0]
    elif (owns := _OWNS.match(text, end)) or written.endswith(("'s", "’s")):
        case, end = "determiner", owns.end() if owns else end
    word = FIRST[case]
    return Edit(span.start, end, word.capitalize() if opens or word == "i" else word), kind
