"""Noun phrases that could stand for the narrator, as Chen and Bunescu draw them from the text."""

from pov_assistant.grammar.relations import RELATIONS
from pov_assistant.reading.answers import Answers
from pov_assistant.reading.mentions.names import is_person_noun

_LONGEST = 3


def descriptions_at(answers: Answers, at: int) -> tuple[str, ...]:
    """What the words after a mention of the narrator say of them.

    "I was a doctor" and "I, a doctor," give "the doctor"; "my old father" gives "my father".
    """
    if answers.lower(at) in ("my", "your"):
        noun = next((w for w in _phrase(answers, at + 1)[:2] if w in RELATIONS), None)
        return (f"my {noun}",) if noun else ()
    is_plain = answers.best("depth", at) == "0" and answers.lower(at) in ("i", "you")
    links = answers.lower(at + 1) in ("am", "'m", "was", "are", "'re", "were", ",")
    if not is_plain or not links or answers.lower(at + 2) not in ("a", "an", "the"):
        return ()
    words = _phrase(answers, at + 3)
    ends = [n for n, word in enumerate(words) if is_person_noun(word) and word[-1:] != "s"]
    if not ends or answers.lower(at + 4 + ends[-1]) in ("'s", "-", "?"):
        return ()
    return (f"the {words[ends[-1]]}",)


def _phrase(answers: Answers, start: int) -> list[str]:
    words: list[str] = []
    for at in range(start, start + _LONGEST):
        word = answers.lower(at)
        if not word.isalpha() or word in ("of", "and", "with", "to", "in", "for", "who", "that"):
            break
        if answers.best("verb", at) != "none":
            break
        words.append(word)
    return words
