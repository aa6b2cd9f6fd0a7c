"""Sentences as a person would count them. A recognizer's windows run short ones together."""

import re

from ner_lab.labels.passages import Stretch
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
