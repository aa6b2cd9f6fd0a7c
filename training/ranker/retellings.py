"""Third-person texts with one character turned into "I", so that the author's names are known.

The ranker then learns from exactly what it will see: a first-person text, read by the product.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pov_assistant.grammar.pronouns import FIRST
from pov_assistant.records import Edit, Mention, Reading, apply_edits
from pov_assistant.records.reading import Pronouns

_FEWEST_MENTIONS = 8
_MOST_FIRST_PERSON = 0.02
"""Of the mentions. A text with more is not told in the third person."""


@dataclass(frozen=True)
class Retelling:
    text: str
    pronouns: Pronouns
    named: dict[int, bool]
    """By a pronoun's offset, whether the third-person text has a name or a description there."""


def from_cast(reading: Reading) -> Iterator[Retelling]:
    """For the named character whom the text mentions most, if it is told in the third person."""
    first = sum(mention.referent == "narrator" for mention in reading.mentions)
    chains: dict[int, list[Mention]] = defaultdict(list)
    for mention in reading.mentions:
        if mention.character is not None and mention.character >= 0:
            chains[mention.character].append(mention)
    if first > _MOST_FIRST_PERSON * len(reading.mentions):
        return
    for character, chain in sorted(chains.items(), key=lambda pair: -len(pair[1])):
        pronouns = reading.cast[character].pronouns
        is_named = any(mention.form == "name" for mention in chain)
        if pronouns and pronouns != "they" and is_named and len(chain) >= _FEWEST_MENTIONS:
            yield _retold(reading.text, chain, pronouns)
            return


def _retold(text: str, chain: Sequence[Mention], pronouns: Pronouns) -> Retelling:
    edits: list[Edit] = []
    named: dict[int, bool] = {}
    shift = 0
    for mention in chain:
        if edits and mention.start <= edits[-1].end + 2:  # Nested, or an appositive.
            continue
        end, word = mention.end, FIRST[mention.case]
        if mention.form != "pronoun" and mention.case in ("determiner", "possessive"):
            end += 2 if text.startswith(("'s", "’s"), end) else 1
        is_capital = word == "i" or not text[max(mention.start - 3, 0) : mention.start].strip(
            ' .!?"”\n'
        )
        named[mention.start + shift] = mention.form != "pronoun"
        shift += len(word) - (end - mention.start)
        edits.append(Edit(mention.start, end, word.capitalize() if is_capital else word))
    return Retelling(apply_edits(text, edits), pronouns, named)
