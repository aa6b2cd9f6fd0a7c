"""The tense of the narration, which decides whether "I put" becomes "she puts"."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from pov_assistant.grammar.verbs import shape
from pov_assistant.lexicon import narration_words as words
from pov_assistant.reading.syntax.tokens import depth_of, near, verb_lemmas, word_at
from pov_assistant.reading.verbs.agreement import Agreement

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_NEAR, _WIDE = 8, 40
"""Sentences on each side."""
_DECISIVE = 4.0


def tense_of(sentence: Span, agreement: Agreement) -> float:
    """Above 0 for the present and below for the past, by the verbs that show their tense."""
    undecided = {t.head.i for t in sentence if _has_undecided_verb(t, agreement)}
    total = 0.0
    for token in sentence:
        if undecided and _dates_to_past(token, agreement):
            total -= _DECISIVE
        elif vote := _vote(token, agreement):
            shares = token.dep_ == "conj" and token.head.i in undecided and not token.n_lefts
            total += vote * (_DECISIVE if shares else 0.3 if depth_of(token) else 1.0)
    return total or _missed_present(sentence)


def _dates_to_past(token: Token, agreement: Agreement) -> bool:
    """Last week I cut it; since I cut it."""
    word = token.lower_
    if word in words.PAST_TIMES or (word == "last" and _is_time(near(token, 1))):
        return True
    return word_at(token, -1) == "since" and _has_undecided_verb(token, agreement)


def _is_time(token: Token | None) -> bool:
    return token is not None and (token.lower_ in words.PERIODS or token.is_title)


def _missed_present(sentence: Span) -> float:
    """The tagger takes "The bell rings" for a noun phrase."""
    root = sentence.root
    follows_noun = root.i > sentence.start and root.nbor(-1).pos_ in ("NOUN", "PROPN")
    return 0.5 * (root.tag_ == "NNS" and follows_noun and len(verb_lemmas(root.lower_)) > 1)


def _has_undecided_verb(token: Token, agreement: Agreement) -> bool:
    return any(verb.idx in agreement.if_present for verb in agreement.verbs.get(token.i, ()))


def _vote(token: Token, agreement: Agreement) -> float:
    word = token.lower_
    if token.i in agreement.present:
        return 0.5  # Beside the vote of the verb itself, which the tagger may have missed.
    if shape(word) == "either" or "-" in (word, word_at(token, 1)):
        return 0.0  # The tagger gives each part of "re-read" a tense.
    if token.idx in agreement.if_present or token.tag_ in ("VBZ", "VBP"):
        return 1.0
    if token.tag_ == "MD":
        return 0.5 if word in ("can", "ca", "will", "wo", "'ll") else -0.3
    return -1.0 if token.tag_ == "VBD" else 0.0


class Tenses:
    """The tense around each sentence of a text."""

    def __init__(self, votes: Sequence[float]) -> None:
        self._votes = votes
        self._told = [at for at, vote in enumerate(votes) if vote]
        self._rank = [0, *accumulate(bool(vote) for vote in votes)]
        self._sums = [0, *accumulate(1 if votes[at] > 0 else -1 for at in self._told)]

    def near(self, sentence: int) -> float:
        """Its own vote, and its neighbours' by their distance. Speech does not count as one."""
        before = self._told[max(0, self._rank[sentence] - _NEAR) : self._rank[sentence]]
        after = self._told[self._rank[sentence + 1] : self._rank[sentence + 1] + _NEAR]
        return self._votes[sentence] + sum(
            0.6 * max(-1.5, min(1.5, self._votes[at])) / distance
            for side in (reversed(before), after)
            for distance, at in enumerate(side, 1)
        )

    def is_past_story(self, sentence: int) -> bool:
        first = max(0, self._rank[sentence] - _WIDE)
        last = min(len(self._told), self._rank[sentence] + _WIDE)
        return self._sums[last] - self._sums[first] < -0.4 * (last - first)
