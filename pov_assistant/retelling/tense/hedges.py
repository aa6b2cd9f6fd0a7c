"""A bare "I think" or "I suppose", which a narrator who no longer looks back can do without."""

import re

from pov_assistant.records import Reading, Span, Verb

_HEDGE = re.compile(r"I\s+(?:think|suppose|guess|believe|imagine|expect|reckon|fancy|suspect)$")
_COMMA_BEFORE = re.compile(r"(?<=\w),\s+$")
_AFTER = re.compile(r",|(?=[.!?;])")
_CLAUSE = re.compile(r",?\s+(?:that\s+(?=(?:I|s?he|we|they|it|the|my)\b))?(?=\w)")
_NO_SUBJECT = re.compile(
    r"^(?:of|about|so|not|in|back|to|him|them|me|us)\b|^$"
    r"|\b(?:and|but|or|then|when|if|because|as|before|until|while|who|what|which)\b"
)
"""Before the next verb, these show that it starts no clause: "I believe him and nod"."""


def hedge_at(reading: Reading, verb: Verb, following: Verb | None) -> Span | None:
    """The words to drop, with their commas. `following` is the next verb."""
    text = reading.text
    if not (hedge := _HEDGE.search(text, max(verb.start - 3, 0), verb.end)):
        return None
    comma = _COMMA_BEFORE.search(text, max(hedge.start() - 4, 0), hedge.start())
    if comma and (after := _AFTER.match(text, verb.end)):  # It was June, I think.
        return Span(comma.start(), after.end())
    clause = _CLAUSE.match(text, verb.end)
    if not clause or not following or not reading.opens_sentence(hedge.start()):
        return None
    between = text[clause.end() : following.start]
    is_bare = len(between.split()) <= 4 and not re.search(r"[.,;:!?]", between)
    if is_bare and not _NO_SUBJECT.search(between):  # I suppose he was right.
        return Span(hedge.start(), clause.end())
    return None
