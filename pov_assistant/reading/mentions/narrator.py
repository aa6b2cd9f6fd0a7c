"""The mentions of the narrator and of the narrator's group."""

from dataclasses import replace
from itertools import pairwise

from pov_assistant.grammar import pronouns
from pov_assistant.lexicon.narration_words import NUMBERS
from pov_assistant.reading.answers import Answers
from pov_assistant.reading.encoder.words import NARRATION
from pov_assistant.reading.mentions.descriptions import descriptions_at
from pov_assistant.reading.mentions.placing import Placer
from pov_assistant.records import Flag, Mention
from pov_assistant.records.reading import Referent

_FIRST: dict[str, Referent] = {
    **dict.fromkeys([*pronouns.FIRST.values(), "meself"], "narrator"),
    **dict.fromkeys([*pronouns.FIRST_PLURAL.values(), "ourself"], "group"),
}
_SECOND: dict[str, Referent] = dict.fromkeys(pronouns.SECOND.values(), "narrator")
_SECOND["yourselves"] = "group"
_SEVERAL = (*NUMBERS, "both", "all", "each", "neither", "either", "none", "one", "rest")
_LOOKALIKES = ("i", "me", "my", "mine", "we", "us", "our", "you", "your")
_UNRELATED = 0.85
"""Training shows the reader far more look-alikes than a book has."""
_LEAST_DOUBT = 0.1


def find_narrator(
    answers: Answers, placer: Placer, person: int
) -> tuple[dict[int, Mention], list[Flag]]:
    """The mentions by their first word, and flags on the words that may have been misjudged."""
    found: dict[int, Mention] = {}
    flags: list[Flag] = []
    forms = _FIRST | _SECOND if person == 2 else _FIRST
    for at, word in enumerate(answers.words):
        if word.kind != NARRATION or (lower := word.text.lower()) not in forms:
            continue
        unrelated = answers.chance("meant", "nobody", at) if lower in _LOOKALIKES else 0.0
        unrelated = 1.0 if _is_one_of_initials(answers, at) else unrelated
        is_foreign = person == 2 and _FIRST.get(lower) == "narrator"
        if unrelated < _UNRELATED and not is_foreign:
            found[at] = _mention(answers, placer, at, forms[lower])
        if unrelated < _UNRELATED and is_foreign:
            reason = f"“{word.text}” is first person in a story told as “you”, so it was kept."
            flags.append(Flag(word.start, word.end, reason, "Left as it was", 1.0, "left-as-is"))
        elif _LEAST_DOUBT < unrelated < 0.995:
            outcome = "so it was kept" if unrelated >= _UNRELATED else "but it was changed"
            reason = f"“{word.text}” may be part of a name or a title, {outcome}."
            title = "Left as it was" if unrelated >= _UNRELATED else "Is this the narrator?"
            risk = 1.0 if unrelated >= _UNRELATED else round(unrelated, 3)
            flags.append(Flag(word.start, word.end, reason, title, risk, "left-as-is"))
    _mark_anticipation(answers, found)
    return found, flags


def _is_one_of_initials(answers: Answers, at: int) -> bool:
    """ "I. M. Pei", but not "So did I. A door banged" or "I. I. I."."""
    own, stop, letter, second_stop = (answers.lower(at + n) for n in range(4))
    is_initial = len(letter) == 1 and letter != "i" and answers.words[at + 2].text.isupper()
    return (own, stop, second_stop) == ("i", ".", ".") and is_initial


def _mention(answers: Answers, placer: Placer, at: int, referent: Referent) -> Mention:
    last = at + _is_counted(answers, at)
    if answers.lower(at) == "you" and (last > at or _is_plural_you(answers, at)):
        referent = "group"
    mention = placer.mention(at, last, referent, "pronoun")
    follows_another = mention.coordinated and answers.lower(at - 1) in ("and", "or", "nor", "&")
    is_described = answers.lower(at) == "me" and answers.lower(at - 2) in ("the", "a")
    is_described &= mention.role == "subject" or answers.lower(at - 1) in ("old", "new", "real")
    return replace(
        mention,
        needs_name=follows_another or is_described,
        descriptions=descriptions_at(answers, at) if referent == "narrator" else (),
    )


def _is_counted(answers: Answers, at: int) -> bool:
    """Whether a number belongs to the pronoun: "you two left", but not "it takes you two tries"."""
    if answers.lower(at) not in ("you", "we", "us") or answers.lower(at + 1) not in NUMBERS:
        return False
    return not answers.lower(at + 2).isalpha() or answers.best("role", at) == "subject"


def _is_plural_you(answers: Answers, at: int) -> bool:
    """You both, you are both, the two of you."""
    before, after = answers.lower(at - 1), answers.lower(at + 1)
    is_helped = after in ("are", "were", "'re", "have", "had", "'ve")
    is_subject = answers.best("role", at) == "subject"
    return (
        (before == "of" and answers.lower(at - 2) in _SEVERAL)
        or (is_helped and answers.lower(at + 2) == "both")
        or after in (("both", "guys", "all", "each") if is_subject else ("both", "guys"))
    )


def _mark_anticipation(answers: Answers, found: dict[int, Mention]) -> None:
    narrator = [at for at, mention in found.items() if mention.referent == "narrator"]
    for at, following in reversed(list(pairwise(narrator))):
        mention, later = found[at], found[following]
        if mention.case != "determiner" or mention.sentence != later.sentence:
            continue
        pairs = later.needs_name and later.coordinated and following - at < 6
        leads = later.anticipates or (later.case == "subject" and later.depth <= mention.depth)
        if (pairs and not _has_verb(answers, at, following)) or (
            leads and _is_fronted(answers, at, following)
        ):
            found[at] = replace(mention, anticipates=True)


def _is_fronted(answers: Answers, my: int, subject: int) -> bool:
    """Whether its phrase opens the subject's clause: "and in my haste I", "With my hood up, I"."""
    start, breaks = my, ("and", "but", ";", ":", "—", ".", "?", "!", '"', "")
    while answers.lower(start - 1) not in breaks and my - start < 20:
        if answers.words[start - 1].block != answers.words[my].block:
            break
        start -= 1
    return answers.lower(subject - 1) not in breaks and not _has_verb(answers, start, subject)


def _has_verb(answers: Answers, start: int, end: int) -> bool:
    return any(answers.best("verb", at) != "none" for at in range(start, end))
