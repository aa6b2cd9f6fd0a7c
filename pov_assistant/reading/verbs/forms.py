"""What a verb's form alone settles, whatever a model says."""

from collections.abc import Sequence

from pov_assistant.grammar.verbs import MODALS, is_base_form, is_participle
from pov_assistant.reading.encoder.words import NARRATION, Word

_FINITE = frozenset("am 'm is are 're was were has 'll 'd".split())
_HOSTS = frozenset("he she it that there what who here".split())
"""After these, 's is never a possessive."""
_ADVERBS = frozenset("not never just already always ever only still once all both".split())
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
