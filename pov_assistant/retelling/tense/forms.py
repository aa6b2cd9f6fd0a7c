"""The forms that one verb could take in another tense."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pov_assistant.grammar.inflection import Variant
from pov_assistant.grammar.spelling import plainly
from pov_assistant.grammar.usage import usage_of
from pov_assistant.grammar.verbs import is_modifier, is_participle
from pov_assistant.records import Candidate, Meaning, Verb
from pov_assistant.records.reading import Tense
from pov_assistant.records.result import VerbForm

_SLIGHT = 0.02
"""The share of a form that the reader does not weigh, but that a writer may want."""
_NEXT_WORD = re.compile(r"[\s*_]*([\w'’-]*)")
_INVARIABLE = re.compile(
    r"(?:need|dare)(?:n'?t| not)\b|used to\b|(?:had|'d) (?:better|best)\b|(?:would|'d) rather\b"
    r"|should|ought|must(?:n|'ve| not\b)"
)
"""These are the same in either tense."""
_JOINED = re.compile(r"(?:,|\b(?:and|but|or|then))\s+(?:(?:then|never|[a-z]+ly)\s+)?$")
_CLAUSE_END = re.compile(r"[.!?;:“\"]|\b(?:who|which|that),")
_MODALS = ("can", "will", "may", "shall", "must")
_NO_BASE = ("", "have", "'ve", "’ve")
_AFTER_GOT = frozenset(
    "in into out up down off on over through past back away home here there used rid round around "
    "hold as so too very".split()
)
"""After these words, or an adjective, "has got" is not "has"."""
_OWNED = frozenset("a an the no to some all more one other this that enough little".split())
_NO_HOST = frozenset(["", "and", "but", "or", "so", "too", "now", "then", "before", "when", "if"])
"""A verb before one of these may end its clause, where it cannot be contracted."""
_FRONTED = re.compile(r"\b(?:how|what|who|where|as|than)(?:ever)?(?: \w+){1,4} $", re.IGNORECASE)
"""Nor can a "be" whose complement has gone before it: "how old she is in the picture"."""


def form(name: VerbForm, probability: float, variant: Variant = "", note: str = "") -> Candidate:
    return Candidate("", probability, "verb", note, Meaning(name, which=variant))


def is_invariable(text: str, verb: Verb) -> bool:
    words = plainly(text[verb.start : verb.end + 12]).lower()
    is_unreal = words.startswith("were") and not verb.agrees and not verb.plural
    is_inferred = verb.lemma == "must" and _main(text, verb) == "have"
    is_modal = verb.auxiliary or not words.startswith(("need", "dare", "should", "must"))
    is_modal |= words.startswith(("needn", "daren", "need not", "dare not"))
    return is_unreal or is_inferred or (is_modal and _INVARIABLE.match(words) is not None)


def is_perfect(verb: Verb) -> bool:
    return verb.lemma == "have" and verb.auxiliary


def is_modal_perfect(text: str, verb: Verb) -> bool:
    """As in "would have been" and "must have left"."""
    if not (verb.lemma in _MODALS and verb.main and _main(text, verb) == "have"):
        return False
    is_plain = text[verb.main.end : verb.main.end + 1].isspace()
    return is_plain and is_participle(_word_after(text, verb.main.end))


def chance(verb: Verb, tense: Tense) -> float:
    """That a verb takes this tense; for a past verb on the way to the past, the past perfect."""
    if tense == "present":
        return verb.to_present[1] if verb.to_present else 1.0
    keep, _, perfect = verb.to_past or (verb.tense == "past", 0.0, 0.0)
    return 1 - keep if verb.tense == "present" else perfect


def to_past(text: str, verb: Verb, change: float) -> Iterator[Candidate]:
    """For a verb in the present, given the probability that it changes."""
    if verb.lemma == "must":
        _, duty, guess = verb.to_past or (0.0, 1.0, 0.0)
        guess = (guess + _SLIGHT) / (guess + duty + 2 * _SLIGHT)
        yield form("past", change * (1 - guess), "had to")
        yield form("past", change * guess, "must have")
    elif _main(text, verb) == "got" and is_perfect(verb) and _can_lose_got(text, verb):
        owns = 0.9 if _owns(text, verb) else 0.1
        yield form("past", change * owns, "no got")
        yield form("past", change * (1 - owns))
    else:
        yield from _senses(text, verb, form("past", change))
    yield form("present", 1 - change)


def has_a_perfect(text: str, verb: Verb) -> bool:
    """Whether a past verb could be put in the past perfect, and is not in it."""
    if is_invariable(text, verb):
        return False
    if verb.auxiliary and verb.lemma != "be":
        return verb.lemma == "do" or (verb.lemma != "have" and _main(text, verb) not in _NO_BASE)
    return not (verb.lemma == "be" and verb.inverted and verb.main is None)


def can_share(text: str, first: Verb, second: Verb) -> bool:
    """Whether one "had" could serve both verbs: "had stood and waited"."""
    is_plain = not any(
        (verb.auxiliary and verb.lemma != "be") or _is_negative(text, verb) or verb.inverted
        for verb in (first, second)
    )
    has_one_subject = second.subject in (first.subject, None)
    return _are_joined(text, first, second) and is_plain and has_one_subject


def _are_joined(text: str, first: Verb, second: Verb) -> bool:
    between = text[first.end : second.start]
    return _JOINED.search(between) is not None and not _CLAUSE_END.search(between)


def shared(candidate: Candidate) -> Candidate:
    """A past perfect without its own "had"."""
    is_perfect = candidate.meaning == Meaning("past perfect")
    return (
        replace(candidate, meaning=Meaning("past perfect", which="shared"))
        if is_perfect
        else candidate
    )


def further_back(perfect: float) -> Iterator[Candidate]:
    """For a past verb in a story that is told in the present."""
    yield form("past", 1 - perfect)
    yield form("past perfect", perfect)


def to_present(text: str, verb: Verb, present: float) -> Iterator[Candidate]:
    """For a verb in the past, given the probability that it takes the present."""
    if verb.short >= _SLIGHT and usage_of(text).contracts and _can_shorten(text, verb):
        # Either reads well, so the other one is no cause for a flag.
        yield form("present", present * (verb.short >= 0.5), "short")
        yield form("present", present * (verb.short < 0.5))
    else:
        yield from _senses(text, verb, form("present", present))
    if is_perfect(verb) and verb.main:
        keep, _, simple = verb.to_present or (0.0, 1.0, 0.0)
        share = (simple + _SLIGHT) / (simple + keep + 2 * _SLIGHT)
        yield form("simple past", (1 - present) * share)
        yield form("past", (1 - present) * (1 - share))
    else:
        yield form("past", 1 - present)


def modal_to_present(
    text: str, verb: Verb, following: Verb | None, *, may_change: bool
) -> Iterator[Candidate]:
    """For "would have been", which may stay, or become "would be" or "will have been"."""
    keep, present, bare = verb.to_present or (1.0, 0.0, 0.0)
    bare += present * (not may_change)
    # A second participle that has a slot of its own would be left behind: "could stand and waited".
    is_shared = (
        following is not None and following.tense == "past" and _are_joined(text, verb, following)
    )
    yield form(verb.tense, keep + bare * is_shared)
    if not is_shared:
        yield form(verb.tense, bare, "no have")
    if may_change:
        yield form("present", present)


def _senses(text: str, verb: Verb, usual: Candidate) -> Iterator[Candidate]:
    """With the other sense where the spelling has two: "she's gone", "he lies"."""
    written = plainly(text[verb.start : verb.end]).lower()
    has_two = written in ("lie", "lies", "hang", "hangs")
    has_two |= written in ("'s", "'d", "ain't") and (
        verb.main is not None or is_participle(_word_after(text, verb.end))
    )
    if not has_two or _main(text, verb).endswith("ing") or usual.meaning is None:
        yield usual
        return
    yield replace(usual, probability=usual.probability * (1 - _SLIGHT))
    other = replace(usual.meaning, which="other sense")
    yield replace(usual, probability=usual.probability * _SLIGHT, meaning=other)


def _main(text: str, verb: Verb) -> str:
    return text[verb.main.start : verb.main.end].lower() if verb.main else ""


def _word_after(text: str, at: int) -> str:
    found = _NEXT_WORD.match(text, at)
    return found[1].lower() if found else ""


def _can_lose_got(text: str, verb: Verb) -> bool:
    return not _is_negative(text, verb) and not verb.inverted


def _is_negative(text: str, verb: Verb) -> bool:
    written = plainly(text[verb.start : verb.end]).lower()
    return written.endswith(("n't", "snt", "rent", "vent")) or _word_after(text, verb.end) in (
        "not",
        "never",
    )


def _owns(text: str, verb: Verb) -> bool:
    word = _word_after(text, verb.main.end if verb.main else verb.end)
    is_state = word.endswith(("er", "ed")) or word in ("worse", "old", "lost", "dark", "late")
    return word in _OWNED or not (word in _AFTER_GOT or (is_state and is_modifier(word)))


def _can_shorten(text: str, verb: Verb) -> bool:
    has_ending = verb.lemma == "be" or (verb.auxiliary and verb.lemma in ("have", "will"))
    is_followed = verb.main is not None or verb.lemma == "be"
    is_plain = has_ending and is_followed and not verb.contracted and not verb.inverted
    has_gap = verb.main is None and _FRONTED.search(text, max(verb.start - 40, 0), verb.start)
    is_second = text.endswith((" or I ", " nor I "), 0, verb.start)
    return (
        is_plain and not has_gap and not is_second and _word_after(text, verb.end) not in _NO_HOST
    )
