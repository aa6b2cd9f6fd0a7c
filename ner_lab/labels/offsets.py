"""Converts offsets between code points and the ways in which other tools count characters.

A tool that runs in a browser counts an emoji as two UTF-16 units, and may count CRLF as one line
end. A file seldom says how it counts, so each way is tried: a wrong one cuts words.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ner_lab.labels.passages import LabelledText, LineError, Stretch, shown
from ner_lab.windows import find_words

Counting = Literal["code points", "doccano", "utf-16", "crlf as one"]

COUNTINGS: dict[Counting, re.Pattern[str]] = {
    "code points": re.compile("(?!)"),
    "doccano": re.compile("[\U00010000-\U0010ffff]|\r\n"),
    "utf-16": re.compile("[\U00010000-\U0010ffff]"),
    "crlf as one": re.compile("\r\n"),
}
"""What each way of counting gives another length than Python does."""

# Only in the alphabets: Chinese and Japanese have no spaces between their words.
_LETTER = r"(?=[\0-\u052f\u1e00-\u1fff])(?:[^\W\d_]|[\u0300-\u036f])"
_INSIDE_WORD = re.compile(f"(?<={_LETTER}){_LETTER}")

Placements = dict[Counting, tuple[Stretch, ...]]


class Ruler:
    """Converts the offsets of one text, for one way of counting."""

    def __init__(self, text: str, counting: Counting) -> None:
        self._points, self._counts = [0], [0]
        for odd in COUNTINGS[counting].finditer(text):
            plain = odd.start() - self._points[-1]
            self._counts.append(self._counts[-1] + plain + (1 if odd[0] == "\r\n" else 2))
            self._points.append(odd.end())

    def counted(self, point: int) -> int:
        at = bisect_right(self._points, point) - 1
        return self._counts[at] + point - self._points[at]

    def point(self, counted: int) -> int:
        """The offset in code points, or -1 for the middle of an emoji."""
        at = bisect_right(self._counts, counted) - 1
        point = self._points[at] + counted - self._counts[at]
        return -1 if point in self._points[at + 1 : at + 2] else point


class Offsets(NamedTuple):
    """A span as a file gives it."""

    line: int
    start: int
    end: int
    words: str | None = None
    """What it covers, if the file says."""


@dataclass(frozen=True, slots=True)
class CountedText:
    text: str
    spans: Sequence[Offsets]
    usual: Counting | None = "code points"
    """How its format counts, for when the words do not tell. None if the format is not known."""
    is_stated: bool = False
    """The file itself says that it counts in the `usual` way."""


def in_code_points(texts: Sequence[CountedText]) -> list[tuple[Stretch, ...]]:
    """The spans of each text. One that can be read in two ways follows the rest of its file."""
    options = [_likeliest(text) for text in texts]
    agreed = set(COUNTINGS).intersection(*options)
    found = []
    for text, own in zip(texts, options, strict=True):
        own = {counting: own[counting] for counting in own if counting in agreed} or own
        if text.usual not in own and len(set(own.values())) > 1:
            raise _ambiguous(text, own)
        found.append(own[text.usual] if text.usual in own else next(iter(own.values())))
    return found


def placed(text: str, span: Offsets, ruler: Ruler | None = None) -> Stretch:
    """A checked span in code points, without the space that a mouse takes in after a word."""
    line, start, end, said = span
    if ruler and 0 <= start < end:
        start, end = ruler.point(start), ruler.point(end)
    if not 0 <= start < end <= len(text):
        where = f"from {span.start} to {span.end} in a text of {len(text)} characters"
        raise LineError(line, f"has a span {where}: mend its offsets")
    words = text[start:end]
    # Label Studio writes a line end in a span's words as a backslash and an n.
    if said is not None and words.split() not in (said.split(), said.replace("\\n", " ").split()):
        cause = f"has a span for {shown(said)} whose offsets point at {shown(words)}"
        raise LineError(line, f"{cause}: mend them")
    if not find_words(words[:100]) and not find_words(words):
        raise LineError(line, f"has a span with no word in it ({start} to {end}): remove it")
    return end - len(words.lstrip()), start + len(words.rstrip())


def cut_note(passages: Iterable[LabelledText]) -> tuple[str, ...]:
    """What to tell the user of labels that cut words, as they do if the text was edited later."""
    cut = [
        passage.text[span.start : span.end]
        for passage in passages
        for span in passage.spans
        if any(_INSIDE_WORD.match(passage.text, at) for at in (span.start, span.end))
    ]
    if not cut:
        return ()
    which = "1 label cuts a word" if len(cut) == 1 else f"{len(cut):,} labels cut words"
    return (f"{which}, as in {shown(cut[0])}: check that the offsets still fit the text.",)


def _likeliest(counted: CountedText) -> Placements:
    """The spans under each way of counting that cuts the fewest words."""
    text, spans, usual = counted.text, counted.spans, counted.usual or "code points"
    if not COUNTINGS["doccano"].search(text):
        return dict.fromkeys(COUNTINGS, tuple(placed(text, span) for span in spans))
    valid: Placements = {}
    errors = {}
    for counting in [usual] if counted.is_stated else COUNTINGS:
        try:
            ruler = Ruler(text, counting)
            valid[counting] = tuple(placed(text, span, ruler) for span in spans)
        except LineError as error:
            errors[counting] = error
    if not valid:
        raise errors[usual]
    words = find_words(text)
    starts, ends = {start for start, _ in words}, {end for _, end in words}
    cuts = {
        counting: sum(start not in starts or end not in ends for start, end in stretches)
        for counting, stretches in valid.items()
    }
    fewest = min(cuts.values())
    return {counting: valid[counting] for counting in valid if cuts[counting] == fewest}


def _ambiguous(counted: CountedText, options: Placements) -> LineError:
    (one, first), *others = options.items()
    other, second = next(pair for pair in others if pair[1] != first)
    at = next(i for i, stretch in enumerate(first) if stretch != second[i])
    words = " or ".join(shown(counted.text[slice(*each[at])]) for each in (first, second))
    cause = f"has a span that is {words}, depending on how emoji and line ends are counted"
    way_out = f'add "offsets": "{one}" or "offsets": "{other}" to the line'
    return LineError(counted.spans[at].line, f"{cause}: {way_out}")
