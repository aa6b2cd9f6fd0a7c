"""Words tied to the teller, which a change of viewpoint leaves stranded. They are only flagged."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from pov_assistant.reading import words
from pov_assistant.reading.tokens import near, span_of, verb_after, word_at
from pov_assistant.records import Flag, Span

if TYPE_CHECKING:
    from spacy.tokens import Span as Sentence
    from spacy.tokens import Token


@dataclass(frozen=True, slots=True)
class Remark:
    """A flag that may depend on the rest of the text."""

    flag: Flag
    sentence: int = 0
    when: Literal["always", "in a past story", "once"] = "always"


def _remark(span: Span, reason: str, title: str, risk: float) -> Flag:
    return Flag(span.start, span.end, reason, title, risk)


def left_in_narration(token: Token, written: str, person: int) -> Flag:
    reason = (
        f"“{written}” may be part of a name or a title, so it was kept."
        if person == 1 or token.lower_.startswith("you")
        else f"“{written}” is first person in a story told as “you”, so it was kept."
    )
    return _remark(span_of(token), reason, "Left as it was", 1.0)


def remarks_on(sentence: Sentence, number: int, present: set[int]) -> Iterator[Remark]:
    """`present` holds the narrator's subjects whose verb is in the present tense."""
    aside = next((token for token in sentence if token.i in present), None)
    if aside is not None:
        reason = "The narrator speaks in the present here, in a story told in the past."
        flag = _remark(span_of(aside), reason, "Present tense in a past-tense story", 0.44)
        yield Remark(flag, number, "in a past story")
    for token in sentence:
        word = token.lower_
        if word == "we" and aside is None and _is_general(token):
            reason = "This “we” may mean people in general, and not the narrator's group."
            flag = _remark(span_of(token), reason, "Who is “we”?", 0.6)
            yield Remark(flag, number, "in a past story")
        elif word == "let" and word_at(token, 1) in ("'s", "us", "me") and token.is_sent_start:
            reason = "The narrator speaks to the reader here, which may need rewording."
            risk = 1.0 if word_at(token, 1) == "'s" else 0.8
            yield Remark(_remark(span_of(token, token.nbor()), reason, "To the reader", risk))
        elif word in words.TELLERS_TIMES and word_at(token, -1) not in ("the", "a"):
            reason = f"“{token.text}” counts from the narrator's own day."
            flag = _remark(span_of(token), reason, "Tied to the teller", 0.42)
            yield Remark(flag, number, "in a past story")
        elif word in words.TELLINGS and word_at(token, -1) in ("this", "these"):
            span = span_of(token.nbor(-1), token)
            reason = "This may be the narrator speaking of their own telling."
            yield Remark(_remark(span, reason, "Tied to the teller", 0.5))
        elif word in words.NAMELIKE_KIN and _is_used_as_name(token):
            reason = f"“{token.text}” is what the narrator calls them. It stays, here and later."
            yield Remark(_remark(span_of(token), reason, "Tied to the teller", 0.5), when="once")


def _is_general(we: Token) -> bool:
    verb = verb_after(we)
    return verb is not None and (verb.tag_ == "VBP" or verb.lower_ in ("can", "ca", "must", "may"))


def _is_used_as_name(kin: Token) -> bool:
    after = near(kin, 1)
    is_title = after is not None and after.is_title and after.pos_ == "PROPN"
    has_determiner = any(child.dep_ in ("det", "poss") for child in kin.lefts)
    return kin.is_title and not is_title and not has_determiner
