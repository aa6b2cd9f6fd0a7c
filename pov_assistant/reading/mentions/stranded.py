"""Flags for words that are tied to the narrator, which a change of viewpoint leaves stranded."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from pov_assistant.grammar.verbs import shape
from pov_assistant.lexicon import narration_words as words
from pov_assistant.reading.syntax.tokens import is_boundary, near, span_of, word_at
from pov_assistant.reading.verbs.subjects import own_verb
from pov_assistant.records import Flag, Mention, Span
from pov_assistant.records.spans import FlagKind

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


_ABOUT_THEIR_WORD = ("generic-we", "time-word", "kin-name")
"""A piece has one of these for each word, and one of every other kind."""


@dataclass(frozen=True, slots=True)
class Remark:
    """A flag that may depend on the rest of the text."""

    flag: Flag
    sentence: int = 0
    when: Literal["always", "in a past story"] = "always"


def _flag(span: Span, reason: str, title: str, risk: float, kind: FlagKind) -> Flag:
    return Flag(span.start, span.end, reason, title, risk, kind)


def left_in_narration(token: Token, written: str, person: int) -> Flag:
    reason = (
        f"“{written}” may be part of a name or a title, so it was kept."
        if person == 1 or token.lower_.startswith("you")
        else f"“{written}” is first person in a story told as “you”, so it was kept."
    )
    return _flag(span_of(token), reason, "Left as it was", 1.0, "left-as-is")


def remarks_on(doc: Doc, own: Mapping[int, Mention]) -> list[Remark]:
    """`own` holds the narrator's and the group's mentions by token. Each kind comes once."""
    remarks: dict[tuple[FlagKind, str], Remark] = {}
    for number, sentence in enumerate(doc.sents):
        for token in sentence:
            mention = own.get(token.i)
            found = _on_word(token) if mention is None else _on_mention(token, mention)
            if found is not None:
                word = token.text if found.flag.kind in _ABOUT_THEIR_WORD else ""
                remarks.setdefault((found.flag.kind, word), replace(found, sentence=number))
    return list(remarks.values())


def _on_mention(token: Token, mention: Mention) -> Remark | None:
    verb = own_verb(token) if mention.case == "subject" else None
    word = "" if verb is None else verb.lower_
    is_present = bool(word) and (shape(word) == "present" or word in ("shall", "can", "ca", "will"))
    if mention.case == "object" and _is_command(near(token, -1)):
        reason = "The narrator speaks to the reader here, which may need rewording."
        return Remark(_flag(mention, reason, "To the reader", 0.7, "aside"))
    if mention.referent == "group" and (is_present or _in_present_clause(token)):
        reason = f"“{token.text}” may mean people in general here, and not the narrator's group."
        return Remark(
            _flag(mention, reason, "Who is “we”?", 0.6, "generic-we"), when="in a past story"
        )
    if is_present:
        reason = "The narrator speaks in the present here, in a story told in the past."
        flag = _flag(mention, reason, "Present tense in a past-tense story", 0.46, "looking-back")
        return Remark(flag, when="in a past story")
    return None


def _in_present_clause(token: Token) -> bool:
    verbs = (t for head in token.ancestors for t in (*head.lefts, head))
    tags = (t.tag_ for t in verbs if t.tag_ in ("VBZ", "VBP", "VBD", "MD") and t.dep_ != "advcl")
    return next(tags, "") in ("VBZ", "VBP")


def _is_command(verb: Token | None) -> bool:
    """Believe me; let us say; don't ask me."""
    if verb is None or verb.lower_ not in words.APPEALS:
        return False
    first = near(verb, -2) if word_at(verb, -1) == "n't" and word_at(verb, -2) == "do" else verb
    return first is not None and (is_boundary(near(first, -1)) or word_at(first, -1) == "now")


def _on_word(token: Token) -> Remark | None:
    word = token.lower_
    if word == "let" and word_at(token, 1) == "'s":
        reason = "“Let's” includes the narrator and has no third-person form, so it was kept."
        return Remark(
            _flag(span_of(token, token.nbor()), reason, "Left as it was", 1.0, "left-as-is")
        )
    if word in words.NARRATORS_DAYS and word_at(token, -1) not in ("the", "a"):
        reason = f"“{token.text}” counts from the narrator's own day."
        flag = _flag(span_of(token), reason, "Tied to the narrator", 0.42, "time-word")
        return Remark(flag, when="in a past story")
    if word in words.TELLINGS and word_at(token, -1) in ("this", "these"):
        reason = "This may be the narrator speaking of their own telling."
        return Remark(
            _flag(
                span_of(token.nbor(-1), token), reason, "Tied to the narrator", 0.5, "own-telling"
            )
        )
    if word in words.NAMELIKE_KIN and _is_used_as_name(token):
        reason = f"“{token.text}” is what the narrator calls them. It stays, here and later."
        return Remark(_flag(span_of(token), reason, "Tied to the narrator", 0.6, "kin-name"))
    return None


def _is_used_as_name(kin: Token) -> bool:
    after = near(kin, 1)
    is_title = after is not None and after.is_title and after.pos_ == "PROPN"
    has_determiner = any(child.dep_ in ("det", "poss") for child in kin.lefts)
    return kin.is_title and not is_title and not has_determiner


def without_repeats(text: str, flags: Iterable[Flag]) -> tuple[Flag, ...]:
    """In reading order. A name such as "Mom" is flagged only where it first stands."""
    kept: dict[object, Flag] = {}
    for at, flag in enumerate(sorted(flags, key=lambda flag: flag.start)):
        kept.setdefault(text[flag.start : flag.end] if flag.kind == "kin-name" else at, flag)
    return tuple(kept.values())
