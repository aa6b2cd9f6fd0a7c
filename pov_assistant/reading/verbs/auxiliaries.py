"""The verb that follows an auxiliary, and what its form says of "'s" and "'d"."""

from pov_assistant.grammar.verbs import infinitives, is_base_form, is_modifier, is_participle
from pov_assistant.reading.answers import Answers
from pov_assistant.reading.encoder.words import NARRATION
from pov_assistant.reading.verbs.forms import is_surely_infinitive

_REACH = 7
_ENDS = (".", "?", "!", ";", ":", "to", "and", "but")
_DETERMINERS = frozenset("a an the my his her our their its some every".split())
_OBJECTS = _DETERMINERS | {"me", "him", "us", "them", "it", "you"}


def main_verb(answers: Answers, last: int) -> int | None:
    """The next infinitive or participle after the word with this number."""
    for at in range(last + 1, min(last + _REACH, len(answers.words))):
        word = answers.words[at]
        if (
            word.kind != NARRATION
            or word.text in _ENDS
            or answers.chance("verb", "none", at) <= 0.5
        ):
            break
        if is_surely_infinitive(answers.words, at):
            return at
        lower = answers.lower(at)
        can_be_verb = infinitives(lower) or lower.endswith(("ed", "ing"))
        is_adverb = lower in ("even", "still", "just", "last", "well", "long", "better", "best")
        if can_be_verb and not is_adverb and answers.lower(at + 1) != "-":
            is_plain = is_participle(lower) and not is_modifier(lower) and not is_base_form(lower)
            is_plain &= answers.lower(at - 1) not in _DETERMINERS and at - last <= 2
            if answers.best("nonfinite", at) == "yes" or is_plain:
                return at
    return None


def is_perfect_after(answers: Answers, at: int, main: int | None) -> bool:
    """Whether "'s", "'d" or "ain't" is "have". The reader says, unless `main` shows it."""
    following = "" if main is None else answers.lower(main)
    if following in ("been", "got", "gotten", "had"):
        return True
    if answers.lower(at) == "'d" and is_participle(following) != is_base_form(following):
        return is_participle(following)
    if main is not None and answers.lower(at) != "'d":
        if not is_participle(following):
            return False
        if answers.lower(main + 1) in _OBJECTS and following not in ("called", "named"):
            return True  # A passive has no object.
    return answers.best("sense", at) == "other"
