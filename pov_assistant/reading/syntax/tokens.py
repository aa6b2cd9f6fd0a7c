"""Small questions about parsed words that several rules ask."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from pov_assistant.grammar.verbs import infinitives, is_base_form, is_known, shape
from pov_assistant.lexicon import narration_words as words
from pov_assistant.records import Span

if TYPE_CHECKING:
    from spacy.tokens import Token

SUBJECTS = ("nsubj", "nsubjpass")
_CLAUSES = ("advcl", "ccomp", "relcl", "acl", "csubj", "pcomp", "parataxis")
_FUNCTION_TAGS = ("DT", "IN", "CC", "PRP", "PRP$", "TO", "WP", "WDT", "WRB", "CD", "EX", "POS")


def near(token: Token, step: int) -> Token | None:
    at = token.i + step
    return token.doc[at] if 0 <= at < len(token.doc) else None


def word_at(token: Token, step: int) -> str:
    """The lower-case word `step` places away, or "" outside the paragraph."""
    other = near(token, step)
    return "" if other is None else other.lower_


def span_of(first: Token, last: Token | None = None) -> Span:
    last = first if last is None else last
    return Span(first.idx, last.idx + len(last))


def is_boundary(token: Token | None) -> bool:
    return token is None or token.is_punct


def opens_sentence(token: Token) -> bool:
    """Whether only punctuation stands before the word in its sentence."""
    while not token.is_sent_start:
        token = token.nbor(-1)
        if any(map(str.isalnum, token.text)):
            return False
    return True


def is_staccato(subject: Token) -> bool:
    """I. Am. Done."""
    stop = 4 if word_at(subject, 3) == "n't" else 3
    stops = [word_at(subject, step) for step in (1, stop, stop + 2)]
    is_verb = all(stops) and shape(word_at(subject, 2)) != "other"
    return stops == [".", ".", "."] and opens_sentence(subject) and is_verb


@lru_cache(maxsize=50_000)
def verb_lemmas(word: str) -> frozenset[str]:
    """The word itself, and the verbs of which it is a form."""
    return frozenset([word, *infinitives(word)])


def is_adverb(word: str) -> bool:
    return word in words.ADVERBS or (word.endswith("ly") and not is_base_form(word))


def past_adverbs(token: Token) -> Token | None:
    """The first word after `token` that is no adverb: "see" in "I no longer really see"."""
    doc, at = token.doc, token.i + 1
    while at < len(doc):
        word = doc[at].lower_
        for phrase in words.ADVERB_PHRASES:
            if word == phrase[0] and tuple(t.lower_ for t in doc[at : at + len(phrase)]) == phrase:
                at += len(phrase)
                break
        else:
            joins = word in ("and", "but", ",") and _repeats_adverb(doc[at])
            follows = (joins or word == "-") and at > token.i + 1
            if not is_adverb(word) and not follows:
                return doc[at]
            at += 1
    return None


def _repeats_adverb(link: Token) -> bool:
    """Slowly and carefully; never, ever; always, always."""
    following = word_at(link, 1)
    return following.endswith("ly") or following in (word_at(link, -1), "ever")


def last_part(token: Token) -> Token:
    """The part of a hyphenated word that takes an ending: "check" in "double-check"."""
    while word_at(token, 1) == "-" and not token.whitespace_ and word_at(token, 2).isalpha():
        token = token.nbor(2)
    return token


def verb_after(token: Token) -> Token | None:
    """The verb that follows a subject, by the dictionary more than by the parse.

    The parser often takes the verb in "I shower" or "I text him" for a noun.
    """
    found = past_adverbs(token)
    if found is not None and not found.is_sent_start and _can_follow_subject(last_part(found)):
        return last_part(found)
    following = near(token, 1)
    if following is not None and following.lower_ in ("still", "even", "further", "last"):
        return following if found is not None and found.tag_ in ("DT", "PRP$", "IN") else None
    return None


def _can_follow_subject(token: Token) -> bool:
    word = token.lower_
    if word in ("but", "except", "till", "better", "best") and token.tag_[:2] != "VB":
        return False
    if shape(word) != "other":
        return True
    if not word.isalpha() or token.tag_ in _FUNCTION_TAGS or word.endswith("ing"):
        return False
    if word.endswith("s") and not word.endswith("ss"):
        return len(verb_lemmas(word)) > 1  # "I says", but not "type I diabetes".
    # A noun used as a verb, a new verb, or dialect: "I elbow past", "I google it", "I seen".
    return token.pos_ in ("VERB", "AUX") or not (is_known(word) or token.is_title)


def first_conjunct(token: Token) -> Token:
    while token.dep_ == "conj":
        token = token.head
    return token


def subject_of(verb: Token) -> Token | None:
    return next((c for c in verb.children if c.dep_ in (*SUBJECTS, "expl", "csubj")), None)


def clause_head(verb: Token) -> Token:
    """The verb whose subject this one shares, by the parse: "sat" for "ate" in "I sat and ate"."""
    head = verb.head if verb.dep_ in ("aux", "auxpass") else verb
    while head.dep_ == "conj" and subject_of(head) is None:
        head = head.head
    return head


def depth_of(token: Token) -> int:
    """How many clauses lie between the word and the main clause."""
    depth = 0
    for ancestor in (token, *token.ancestors) if token.pos_ in ("VERB", "AUX") else token.ancestors:
        if ancestor.dep_ in _CLAUSES and any(c.dep_ in SUBJECTS for c in ancestor.children):
            # The parser hangs the first of two main clauses under the second as its complement.
            depth += not (ancestor.dep_ == "ccomp" and ancestor.i < ancestor.head.i)
    return depth
