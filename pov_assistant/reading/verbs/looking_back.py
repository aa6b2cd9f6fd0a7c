"""Clauses in which "put" or "quit" is the past, even in a story told in the present."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pov_assistant.grammar.verbs import shape
from pov_assistant.lexicon import narration_words as words
from pov_assistant.reading.syntax.tokens import verb_lemmas, word_at

if TYPE_CHECKING:
    from spacy.tokens import Token

_SEQUENCE = ("when", "while", "before", "after")


def looks_back(verb: Token) -> bool:
    """For a verb that is spelled alike in both tenses."""
    head = verb.head
    if verb.lower_ in ("fit", "bet") or any(t.lower_ in words.HABIT_WORDS for t in verb.children):
        return False
    # I cut it when I fell; the dress I wore when I let him drive.
    if any(_is_timed(clause) and _is_past(clause) for clause in verb.children):
        return True
    if _is_timed(verb):
        return _is_past(head)
    if verb.dep_ == "ccomp":  # I can't believe I let him; but "I make sure I shut it".
        recalls = bool(verb_lemmas(head.lower_) & words.RECALLING)
        return recalls and head.i < verb.i and not verb_lemmas(word_at(head, -1)) & {"make"}
    if verb.dep_ != "relcl" or word_at(head, -1) not in ("the", "that", "same"):
        return False
    # The book I read; the day I quit; but "the moment I hit the water", "by the time I shut it".
    return head.lower_ not in ("way", "moment", "minute", "second") and word_at(head, -2) != "by"


def _is_timed(clause: Token) -> bool:
    return clause.dep_ == "advcl" and clause.left_edge.lower_ in _SEQUENCE


def _is_past(verb: Token) -> bool:
    return verb.tag_ == "VBD" and shape(verb.lower_) == "past"
