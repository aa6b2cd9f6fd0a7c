"""Turns the words that stand for people into mentions, each with its place in its sentence."""

from bisect import bisect_right
from collections.abc import Sequence
from math import log
from typing import Literal, cast

from pov_assistant.grammar import pronouns
from pov_assistant.grammar.verbs import infinitives
from pov_assistant.lexicon.narration_words import SPEECH_VERBS
from pov_assistant.reading.answers import Answers
from pov_assistant.reading.encoder.words import NARRATION, SPEECH
from pov_assistant.records import Mention
from pov_assistant.records.reading import Case, Form, Pronouns, Referent, Role

_CASES: dict[str, Case] = {
    form: case
    for forms in (pronouns.FIRST, pronouns.FIRST_PLURAL, pronouns.SECOND, *pronouns.THIRD.values())
    for case, form in forms.items()
}
_OPEN_CASES: dict[str, tuple[Case, ...]] = {
    "her": ("object", "determiner"),
    "his": ("determiner", "possessive"),
    "you": ("subject", "object"),
}
_LONGEST_PAIR, _LONGEST_SUBJECT = 8, 40


class Placer:
    def __init__(self, answers: Answers, sentences: Sequence[range]) -> None:
        self._answers, self._sentences = answers, sentences
        self._starts = [sentence.start for sentence in sentences]
        chances = answers.chances["verb"][answers.verbs, 0]
        pairs = zip(answers.subjects[:, 0].tolist(), answers.verbs.tolist(), chances, strict=True)
        self._verb_of = {subject: verb for subject, verb, none in reversed([*pairs]) if none < 0.5}

    def sentence_of(self, at: int) -> int:
        return max(bisect_right(self._starts, at) - 1, 0)

    def mention(
        self, first: int, last: int, referent: Referent, form: Form, called: Pronouns | None = None
    ) -> Mention:
        """The mention that these words make. A pronoun speaks by its first word: "you two"."""
        answers = self._answers
        at = first if form == "pronoun" else last
        word = answers.words[at]
        is_paired = self._is_paired(first, last, at)
        case = self._case(at, form, is_paired)
        logits = (answers.chance(f"named_{key}", "name", at) for key in ("she", "he", "they"))
        return Mention(
            answers.words[first].start,
            answers.words[last].end,
            referent=referent,
            form=form,
            case=case,
            role=self._role(at, case),
            depth=int(answers.best("depth", at)),
            pronouns=called,
            scene=word.scene,
            block=word.block,
            sentence=self.sentence_of(at),
            capital=self._capital(first),
            coordinated=is_paired and case in ("subject", "object"),
            speech_tag=case == "subject" and self._tags_speech(first, last),
            generic=round(answers.chance("meant", "everyone", at), 3) if form == "pronoun" else 0.0,
            leans=tuple(map(_logit, logits)) if form == "pronoun" and answers.links else (),
            viewpoint=round(answers.chance("viewpoint", "yes", at), 3),
            absent=round(answers.chance("presence", "absent", at), 3) if answers.links else 0.0,
        )

    def _is_paired(self, first: int, last: int, at: int) -> bool:
        around = {self._answers.lower(i) for i in (first - 1, last + 1)}
        is_joined = not around.isdisjoint(("and", "or", "nor", ",", "&"))
        return is_joined and (
            self._answers.best("paired", at) == "yes" or self._follows_a_subject(first)
        )

    def _follows_a_subject(self, first: int) -> bool:
        """In "Tom and I" at a sentence's start, no verb has come that could end a clause."""
        answers, start = self._answers, self._starts[self.sentence_of(first)]
        if answers.lower(first - 1) != "and" or not 2 <= first - start <= _LONGEST_PAIR:
            return False
        is_person = answers.best("mention", first - 2) != "none"
        return is_person and all(answers.best("verb", at) == "none" for at in range(start, first))

    def _case(self, at: int, form: Form, is_paired: bool) -> Case:
        answers, word = self._answers, self._answers.lower(at)
        is_subject = at in self._verb_of or (
            answers.best("role", at) == "subject" and self._verb_comes(at)
        )
        if form != "pronoun":
            is_plural = answers.lower(at + 1) == "'" and word[-1] == "s" and not is_subject
            owns = answers.lower(at + 1) == "'s" and answers.best("verb", at + 1) == "none"
            if not (owns or is_plural) or not answers.is_glued(at + 1):
                return "subject" if is_subject else "object"
            stands_alone = not answers.lower(at + 2)[:1].isalnum()
            return self._likelier(at, at + 2, ("determiner", "possessive"), stands_alone)
        if word in _OPEN_CASES:
            return self._likelier(at, at + 1, _OPEN_CASES[word], False)
        case = _CASES.get(word, "reflexive")
        if is_paired and case in ("subject", "object") and word in ("i", "me"):
            # "Me and Tom went", "between Tom and I": the pair's place decides.
            is_subject = answers.best("role", at) == "subject" or at in self._verb_of
            return "subject" if is_subject or (word == "i" and self._verb_follows(at)) else "object"
        return case

    def _verb_comes(self, at: int) -> bool:
        end = min(self._sentences[self.sentence_of(at)].stop, at + _LONGEST_SUBJECT)
        return any(self._answers.best("verb", i) != "none" for i in range(at + 1, end))

    def _verb_follows(self, at: int) -> bool:
        ahead = range(at + 1, min(at + 4, len(self._answers.words)))
        return any(self._answers.best("verb", i) != "none" for i in ahead)

    def _likelier(self, at: int, after: int, cases: tuple[Case, ...], leans_to_last: bool) -> Case:
        """`after` is the next word. No sentence ends in "my", unless it trails off."""
        is_end = self._answers.lower(after) in (".", "!", "?", ";")
        if is_end and self._answers.lower(after + 1) != "." and "determiner" in cases:
            return cases[cases[0] == "determiner"]
        first, last = (self._answers.chance("case", case, at) for case in cases)
        if first + last < 0.5 and "possessive" in cases:
            return cases[leans_to_last]
        return cases[last > first]

    def _role(self, at: int, case: Case) -> Role:
        if case in ("determiner", "possessive"):
            return "possessor"
        if case == "subject":
            return "subject"
        return "other" if self._answers.best("role", at) == "other" else "object"

    def _capital(self, at: int) -> Literal["none", "first", "all"]:
        words = self._answers.words
        written = words[at].text
        if written != "I":
            is_shouted = written.isupper() and len(written) > 1
            return "all" if is_shouted else "first" if written[0].isupper() else "none"
        sentence = self._sentences[self.sentence_of(at)]
        near = [words[i].text for i in range(at - 1, at + 3) if i in sentence and i != at]
        near = [text for text in near if text[-1].isalpha()]
        if len(near) > 1 and all(map(str.isupper, near)):
            return "all"
        opens = not any(words[i].text[0].isalnum() for i in range(at - 1, sentence.start - 1, -1))
        return cast(Literal["none", "first"], "first" if opens else "none")

    def _tags_speech(self, first: int, last: int) -> bool:
        words, verb = self._answers.words, self._verb_of.get(last)
        if verb is None or words[last].kind != NARRATION:
            return False
        around = (min(first, verb) - 1, max(last, verb) + 2)
        is_beside = any(0 <= at < len(words) and words[at].kind == SPEECH for at in around)
        return is_beside and not SPEECH_VERBS.isdisjoint(infinitives(self._answers.lower(verb)))


def _logit(chance: float) -> float:
    chance = min(max(chance, 1e-3), 1 - 1e-3)
    return round(log(chance / (1 - chance)), 2)
