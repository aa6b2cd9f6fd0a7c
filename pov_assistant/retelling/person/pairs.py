"""The order of a pair: "My brothers and I" becomes "Mara and her brothers"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pov_assistant.records import Candidate, Mention, Reading, Slot, Span
from pov_assistant.records.spans import starting_in
from pov_assistant.retelling.cast import CorrectedCast

_REACH = 8
_AND = re.compile(r",?\s+(?:and|&)\s+", re.IGNORECASE)
_COMMA = re.compile(r",\s+")
_OWNED = re.compile(r"\w+(?:\s+[\w'’-]+){1,4}?(?=\s+(?:and|&)\s+\Z)", re.IGNORECASE)
_OTHER_ORDER = 0.1
"""The share of the order that is not proposed."""


def with_partner(
    reading: Reading, index: int, slot: Slot, cast: CorrectedCast | None = None
) -> Slot:
    """The narrator's slot, not yet pinned, with the candidates that put them first in a pair.

    Those lead where the partner is the narrator's own, since "her" must follow the name that it
    stands for. `cast` tells whether "Mom" has become such a partner.
    """
    if reading.mentions[index].case == "determiner":
        if not _will_follow(reading, index):
            return slot
        ranked = sorted(slot.candidates, key=lambda candidate: candidate.kind != "pronoun")
        chances = sorted((candidate.probability for candidate in ranked), reverse=True)
        candidates = [replace(c, probability=p) for c, p in zip(ranked, chances, strict=True)]
        return replace(slot, candidates=tuple(candidates), flag=None)
    partner = _partner(reading, index)
    if partner is None:
        return slot
    is_owned = _is_owned(reading, partner)
    is_owned |= cast is not None and cast.is_relative(reading.text[partner.start : partner.end])
    name = next((c for c in slot.candidates if c.kind == "name"), None)
    pronoun = next((c for c in slot.candidates if c.kind == "pronoun"), None)
    if is_owned:
        proposed, others = [*map(_swapped, slot.candidates)], [name] if name else []
    else:
        proposed, others = [*slot.candidates], [_swapped(c) for c in (name, pronoun) if c]
    candidates = [
        *(replace(c, probability=round(c.probability * (1 - _OTHER_ORDER), 4)) for c in proposed),
        *(replace(c, probability=round(_OTHER_ORDER / len(others), 4)) for c in others),
    ]
    candidates[1:] = sorted(candidates[1:], key=lambda candidate: -candidate.probability)
    return replace(slot, candidates=tuple(candidates), partner=partner)


def _swapped(candidate: Candidate) -> Candidate:
    meaning = candidate.meaning and replace(candidate.meaning, swaps=True)
    return replace(candidate, note="Moved to the front", meaning=meaning)


def _is_owned(reading: Reading, partner: Span) -> bool:
    opening = starting_in(reading.mentions, partner.start, partner.start + 1)
    return any(mention.referent == "narrator" for mention in opening)


def _will_follow(reading: Reading, index: int) -> bool:
    """Whether a "my" is in a pair or list in which the narrator moves to the front."""
    later = range(index + 1, min(index + _REACH, len(reading.mentions)))
    partners = filter(None, (_partner(reading, at) for at in later))
    start = reading.mentions[index].start
    return any(partner.start <= start and _is_owned(reading, partner) for partner in partners)


def _partner(reading: Reading, index: int) -> Span | None:
    """The other half of the narrator's pair, or the first of their list."""
    text, mention = reading.text, reading.mentions[index]
    if mention.referent != "narrator" or not mention.coordinated:
        return None
    near = reading.mentions[max(0, index - _REACH) : index]
    before = [m for m in near if m.sentence == mention.sentence]
    partner = _phrase_before(text, before, mention.start, _AND)
    if partner is None:  # "My dog" is no person, and so no mention.
        owner = before[-1] if before else None
        if owner is None or (owner.referent, owner.case) != ("narrator", "determiner"):
            return None
        owned = _OWNED.match(text, owner.start, mention.start)
        return Span(*owned.span()) if owned and owner.anticipates else None
    listed = [m for m in before if m.coordinated or m.role in (mention.role, "possessor")]
    while earlier := _phrase_before(text, listed, partner.start, _COMMA):
        partner = earlier
    return partner


def _phrase_before(
    text: str, mentions: Sequence[Mention], at: int, gap: re.Pattern[str]
) -> Span | None:
    """The name or noun phrase that only this gap parts from an offset."""
    nouns = [m for m in mentions if m.form != "pronoun"]
    last = next((m for m in nouns if m.end < at and gap.fullmatch(text, m.end, at)), None)
    if last is None:
        return None
    start = last.start
    for other in reversed(mentions):  # "My brother Tom" and "Tom's sister" are one phrase each.
        between = text[other.end : start]
        is_owner = other.case == "determiner" and re.fullmatch(r"(?:\W+s)?\s+", between)
        if other.start < start and (is_owner or (other.form == "noun" and between.isspace())):
            start = other.start
    return Span(start, last.end)
