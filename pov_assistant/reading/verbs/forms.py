"""What a verb's form alone settles, whatever a model says."""

from collections.abc import Sequence

from pov_assistant.grammar.verbs import MODALS, infinitives, is_base_form, is_participle, shape
from pov_assistant.reading.encoder.words import NARRATION, Word

_FINITE = frozenset("am 'm is are 're was were has 'll 'd".split())
_HOSTS = frozenset("he she it that there what who here".split())
"""After these, 's is never a possessive."""
_ADVERBS = frozenset("not never just already always ever only still once all both".split())
_HAVE = frozenset("'s 've 'd has have had".split())
_AFTER_HAD = frozenset("better best no a an the nothing little".split())


def _lower(words: Sequence[Word], at: int) -> str:
    return words[at].text.lower() if 0 <= at < len(words) else ""


def is_surely_finite(words: Sequence[Word], at: int) -> bool:
    word, following = _lower(words, at), _lower(words, at + 1)
    if words[at].kind != NARRATION or (words[at].text.isupper() and word == "am"):
        return False
    if word in MODALS and following in ("be", "have"):
        return True
    if word == "'s":
        return _lower(words, at - 1) in _HOSTS or following == "been"
    is_hour = word == "am" and _lower(words, at - 1).isdigit()
    is_negated = following == "n't" and words[at + 1].end - words[at + 1].start > 2
    return (word in _FINITE and not is_hour) or is_negated


def is_surely_infinitive(words: Sequence[Word], at: int) -> bool:
    """The "be" or "have" after a modal."""
    if _lower(words, at) not in ("be", "have"):
        return False
    before = at - 1
    while _lower(words, before) in _ADVERBS or _lower(words, before) == "n't":
        before -= 1
    return _lower(words, before) in ("would", "could", "should", "might", "must", "'d", "'ll")


def is_surely_participle(words: Sequence[Word], at: int) -> bool:
    """As in "she's got" and "and taken". After its subject it may be dialect: "I seen"."""
    word, before = _lower(words, at), at - 1
    if word != "got" and not (word.endswith(("en", "wn", "ne")) and shape(word) == "other"):
        return False
    while _lower(words, before) in _ADVERBS or _lower(words, before) == "n't":
        before -= 1
    if word == "got":
        return _lower(words, before) in _HAVE
    return bool(infinitives(word)) and _lower(words, before) in (*_HAVE, "and", "but", "or", "then")


def is_have(words: Sequence[Word], at: int) -> bool | None:
    """Whether 's is "has" or 'd is "had"; None if the next word does not show it."""
    after = at + 1
    while _lower(words, after) in _ADVERBS:
        after += 1
    word, following = _lower(words, at), _lower(words, after)
    if word == "'s":
        return True if following in ("been", "got", "had") else None
    if word != "'d":
        return None
    if following in ("'ve", "have", "rather", "sooner"):
        return False
    if following in _AFTER_HAD:
        return True
    is_perfect = is_participle(following)
    return None if is_perfect == is_base_form(following) else is_perfect
