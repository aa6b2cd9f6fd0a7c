"""Sentences that leave out their subject: "I grab my keys. Check the stove."."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pov_assistant.grammar.verbs import is_base_form, is_participle, shape
from pov_assistant.lexicon import narration_words as words
from pov_assistant.reading.syntax.tokens import (
    SUBJECTS,
    is_adverb,
    last_part,
    near,
    past_adverbs,
    word_at,
)

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_LONGEST = 20
_LONGEST_BEAT = 4
_TO_THE_READER = ("ask", "get", "worry", "judge", "be", "you", "tell", "hate")


def fragment_verb(sentence: Span) -> Token | None:
    """The verb that opens a sentence with no subject."""
    first: Token | None = sentence[0]
    opener = sentence[0].lower_
    if opener in ("then", "and", "but", "almost") or (opener.endswith("ly") and is_adverb(opener)):
        first = past_adverbs(sentence[0])
    if first is None or len(sentence) > _LONGEST or sentence[-1].text != ".":
        return None
    verb = last_part(first)
    word = verb.lower_
    if word in words.NOT_FRAGMENTS or shape(word) not in ("present", "either"):
        return None
    if verb.dep_ != "ROOT" or any(child.dep_ in SUBJECTS for child in verb.children):
        return None
    addresses = any(t.lower_ in ("you", "your", "yourself") for t in sentence)
    if addresses and not any(t.lower_ in ("you", "your") for t in sentence.doc[: sentence.start]):
        return None
    after = verb.nbor()
    if word == "wait" and after.is_punct and _precedes_question(sentence):
        return None  # I frown. Wait. Is that him?
    if word in words.GESTURES or (word in words.MOTIONS and after.lower_ in words.DIRECTIONS):
        return verb if after.lower_ != "of" and after.pos_ != "NOUN" else None
    has_object = after.tag_ in ("DT", "PRP$", "PRP") and verb.pos_ != "PROPN"
    return verb if verb.pos_ == "VERB" or has_object else None


def elliptic_auxiliary(sentence: Span, before: Token) -> Token | None:
    """I don't move. Don't breathe. `before` is the narrator's verb in the sentence before."""
    first, verb = sentence[0], past_adverbs(sentence[0])
    if verb is None or len(sentence) > _LONGEST or sentence[-1].text != ".":
        return None
    if first.lower_ == "have":  # I want him. Have wanted him for years.
        return first if is_participle(verb.lower_) and not is_base_form(verb.lower_) else None
    if (first.lower_, word_at(first, 1)) != ("do", "n't") or verb.lower_ in _TO_THE_READER:
        return None
    repeats = (before.lower_, word_at(before, 1)) == ("do", "n't")
    return first if repeats or verb.lower_ in (*words.STATES, "care", "dare") else None


def _precedes_question(sentence: Span) -> bool:
    following = near(sentence[-1], 1)
    return following is not None and following.sent[-1].text == "?"


def is_beat(sentence: Span) -> bool:
    """Whether a run of actions goes on past it: "I take a step. Then another. Reach out."."""
    counts = sentence[0].lower_ in ("then", "and", "once", "twice", "again")
    return counts and len(sentence) <= _LONGEST_BEAT and all(t.pos_ != "VERB" for t in sentence)
