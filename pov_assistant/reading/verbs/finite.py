"""The finite verbs of the narration, each with its lemma, tense and subject."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import cast

from pov_assistant.grammar.verbs import infinitives, is_base_form, is_known, is_participle, lemma_of
from pov_assistant.reading.answers import Answers
from pov_assistant.reading.verbs.auxiliaries import is_perfect_after, main_verb
from pov_assistant.reading.verbs.forms import is_have
from pov_assistant.records import Mention, Span, Verb
from pov_assistant.records.reading import Tense

_FIXED = {
    **dict.fromkeys(("am", "'m", "are", "'re", "is"), ("be", "present")),
    **dict.fromkeys(("was", "were"), ("be", "past")),
    **dict.fromkeys(("'ve", "has", "have"), ("have", "present")),
    **dict.fromkeys(("'ll", "wo", "will"), ("will", "present")),
    **dict.fromkeys(("ca", "can"), ("can", "present")),
    **dict.fromkeys(("sha", "shall"), ("shall", "present")),
    **{word: (word, "present") for word in ("may", "must", "ought", "do")},
    **{"could": ("can", "past"), "would": ("will", "past"), "might": ("may", "past")},
    **{"should": ("shall", "past"), "had": ("have", "past"), "did": ("do", "past")},
}
_BY_SENSE = {
    "'s": (("be", "present"), ("have", "present")),
    "'d": (("will", "past"), ("have", "past")),
    "ai": (("be", "present"), ("have", "present")),
}
_MODALS = ("will", "can", "shall", "may", "must", "ought")
_OBJECTS = frozenset("it the a my myself him her them his their this that".split())
_ONLY_SUBJECTS = ("she", "he", "they")
_RUN_TOGETHER = ("its", "heres", "whos", "nobodys", "everyones")
_SURE = 0.5
_POSSIBLE = 0.25

Three = tuple[float, float, float]


def find_verbs(answers: Answers, mentions: Mapping[int, Mention]) -> tuple[list[Verb], list[Verb]]:
    """The verbs, and the words that fall short of being one. `mentions` go by their last word.

    A verb's `confidence` is the probability that it is one, with that subject.
    """
    subjects = _Subjects(answers, mentions)
    found = [(at, subjects.of(number)) for number, at in enumerate(answers.verbs.tolist())]
    sure = [(at, subject) for at, (subject, _) in found if _finiteness(answers, at) >= _SURE]
    served = {subject for at, subject in sure if subject is not None and at < subject + 4}
    verbs, doubtful = [], []
    served_last: tuple[int, Verb] | None = None
    for number, (at, (subject, chance)) in enumerate(found):
        if not answers.lower(at)[-1].isalpha() or answers.lower(at) in ("n't", "be"):
            continue
        if _opens_compound(answers, at):
            continue
        mention = None if subject is None else mentions[subject]
        verb = _with_compound(answers, at, _verb(answers, at, subject, mention))
        if verb.tense == "past" and _has_no_past(answers.lower(at)):
            continue
        if answers.lower(at) in _RUN_TOGETHER:
            start = verb.end - 1
            verb = replace(verb, start=start, lemma="be", tense="present", contracted=True)
            verb = replace(verb, subject=None, person=3, plural=False)
        doer = int(answers.subjects[number][0])
        if served_last and served_last[0] == doer and _is_unmarked(answers, at, verb):
            verb = replace(verb, person=served_last[1].person, plural=served_last[1].plural)
        short = 0.0 if answers.short is None else round(float(answers.short[number]), 3)
        verb = replace(verb, confidence=round(_finiteness(answers, at) * chance, 3), short=short)
        # An "I" has a verb near it, so the only word that claims it needs less to go on.
        is_needed = subject not in served and subject is not None and answers.lower(subject) == "i"
        if _finiteness(answers, at) >= (0.15 if is_needed and subject == at - 1 else _SURE):
            verbs.append(verb)
            served_last = doer, verb
        else:
            doubtful.append(verb)
    return list(_apart(verbs)), doubtful


def _has_no_past(word: str) -> bool:
    """A noun can be a new verb in the present, but in the past it would have an ending."""
    is_verb = word in _FIXED or word in _RUN_TOGETHER or bool(infinitives(word))
    return is_known(word) and not is_verb and not word.endswith("d")


def _is_unmarked(answers: Answers, at: int, verb: Verb) -> bool:
    """Whether a verb after "and" shows its number in no way, and so has that of the one before."""
    is_joined = answers.lower(at - 1) in ("and", "then", "but", ",")
    return is_joined and verb.tense == "past" and verb.lemma != "be" and verb.subject is None


def _finiteness(answers: Answers, at: int) -> float:
    """In "re-read" the last part takes the ending, whichever part was taken for the verb."""
    own = 1 - answers.chance("verb", "none", at)
    if answers.lower(at - 1) == "-" and _opens_compound(answers, at - 2):
        return max(own, 1 - answers.chance("verb", "none", at - 2))
    return own


def _opens_compound(answers: Answers, at: int) -> bool:
    is_joined = (
        answers.lower(at + 1) == "-" and answers.is_glued(at + 1) and answers.is_glued(at + 2)
    )
    return (
        at >= 0
        and is_joined
        and answers.best("verb", at) != "none"
        and answers.chance("verb", "none", at + 2) < 0.95
    )


def _with_compound(answers: Answers, at: int, verb: Verb) -> Verb:
    """ "Double-check" is one verb, although only "double" was taken for one."""
    last = answers.lower(at + 2)
    is_joined = answers.lower(at + 1) == "-" and answers.is_glued(at + 1)
    if not (is_joined and answers.is_glued(at + 2) and is_base_form(last)):
        return verb
    return replace(verb, end=answers.words[at + 2].end, lemma=f"{answers.lower(at)}-{last}")


def _apart(verbs: list[Verb]) -> Iterator[Verb]:
    end = 0
    for verb in verbs:
        if verb.start >= end:
            yield verb
            end = verb.end


class _Subjects:
    """Finds the mention that is a verb's subject, in the verb's own paragraph."""

    def __init__(self, answers: Answers, mentions: Mapping[int, Mention]) -> None:
        self._answers, self._mentions = answers, mentions
        self._holder = {at: at for at in mentions}
        for first, last in zip(answers.first.tolist(), answers.last.tolist(), strict=True):
            if last in mentions and mentions[last].form == "name":  # The head of a name varies.
                self._holder.update((at, last) for at in range(first, last) if at not in mentions)
        self._narrators: dict[int, list[int]] = {}
        for at, mention in sorted(mentions.items()):
            if (mention.referent, mention.case) == ("narrator", "subject"):
                self._narrators.setdefault(mention.block, []).append(at)

    def of(self, number: int) -> tuple[int | None, float]:
        """The last word of the subject of the verb with this number, and its probability."""
        answers, at = self._answers, int(self._answers.verbs[number])
        block = answers.words[at].block
        if (beside := self._beside(at)) is not None:
            return beside, 1.0
        ranked = zip(
            answers.subjects[number].tolist(), answers.subject_chances[number], strict=True
        )
        likely = [(self._holder.get(word), float(chance)) for word, chance in ranked]
        likely = [(w if w is None or self._can_be(w, block) else None, p) for w, p in likely]
        first = (
            1.0 if answers.lower(at) in ("am", "'m") else answers.chance("agreement", "first", at)
        )
        before = self._mentions.get(at - 1) if answers.lower(at - 1) in _ONLY_SUBJECTS else None
        if before and not before.coordinated and before.block == block:
            return at - 1, 1.0
        own = [word for word in self._narrators.get(block, ()) if answers.lower(word) == "i"]
        if first >= _SURE and own:
            from_afar = next((word for word in reversed(own) if word < at), own[0])
            return next((word for word, p in likely if word in own and p > 0.1), from_afar), first
        subject, chance = likely[0]
        if subject in own and not self._mentions[subject].coordinated:
            if subject == at - 1 or (answers.best("verb", at) == "past" and first >= _POSSIBLE):
                return subject, chance
            return None, 1 - first
        return subject, max(chance, 1 - first) if own else 1.0

    def _beside(self, at: int) -> int | None:
        """The subject of an ending ("I've") is its host, and that of a tag or "so do I" follows."""
        answers = self._answers
        if answers.lower(at).startswith("'") and at - 1 in self._mentions:
            return at - 1
        after = at + 1 + (answers.lower(at + 1) == "n't")
        is_tag = answers.lower(at - 1) == "," and answers.lower(after + 1) == "?"
        is_echo = answers.lower(at - 1) in ("so", "neither", "nor") and answers.lower(at) in _FIXED
        is_echo &= answers.lower(after) in (*_ONLY_SUBJECTS, "i", "we")
        return after if (is_tag or is_echo) and after in self._mentions else None

    def _can_be(self, word: int, block: int) -> bool:
        mention = self._mentions[word]
        return mention.block == block and mention.case != "determiner"


def _verb(answers: Answers, at: int, subject: int | None, mention: Mention | None) -> Verb:
    word, own = answers.lower(at), answers.words[at]
    is_other_sense = answers.best("sense", at) == "other"
    last = at + (answers.lower(at + 1) in ("n't", "not") and answers.is_glued(at + 1))
    if (settled := is_have(answers.words, at)) is not None:
        is_other_sense = settled
    elif word in _BY_SENSE:
        is_other_sense = is_perfect_after(answers, at, main_verb(answers, last))
    lemma, tense = _lemma_and_tense(answers, at, is_other_sense)
    lemma = "do" if _is_does(answers, at) else lemma
    inverted = subject is not None and at < subject <= last + 4
    inverted |= answers.lower(last + 1) in ("it", "there", "you") and _is_question(answers, at)
    following = main_verb(answers, last) if lemma in (*_MODALS, "be", "have", "do") else None
    main = None if following is None else answers.words[following]
    if lemma in _MODALS:  # But "I will it to move".
        auxiliary = main is not None or inverted or answers.lower(last + 1) not in _OBJECTS
    else:
        auxiliary = answers.best("auxiliary", at) == "yes" or (lemma == "do" and last > at)
        auxiliary |= (
            lemma == "have" and following == at + 1 and is_participle(answers.lower(at + 1))
        )
    person, plural = _agreement(answers, at, subject, mention)
    is_fixed = word == "ai" or (word == "were" and not plural and (person != 2 or is_other_sense))
    is_fixed |= word in ("need", "dare") and answers.lower(at + 1) in ("n't", "not")
    return Verb(
        own.start,
        answers.words[last].end,
        lemma=lemma,
        tense=tense,
        subject=mention.start if mention else None,
        person=person,
        plural=plural,
        agrees=not is_fixed and not (plural and mention is not None and mention.coordinated),
        contracted=word[0] == "'",
        auxiliary=auxiliary,
        inverted=inverted,
        main=Span(main.start, main.end) if main and auxiliary else None,
        other_sense=is_other_sense and lemma in ("lie", "hang"),
        to_past=cast(Three, answers.row("to_past", at)),
        to_present=cast(Three, answers.row("to_present", at)),
        past=round(answers.chance("verb", "past", at) / max(_finiteness(answers, at), 1e-3), 3),
    )


def _is_does(answers: Answers, at: int) -> bool:
    """As in "What's she want?"."""
    if answers.lower(at) != "'s" or answers.lower(at + 1) not in ("she", "he", "it"):
        return False
    word = answers.lower(at + 2)
    is_infinitive = is_base_form(word) and not is_participle(word) and word != "like"
    return is_infinitive and main_verb(answers, at) == at + 2


def _lemma_and_tense(answers: Answers, at: int, is_other_sense: bool) -> tuple[str, Tense]:
    word = answers.lower(at)
    if known := _BY_SENSE[word][is_other_sense] if word in _BY_SENSE else _FIXED.get(word):
        return known[0], cast(Tense, known[1])
    if answers.chance("verb", "past", at) > answers.chance("verb", "present", at):
        return lemma_of(word, "VBD"), "past"
    takes_s = word.endswith("s") and answers.best("agreement", at) == "singular"
    return lemma_of(word, "VBZ") if takes_s else word, "present"


def _agreement(
    answers: Answers, at: int, subject: int | None, mention: Mention | None
) -> tuple[int, bool]:
    """The person of the subject as written, and whether it is plural."""
    word, agreement = answers.lower(at), answers.best("agreement", at)
    pronoun = "" if subject is None else answers.lower(subject)
    is_summed = subject is not None and (
        answers.lower(subject - 1) == "and"
        or (answers.lower(subject + 1) == "and" and subject + 2 < at)
    )
    if mention is not None and mention.coordinated and (agreement == "plural" or is_summed):
        return 3, True
    if mention is not None and mention.referent != "other" and mention.case == "subject":
        return 1 if pronoun[0] in "imwu" else 2, mention.referent == "group"
    if pronoun in ("she", "he") or word in ("is", "'s", "has", "does", "was"):
        return 3, False
    if agreement == "first" and word not in ("are", "were", "'re"):
        return 1, False
    return 3, agreement == "plural" or pronoun == "they" or word in ("are", "were", "'re")


def _is_question(answers: Answers, at: int) -> bool:
    ends = (answers.lower(i) for i in range(at, at + 30) if answers.lower(i) in (".", "?", "!", ""))
    return next(ends, "") == "?" and not answers.lower(at - 1).isalpha()
