"""Writes CoNLL columns."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal

from ner_lab.examples import Span
from ner_lab.labels.passages import LabelledText, shown
from ner_lab.labels.sentences import labelled_sentences
from ner_lab.windows import ABBREVIATIONS, find_words
from pov_assistant.runtime import InputError

Scheme = Literal["bio", "bioes", "io"]

_PART = r"[^\W_](?:[^\W_]|[\u0300-\u036f\u00ad])*"
# What stays in one piece though the recognizer reads it as several: "St.", "U.S.", "3.50",
# "O'Brien", "Jean-Luc", and an emoji with a key cap or a flag's letters.
_WHOLE = re.compile(
    rf"(?i:{'|'.join(sorted(ABBREVIATIONS - {'no'}))})\.|(?:[A-Z]\.){{2,}}|\d+(?:[.,:]\d+)+"
    r"|\S\ufe0f?[\u20e3\U000e0020-\U000e007f]+"
    rf"|{_PART}(?:['’-]{_PART})*"
)


def write_columns(passages: Iterable[LabelledText], scheme: Scheme) -> str:
    """The sentences that have a label or are complete. Columns cannot say "unknown": it is O."""
    sentences = [sentence for passage in passages for sentence in labelled_sentences(passage)]
    names: dict[str, str] = {}
    for label in sorted({span.label for sentence in sentences for span in sentence.spans}):
        if (other := names.setdefault(type_in_columns(label), label)) != label:
            both = f"{shown(other)} and {shown(label)}"
            raise InputError(f"In columns the types {both} would be spelled alike: rename one.")
    return "".join(
        "".join(f"{word}\t{tag}\n" for word, tag in _tags(sentence, scheme)) + "\n"
        for sentence in sentences
    )


def type_in_columns(label: str) -> str:
    """A type's name without spaces, at which spaCy's converter would cut the row."""
    return "_".join(label.split())


def _tags(sentence: LabelledText, scheme: Scheme) -> Iterator[tuple[str, str]]:
    text, spans = sentence.text, sentence.spans
    cut = str.split if sentence.tokenized else _words
    for before, span in pairwise([Span(0, 0, ""), *spans]):
        gap = cut(text[before.end : span.start])
        if scheme == "io" and not gap and before.label == span.label:
            both = shown(text[before.start : span.end])
            raise InputError(f"IO tags would join the two names in {both}: export BIO instead.")
        yield from ((word, "O") for word in gap)
        # A name is cut only at its spaces, so that it is read back as it was written.
        inside = text[span.start : span.end].split()
        for word, prefix in zip(inside, _prefixes(len(inside), scheme), strict=True):
            yield word, f"{prefix}-{type_in_columns(span.label)}"
    yield from ((word, "O") for word in cut(text[spans[-1].end if spans else 0 :]))


def _words(text: str) -> list[str]:
    inside = {at for whole in _WHOLE.finditer(text) for at in range(whole.start() + 1, whole.end())}
    words: list[str] = []
    for start, end in find_words(text):
        words.append((words.pop() if start in inside else "") + text[start:end])
    return words


def _prefixes(length: int, scheme: Scheme) -> str:
    if scheme == "bioes":
        return "S" if length == 1 else f"B{'I' * (length - 2)}E"
    return ("B" if scheme == "bio" else "I") + "I" * (length - 1)
