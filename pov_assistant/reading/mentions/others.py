"""The mentions of everyone but the narrator, in the narration and in speech."""

from collections.abc import Container
from typing import cast

from pov_assistant.reading.answers import Answers
from pov_assistant.reading.encoder.tokens import HE, PRONOUN_CLASSES, SHE, THEY
from pov_assistant.reading.mentions.names import parse_name
from pov_assistant.reading.mentions.placing import Placer
from pov_assistant.records import Mention
from pov_assistant.records.reading import Form, Pronouns

_CALLED: dict[int, Pronouns] = {SHE: "she", HE: "he", THEY: "they"}
_GENDERS: dict[str, Pronouns] = {"she": "she", "he": "he", "plural": "they", "they": "they"}
_CLEAR_GENDER = 0.7
_NO_PERSON = 0.7


def find_others(answers: Answers, placer: Placer, taken: Container[int]) -> dict[int, Mention]:
    """By their last word. `taken` are the words that stand for the narrator or their group."""
    found = {}
    for first, last in zip(answers.first.tolist(), answers.last.tolist(), strict=True):
        word = answers.words[last]
        if last in taken or not word.text[-1].isalnum() or word.text[0] == "'":
            continue
        if (kind := PRONOUN_CLASSES.get(word.text.lower())) is not None:
            if kind in _CALLED and (kind != THEY or _is_person(answers, last)):
                found[last] = placer.mention(last, last, "other", "pronoun", _CALLED[kind])
        else:
            form = max(("name", "noun"), key=lambda form: answers.chance("mention", form, last))
            first = _opening(answers, first, last, is_name=form == "name")
            called = _gender(answers, last) or _listed_gender(answers, first, last, form)
            found[last] = placer.mention(first, last, "other", cast(Form, form), called)
    # "Tom" in "Tom Reed" is no mention of its own.
    return {
        at: mention
        for at, mention in found.items()
        if not (mention.form == "name" and at + 1 in found and _goes_on(mention, found[at + 1]))
    }


def _goes_on(name: Mention, following: Mention) -> bool:
    return following.form == "name" and following.start <= name.start


def _is_person(answers: Answers, at: int) -> bool:
    return answers.chance("meant", "nobody", at) < _NO_PERSON


def _gender(answers: Answers, at: int) -> Pronouns | None:
    gender = answers.best("gender", at)
    return _GENDERS[gender] if answers.chance("gender", gender, at) >= _CLEAR_GENDER else None


def _listed_gender(answers: Answers, first: int, last: int, form: str) -> Pronouns | None:
    name = " ".join(word.text for word in answers.words[first : last + 1])
    return parse_name(name).pronouns if form == "name" else None


def _opening(answers: Answers, first: int, last: int, *, is_name: bool) -> int:
    """The first word, within the last one's paragraph and kind of text, and past any mark."""
    words = answers.words
    while first < last:
        word = words[first]
        fits = word.text[0].isupper() if is_name else word.text[0].isalnum()
        is_broken = any(w.text in (",", ";", "?", "!") for w in words[first:last])
        if (
            fits
            and not is_broken
            and (word.block, word.kind) == (words[last].block, words[last].kind)
        ):
            break
        first += 1
    return first
