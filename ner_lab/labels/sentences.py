"""Cuts text into sentences as a person would count them. Windows run short ones together."""

import re
from collections.abc import Iterator

from ner_lab.examples import Span
from ner_lab.labels.passages import LabelledText, Stretch, moved, widened, within
from ner_lab.windows import ABBREVIATIONS

_END = re.compile(r"(?<![^\W_])([^\W_]*)([.!?…])[\"'”’)\]*_]{0,5}(\s+)(?=(\S))")


def find_sentences(text: str) -> list[Stretch]:
    start, found = len(text) - len(text.lstrip()), []
    for match in _END.finditer(text):
        word, stop, _, following = match.groups()
        is_short = (len(word) == 1 and word.isalpha()) or word.lower() in ABBREVIATIONS
        if not following.islower() and not (stop == "." and is_short):
            found.append((start, match.start(3)))
            start = match.end()
    return [*found, (start, len(text.rstrip()))] if text.strip() else []


def labelled_sentences(passage: LabelledText) -> Iterator[LabelledText]:
    """The sentences that have a label or are complete, for a format that cannot say "unknown"."""
    text, whole = passage.text, [(0, len(passage.text))]
    complete = [Span(start, end, "") for start, end in passage.complete]
    for start, end in whole if passage.tokenized else widened(find_sentences(text), passage.spans):
        spans = within(passage.spans, start, end)
        if passage.is_complete or spans or within(complete, start, end):
            yield LabelledText(text[start:end], moved(spans, -start), tokenized=passage.tokenized)
