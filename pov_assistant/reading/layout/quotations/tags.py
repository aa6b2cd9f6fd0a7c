"""Patterns for a speech tag's subject, and for the tense of a tag or of the words beside it."""

import re

SUBJECT = (
    r"(?:I|you|he|she|we|they|(?:the|my|his|her|our|your|their|an?) (?:[\w-]+ ){0,2}?[\w-]+"
    r"|(?:[A-Z]\w*\.? ){0,2}[A-Z]\w+)"
)
_PAST = re.compile(r"\b(?:\w+ed|said|told|began|went|thought|wrote)\b")
_PRESENT = re.compile(
    r"(?<!\bto )\b(?i:am|is|are|has|does|can|will|shall)\b(?<!\bthe will)(?<!\ba can)"
    r"|\b(?:I|[Ww]e|[Yy]ou|[Tt]hey) (?:have|do|know|want|think|need|love|hate|hope|feel|like)\b"
    r"|['’](?:m|re|ll)\b|\b(?:I|[Ww]e|[Yy]ou)['’]ve\b"
    r"|\b(?i:(?:do|does|is|are|ca|wo|have|has)n['’]t|(?:it|that|he|she|there|what|let)['’]s)\b"
)


def is_past(tag: str) -> bool:
    return bool(_PAST.search(tag))


def is_present(words: str) -> bool:
    return bool(_PRESENT.search(words))
