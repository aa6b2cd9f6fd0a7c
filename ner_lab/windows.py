"""Cutting raw text into words, and words into windows of about a sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

SHORTEST = 12
"""A window runs on past a sentence's end until it has this many words."""
LONGEST = 96
OVERLAP = 24
"""Words that two windows share where one sentence fills both: more than any span found."""

_MARKS = "\u0300-\u036f\u0900-\u0903\u093a-\u094f\ufe00-\ufe0f\U0001f3fb-\U0001f3ff"
# Letters with their accents and soft hyphens, or one symbol with its modifiers and joined emoji.
_WORD = re.compile(
    rf"[^\W_](?:[^\W_]|[{_MARKS}\u00ad]){{0,39}}"
    rf"|[\U0001f1e6-\U0001f1ff]{{2}}|[^\s\u200b\ufeff](?:[{_MARKS}]|\u200d\S){{0,39}}"
)
_LINE_END = re.compile(r"\r\n|[\n\r\u2028]")
_STOPS = frozenset(".!?…")
_CLOSERS = frozenset("\"'”’)]*_")
ABBREVIATIONS = frozenset(
    "capt col co corp dr esq ft gen gov hon inc jr lt ltd messrs mlle mme mr mrs ms mt mx no "
    "prof rev sen sgt sr st vol vs".split()
)


@dataclass(frozen=True, slots=True)
class TextWindow:
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def find_words(text: str) -> list[tuple[int, int]]:
    """The start and end of each word and punctuation mark."""
    return [match.span() for match in _WORD.finditer(text)]


def cut_windows(text: str) -> list[TextWindow]:
    """Windows that cover every word. An edit moves no window outside its own paragraph."""
    words = find_words(text)
    windows = []
    for first, stop in _sentences(text, words):
        for at in range(first, max(stop - OVERLAP, first + 1), LONGEST - OVERLAP):
            start, end = words[at][0], words[min(at + LONGEST, stop) - 1][1]
            windows.append(TextWindow(start, text[start:end]))
    return windows


def _sentences(text: str, words: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    first, stopped, previous = 0, False, ""
    for i, (start, end) in enumerate(words[:-1]):
        word, following = text[start:end], words[i + 1][0]
        if word in _STOPS:
            initial = len(previous) == 1 and previous.isalpha()
            stopped = word != "." or not (initial or previous.lower() in ABBREVIATIONS)
        elif word not in _CLOSERS:
            stopped = False
        previous, gap = word, text[end:following]
        lines = len(_LINE_END.findall(gap))
        # A lone line end may be only the wrapping of a paragraph.
        paragraph = lines > 1 or "\u2029" in gap or (lines and stopped)
        sentence = stopped and gap and not text[following].islower()
        if paragraph or (sentence and SHORTEST <= i + 1 - first <= len(words) - first - 3):
            yield first, i + 1
            first, stopped = i + 1, False
    if words:
        yield first, len(words)
