"""spaCy's parse of pieces of narration, with the sentence ends that fiction has."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from pov_assistant.lexicon import narration_words as words
from pov_assistant.reading.syntax.tokens import is_boundary, near, verb_after, verb_lemmas, word_at

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

_LOWER_I = re.compile(r"(?<![\w.(-])i(?=[ ,?!]|'(?:m|d|ve|ll)\b|$)")
_SHOUTED = re.compile(r"\b[A-Z][A-Z']*(?:[ ,]+[A-Z][A-Z']*\b){2,}")
_LONE_I = re.compile(r"\bi\b")


def parse(nlp: Language, texts: Iterable[str]) -> Iterator[Doc]:
    """One Doc a text, with the same offsets. Letter case may differ: read that from the text."""
    docs = (_with_sentences(nlp.make_doc(_ordinary_case(text))) for text in texts)
    return iter(nlp.pipe(docs, batch_size=32))


def _ordinary_case(text: str) -> str:
    """The tagger misreads "i" and sentences in capitals."""
    text = _SHOUTED.sub(lambda match: _LONE_I.sub("I", match[0].lower()), text)
    return _LOWER_I.sub("I", text)


def _with_sentences(doc: Doc) -> Doc:
    end, quoted = "", False
    for token in doc:
        closes = token.text in "\")]'" and token.i > 0 and not token.nbor(-1).whitespace_
        starts = bool(end) and not closes and token.text not in ".!?,;—"
        if starts and (end != "." or quoted):
            starts = not token.is_lower and not _tags_speech(token, end)
        token.is_sent_start = token.i == 0 or starts
        if token.text in (".", "!", "?"):
            end, quoted = token.text, False
        elif closes:
            quoted = True
        else:
            end = ""
    return doc


def _tags_speech(subject: Token, end: str) -> bool:
    """Whether the words go on the sentence before them: "Why?" I asked."""
    verb = verb_after(subject) if subject.is_alpha and end != "." else None
    lemmas = frozenset() if verb is None else verb_lemmas(verb.lower_)
    if verb is None or not lemmas & words.SPEECH_VERBS:
        return False
    after = word_at(verb, 1)
    if word_at(subject, -1) != '"':  # An unquoted thought: Was it locked? I wondered.
        return is_boundary(near(verb, 1)) and bool(lemmas & {"wonder", "think", "ask"})
    if lemmas & {"want", "try", "begin", "manage"} and after == "to":
        return word_at(verb, 2) in words.SPEECH_VERBS | {"know"}
    if lemmas & words.INQUIT_VERBS:
        return after not in ("nothing", "it", "this", "that", "the", "no")
    asides = ("out", "back", "again", "him", "her", "them", "myself", "as", "in", "with", "when")
    return is_boundary(near(verb, 1)) or after in asides or after.endswith("ly")
