"""A mention's words: their case, capitals, apostrophe and number."""

import re

from pov_assistant.records import Mention
from pov_assistant.records.reading import Case

_PRONOUN_AGREEMENT = {
    "i": (1, False),
    "we": (1, True),
    "you": (2, False),
    "he": (3, False),
    "she": (3, False),
    "it": (3, False),
    "they": (3, True),
}
_APOSTROPHES = {
    "'": '"',
    "’": "“",
    "&rsquo;": "&ldquo;",
    "&#8217;": "&#8220;",
    "&#39;": "&#34;",
    "\\'": '\\"',
}
"""Each with the quotation mark that goes with it."""
_PLURAL = re.compile(r"^(they|we|you|both)\b|\b(and|&|of them)\b", re.IGNORECASE)


def apostrophe_of(text: str) -> str:
    """The apostrophe that the writer uses, or that would go with their quotation marks."""
    counts = {mark: text.count(mark) for mark in _APOSTROPHES}
    counts["'"] -= counts["\\'"]
    if counts["'"] == counts["’"] == max(counts.values()):
        counts = {mark: text.count(quote) for mark, quote in _APOSTROPHES.items()}
        counts["'"] -= counts["\\'"]
    return max(counts, key=counts.__getitem__)


def in_case(name: str, case: Case, apostrophe: str) -> str:
    return f"{name}{apostrophe}s" if case in ("determiner", "possessive") else name


def with_capitals(words: str, mention: Mention) -> str:
    if mention.capital == "all":
        return words.upper()
    return words[:1].upper() + words[1:] if mention.capital == "first" else words


def looks_plural(words: str) -> bool:
    """Whether a writer's own wording takes the verbs of "they": "Mara and Tom"."""
    return _PLURAL.search(words) is not None


def agreement_of(
    words: str, *, is_name: bool = False, was_plural: bool = False
) -> tuple[int, bool]:
    """The person of a new subject, and whether it is plural. A name is one person's.

    In place of a plural, "the children" is plural too, but not "Mara".
    """
    if is_name:
        return 3, False
    stays_plural = was_plural and (not words.istitle() or words.endswith("s"))
    return _PRONOUN_AGREEMENT.get(words.lower(), (3, stays_plural or looks_plural(words)))
