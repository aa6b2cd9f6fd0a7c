"""A mention's words: their case, capitals, apostrophe and number."""

from pov_assistant.grammar.number import number_of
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


def in_place(typed: str, mention: Mention) -> str:
    """A writer's own words with the capital that their place calls for.

    In mid-sentence "The twins" loses its capital, and "The Doctor" is taken to be meant.
    """
    article, _, rest = typed.partition(" ")
    if mention.capital == "none" and article in ("The", "A", "An") and rest.islower():
        return typed.lower()
    return with_capitals(typed, mention)


def looks_plural(words: str) -> bool:
    """Whether a writer's own wording takes the verbs of "they": "Mara and Tom"."""
    return number_of(words).plural


def agreement_of(words: str, *, is_name: bool = False) -> tuple[int, bool]:
    """The person of a new subject, and whether it is plural. A name is one person's."""
    if is_name:
        return 3, False
    return _PRONOUN_AGREEMENT.get(words.lower()) or (3, looks_plural(words))
