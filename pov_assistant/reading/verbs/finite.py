"""The finite verbs of one parsed piece: the narrator's by the rules, the rest by spaCy's tags."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from pov_assistant.grammar.inflection import PAST_MODALS
from pov_assistant.grammar.verbs import is_participle, lemma_of, shape
from pov_assistant.reading.syntax.tokens import (
    clause_head,
    near,
    past_adverbs,
    span_of,
    subject_of,
    word_at,
)
from pov_assistant.reading.verbs.agreement import Agreement
from pov_assistant.reading.verbs.subjects import d_means_had, own_verb
from pov_assistant.records import Mention, Span, Verb
from pov_assistant.records.reading import Tense

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

_FINITE = ("VBZ", "VBP", "VBD", "MD")
_ENDINGS = ("'m", "'re", "'s", "'ve", "'ll", "'d")
_BE: dict[str, Tense] = {"am": "present", "are": "present", "is": "present", "ai": "present"}
_BE |= {"was": "past", "were": "past"}
_MODALS: dict[str, tuple[str, Tense]] = {
    **{lemma: (lemma, "present") for lemma in (*PAST_MODALS, "must", "ought")},
    **{past: (lemma, "past") for lemma, past in PAST_MODALS.items()},
    **{"ca": ("can", "present"), "wo": ("will", "present"), "sha": ("shall", "present")},
}
_PLURALS = ("we", "they", "these", "those", "both", "many", "few", "several")


def find_verbs(doc: Doc, mentions: Mapping[int, Mention], agreement: Agreement) -> Iterator[Verb]:
    """`mentions` are keyed by the index of their head token."""
    ruled = {verb.i: doc[i] for i, verbs in agreement.verbs.items() for verb in verbs}
    narrator = (
        doc[i] for i, m in mentions.items() if (m.referent, m.case) == ("narrator", "subject")
    )
    own = {verb.i: subject for subject in narrator if (verb := own_verb(subject)) is not None}
    for token in doc:
        host = mentions.get(token.i - 1)
        if token.i in ruled:
            subject = ruled[token.i]
            yield _ruled(token, subject, mentions[subject.i])
        elif host and _is_ending(token) and (host.form == "pronoun" or _is_has(token)):
            yield _tagged(token, token.nbor(-1), host, is_sure=True)
        elif _is_finite(token) or (token.i in own and shape(token.lower_) in ("past", "modal")):
            found = own[token.i] if token.i in own else subject_of(clause_head(token))
            yield _tagged(token, found, None if found is None else mentions.get(found.i))


def _is_ending(token: Token) -> bool:
    return token.lower_ in _ENDINGS and token.i > 0 and not token.nbor(-1).whitespace_


def _is_has(ending: Token) -> bool:
    """The tagger may take it for a possessive: "Mara's been ill"."""
    return word_at(ending, 1) in ("been", "got")


def _is_finite(token: Token) -> bool:
    if token.tag_ not in _FINITE:
        return False
    if _is_ending(token):
        return word_at(token, -1) not in _ENDINGS and token.nbor(-1).tag_ != "MD"  # I'd've
    # The tokenizer cuts "gotta", "Im" and "re-read" in parts, and the tagger gives each a tense.
    before, after = word_at(token, -1), word_at(token, 1)
    is_tail = before.isalpha() and not token.nbor(-1).whitespace_
    is_head = not token.whitespace_ and (after == "-" or after.isalpha())
    return token.is_alpha and not is_tail and not (is_head and after not in ("not", "nt"))


def _ruled(token: Token, subject: Token, mention: Mention) -> Verb:
    """A verb that the rules found to agree with "I" or "you": a base form, or one of "be"."""
    word, span = token.lower_, _with_negative(token)
    lemma = "be" if word in _BE else word
    is_auxiliary = lemma in ("be", "have", "do") and _is_auxiliary(token)
    return Verb(
        span.start,
        span.end,
        lemma=lemma,
        tense=_BE.get(word, "present"),
        subject=mention.start,
        person=2 if subject.lower_ == "you" else 1,
        auxiliary=is_auxiliary,
        inverted=token.i < subject.i,
        main=_main_verb(token) if is_auxiliary else None,
    )


def _tagged(
    token: Token, subject: Token | None, mention: Mention | None, *, is_sure: bool = False
) -> Verb:
    """`is_sure` says that the subject comes from the spelling ("I'm"), and not from the parse."""
    lemma, tense, is_auxiliary = _ending(token) if _is_ending(token) else _word(token)
    span, (person, plural) = _with_negative(token), _agreement(token, subject)
    verb = Verb(
        span.start,
        span.end,
        lemma=lemma,
        tense=tense,
        subject=mention.start if mention and mention.case != "determiner" else None,
        person=person,
        plural=plural,
        contracted=_is_ending(token),
        auxiliary=is_auxiliary,
        inverted=subject is not None and token.i < subject.i,
        main=_main_verb(token) if is_auxiliary else None,
    )
    if mention is not None and mention.coordinated:
        return replace(verb, plural=True, agrees=False)
    # The rules have passed it over: it is a subjunctive or dialect, or the parse is wrong.
    is_refused = mention is not None and mention.referent == "narrator" and not is_sure
    if token.lower_ == "ai" or (is_refused and (tense == "present" or lemma == "be")):
        return replace(verb, agrees=False)
    return verb


def _word(token: Token) -> tuple[str, Tense, bool]:
    """The lemma and tense, and whether it is an auxiliary."""
    word = token.lower_
    if word in _MODALS:
        return *_MODALS[word], True
    tense: Tense = "present"
    if word in _BE:
        lemma, tense = "be", _BE[word]
    elif token.tag_ == "VBD" or shape(word) == "past":
        lemma, tense = lemma_of(word, "VBD"), "past"
    else:
        lemma = lemma_of(word, "VBZ") if token.tag_ == "VBZ" else word
    return lemma, tense, lemma in ("be", "have", "do") and _is_auxiliary(token)


def _ending(token: Token) -> tuple[str, Tense, bool]:
    """The same for a contracted verb."""
    following = past_adverbs(token)
    is_perfect = following is not None and is_participle(following.lower_)
    match token.lower_:
        case "'ve":
            return "have", "present", is_perfect
        case "'ll":
            return "will", "present", True
        case "'d":
            return ("have", "past", is_perfect) if d_means_had(token) else ("will", "past", True)
        case "'s" if following is not None and is_perfect:
            has_object = any(child.dep_ == "dobj" for child in following.rights)
            if has_object or following.lower_ in ("been", "got"):
                return "have", "present", True
    return "be", "present", _is_auxiliary(token)


def _is_auxiliary(token: Token) -> bool:
    return token.dep_ in ("aux", "auxpass") or word_at(token, 1) == "n't"


def _main_verb(auxiliary: Token) -> Span | None:
    head = auxiliary.head
    if auxiliary.dep_ not in ("aux", "auxpass") or head.i < auxiliary.i:
        return None
    later = (c for c in head.lefts if c.dep_ in ("aux", "auxpass") and c.i > auxiliary.i)
    return span_of(next(later, head))


def _with_negative(token: Token) -> Span:
    is_glued = not token.whitespace_ and word_at(token, 1) in ("n't", "not")
    return span_of(token, near(token, 1) if is_glued else None)


def _agreement(verb: Token, subject: Token | None) -> tuple[int, bool]:
    """The subject's person, and whether it is plural."""
    word = "" if subject is None else subject.lower_
    if word in ("i", "we", "you"):
        return 2 if word == "you" else 1, word == "we"
    if verb.tag_ == "VBZ" or verb.lower_ in ("was", "'s") or word in ("he", "she", "it"):
        return 3, False
    if verb.tag_ == "VBP" or verb.lower_ in ("were", "'re", "'ve"):
        return 3, True
    if subject is not None and word in ("who", "which", "that") and subject.head.dep_ == "relcl":
        subject = subject.head.head
    if subject is None:
        return 3, False
    is_pair = any(child.lower_ == "and" for child in subject.rights)
    return 3, is_pair or subject.tag_ in ("NNS", "NNPS") or subject.lower_ in _PLURALS
