"""Mentions from spaCy's parse, each with its case, role and capitals."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from pov_assistant.grammar import pronouns
from pov_assistant.lexicon import narration_words as words
from pov_assistant.reading.mentions.descriptions import descriptions_at
from pov_assistant.reading.mentions.lookalikes import verdict_on
from pov_assistant.reading.mentions.people import Person
from pov_assistant.reading.syntax.tokens import (
    SUBJECTS,
    depth_of,
    first_conjunct,
    near,
    opens_sentence,
    span_of,
    verb_after,
    verb_lemmas,
    word_at,
)
from pov_assistant.reading.verbs.subjects import partner, you_is_subject
from pov_assistant.records import Mention
from pov_assistant.records.reading import Case, Referent, Role

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_Forms = dict[str, tuple[Referent, Case]]
_FIRST: _Forms = {
    **{form: ("narrator", case) for case, form in pronouns.FIRST.items()},
    **{form: ("group", case) for case, form in pronouns.FIRST_PLURAL.items()},
    "meself": ("narrator", "reflexive"),
    "ourself": ("group", "reflexive"),
}
_SECOND: _Forms = {
    **{form: ("narrator", case) for case, form in pronouns.SECOND.items()},
    "yourselves": ("group", "reflexive"),
}
_THIRD_CASES = {form: case for forms in pronouns.THIRD.values() for case, form in forms.items()}
_SEVERAL = ("two", "three", "four", "five", "six", "both", "all", "each", "neither", "either")


def is_stand_in(token: Token) -> bool:
    """Whether `cut_pieces` put the word in the place of a quotation or a title."""
    return token.text in ("Yes", "Hamlet") and word_at(token, -1) == '"'


def narrator_pronouns(doc: Doc, text: str, person: int) -> Iterator[tuple[Token, str]]:
    for token in doc:
        if token.lower_ in _FIRST or (person == 2 and token.lower_ in _SECOND):
            verdict = verdict_on(token, text[token.idx : token.idx + len(token)])
            if verdict != "unrelated":
                yield token, "unsure" if person == 2 and token.lower_ in _FIRST else verdict


def own_mention(token: Token, text: str, sentence: int, continued: bool) -> Mention:
    referent, case = _FIRST.get(token.lower_) or _SECOND[token.lower_]
    other_half = None if case == "determiner" else partner(token)
    if token.lower_ == "you":
        is_subject = you_is_subject(token) or (
            first_conjunct(token).dep_ in SUBJECTS and other_half
        )
        case = "subject" if is_subject else "object"
        referent = "group" if _is_plural_you(token) else referent
    elif other_half is not None and case in ("subject", "object"):
        # "Me and Tom went", "between Tom and I": the pair's place decides.
        pair = first_conjunct(token)
        if case == "object" and pair.dep_ in SUBJECTS and pair.head.tag_ in ("VBD", "VBP", "VBZ"):
            case = "subject"
        elif case == "subject" and pair.dep_ in ("pobj", "dobj") and verb_after(token) is None:
            case = "object"
    described = (
        case == "object" and word_at(token, -2) in ("the", "a") and token.nbor(-1).pos_ == "ADJ"
    )
    span = span_of(token)
    return Mention(
        span.start,
        span.end,
        referent=referent,
        form="pronoun",
        case=case,
        role=_role(token, case),
        depth=depth_of(token),
        sentence=sentence,
        capital=_capital(token, text, continued),
        coordinated=other_half is not None,
        needs_name=(other_half is not None and other_half.i < token.i)
        or (described and token.dep_ != "dobj"),
        speech_tag=case == "subject" and _tags_speech(token),
        descriptions=descriptions_at(token) if referent == "narrator" else (),
    )


def other_mention(doc: Doc, text: str, person: Person, sentence: int) -> Mention:
    head, span = doc[person.head], span_of(doc[person.start], doc[person.end - 1])
    is_subject = first_conjunct(head).dep_ in SUBJECTS
    case: Case = "determiner" if head.dep_ == "poss" else "subject" if is_subject else "object"
    if person.form == "pronoun" and head.lower_ in ("her", "his"):
        owns = head.tag_ == "PRP$" and not (near(head, 1) or head).is_punct
        is_given = bool(verb_lemmas(word_at(head, -1)) & words.GIVING) and head.lower_ == "her"
        owns = owns and not (is_given and word_at(head.head, 1) != "to")  # I give her credit.
        case = "determiner" if owns else "object" if head.lower_ == "her" else "possessive"
    elif person.form == "pronoun":
        case = _THIRD_CASES.get(head.lower_, "reflexive")
    return Mention(
        span.start,
        span.end,
        referent="other",
        form=person.form,
        case=case,
        role=_role(head, case),
        depth=depth_of(head),
        pronouns=person.pronouns,
        sentence=sentence,
        capital=_capital(doc[person.start], text, False),
        coordinated=bool(head.conjuncts),
        speech_tag=case == "subject" and _tags_speech(head),
    )


def _is_plural_you(you: Token) -> bool:
    """You both, the two of you."""
    counted = word_at(you, -1) == "of" and word_at(you, -2) in (*_SEVERAL, "none", "one", "rest")
    if (
        word_at(you, 1) in ("are", "were", "'re", "have", "had", "'ve")
        and word_at(you, 2) == "both"
    ):
        return True
    follows = word_at(you, 1) in ("two", "three", "both", "all", "each", "guys")
    if follows and verb_lemmas(word_at(you, -1)) & {"take", "cost", *words.GIVING}:
        return word_at(you, 1) in ("both", "all", "guys")  # It takes you three tries.
    after = near(you, 2)
    return counted or (follows and (after is None or after.pos_ not in ("NOUN", "DET", "ADJ")))


def _role(token: Token, case: Case) -> Role:
    if case == "subject":
        return "subject"
    if case in ("determiner", "possessive"):
        return "possessor"
    return "object" if first_conjunct(token).dep_ in ("dobj", "dative", *SUBJECTS) else "other"


def _capital(token: Token, text: str, continued: bool) -> Literal["none", "first", "all"]:
    written = text[token.idx : token.idx + len(token)]
    if written != "I":
        return "all" if written.isupper() else "first" if written[0].isupper() else "none"
    neighbours = [t for t in (near(token, -1), near(token, 1), near(token, 2)) if t and t.is_alpha]
    if len(neighbours) > 1 and all(text[t.idx : t.idx + len(t)].isupper() for t in neighbours):
        return "all"
    opens = opens_sentence(token) or _follows_final_abbreviation(token)
    return "first" if opens and not (continued and token.i == 0) else "none"


def _follows_final_abbreviation(token: Token) -> bool:
    """ "I woke at 6 a.m. I was cold", but not "and at 6 a.m. I woke"."""
    if not word_at(token, -1).endswith(".") or word_at(token, -1) == "...":
        return False
    for before in reversed(token.doc[token.sent.start : token.i]):
        is_in_address = before.i == token.i - 2 and word_at(before, -1) and before.nbor(-1).is_title
        if before.text == "," and is_in_address:
            continue  # Washington, D.C.
        if before.tag_ in (",", "CC", ":") or before.pos_ in ("VERB", "AUX"):
            return before.pos_ in ("VERB", "AUX")
    return False


def _tags_speech(subject: Token) -> bool:
    verb = verb_after(subject) or subject.head
    beside_speech = '"' in (word_at(subject.left_edge, -1), word_at(verb, -1), word_at(verb, 2))
    return beside_speech and bool(verb_lemmas(verb.lower_) & words.SPEECH_VERBS)


def mark_anticipation(doc: Doc, own: dict[int, Mention]) -> None:
    narrator = [i for i, mention in own.items() if mention.referent == "narrator"]
    for at, following in reversed(list(pairwise(narrator))):
        mention, later = own[at], own[following]
        if mention.case != "determiner" or mention.sentence != later.sentence:
            continue
        pairs = later.needs_name and partner(doc[following]) == doc[at].head
        leads = later.anticipates or (later.case == "subject" and later.depth <= mention.depth)
        if pairs or (leads and _is_fronted(doc[at], doc[following])):
            own[at] = replace(mention, anticipates=True)


def _is_fronted(my: Token, subject: Token) -> bool:
    """Whether its phrase opens the subject's clause: "and in my haste I", "With my hood up, I"."""
    finite = ("VBZ", "VBP", "MD") if word_at(my, -1) == "with" else ("VBZ", "VBP", "MD", "VBD")
    start = my.i
    # `Token.sent` searches the sentence, and would make this loop quadratic.
    while not my.doc[start].is_sent_start and my.doc[start - 1].tag_ not in ("CC", ":", *finite):
        start -= 1
    opens = bool(my.doc[start].is_sent_start)
    has_verb = any(token.tag_ in finite for token in my.doc[start - (not opens) : subject.i])
    is_apart = any(token.tag_ in ("CC", ":") for token in my.doc[subject.i - 1 : subject.i])
    return not has_verb and not is_apart and (my.head.dep_ != "dobj" or opens)
