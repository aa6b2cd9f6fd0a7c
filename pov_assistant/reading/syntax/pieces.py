"""Cleans the narration of each paragraph for the parser, and keeps the way back to the source."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from pov_assistant.reading.layout.markup.escapes import as_shown, character_of
from pov_assistant.records import Block, Layout, Mark, Quoted, Span

LONGEST_PIECE = 4000
"""Characters. A longer paragraph is parsed in parts, so that memory stays flat."""

_MOST_SIGNS = 12
"""In a row. The tokenizer takes quadratic time over a run of them."""
_NOT_SIGN = re.compile(r"[^\W_]|\s")
_SAME_LENGTH = str.maketrans("’‘ʼ´`“”\N{HYPHEN}\N{NON-BREAKING HYPHEN}", "'''''\"\"--")
_UNTIDY = re.compile(
    r"(?P<space>\s{2,}|[^\S ])"
    r"|(?P<unseen>[\u00ad\u200b-\u200d\u2060\ufeff\ud800-\udfff])"
    r"|(?P<stammer>(?<![\w-])(?i:(?P<sound>[a-z]|[stwc]h)-(?:(?P=sound)-){0,5}"
    r"(?:(?<=i-) (?=i\b))?(?=(?P=sound))))"
    rf"|(?P<rule>\s?(?:[^\w\s]|_){{{_MOST_SIGNS},}}\s?)"
    r"|(?P<cell>\s?\|\s?)"
    r"|(?P<dash>\s?(?:[—–―]+|--+)\s?)"
    r"|(?P<dots>\s?(?:…|\.(?: ?\.){2,})\s?)"
    r"|(?P<stop>(?<=\b[Ii])\.(?!\w))"  # The tokenizer takes "I." for an initial.
    r"|(?P<glued>(?<=[a-z])[,;!?](?=[A-Za-z])|(?<=[a-z]{2})\.(?=[A-Z][a-z' ]))"
)
_TIDY = {
    "space": " ",
    "unseen": "",
    "dash": " — ",
    "dots": " ... ",
    "stop": " .",
    "rule": " ... ",
    "cell": ". ",
    "stammer": "",
}
_PRONOUN = re.compile(r"(?i:i|me|my|mine|myself|we|our|us|you|your|s?he|him|his|her|the[ym])\b")
_LAST_MARK = re.compile(r"([.,!?…—–-])[\s\"'”’»«›*_)]*$")
_CUTS = [re.compile(cut) for cut in (r'[.!?]"? (?=["A-Z])', r" (?=(?:I|i|[Yy]ou) )", r" ")]


@dataclass(frozen=True, slots=True)
class Piece:
    """A paragraph with plain punctuation, no markup, and a word in place of each quotation."""

    text: str
    block: int
    scene: int
    continued: bool
    """It starts in the middle of a sentence."""
    starts: Sequence[int]
    """Where each run of `text` starts in it."""
    origins: Sequence[int]
    """Where each run starts in the source."""
    ends: Mapping[int, int]
    """Where each character that is longer in the source ends there, by where it starts."""

    def origin(self, offset: int) -> int:
        run = bisect_right(self.starts, offset) - 1
        return self.origins[run] + offset - self.starts[run]

    def in_source(self, span: Span) -> tuple[int, int]:
        start, last = self.origin(span.start), self.origin(span.end - 1)
        return start, max(start, self.ends.get(last, last + 1))


def cut_pieces(text: str, layout: Layout) -> Iterator[Piece]:
    """The pieces of every prose block that holds any narration."""
    syntax = [mark for mark in layout.marks if mark.kind in ("markup", "escape")]
    hidden: list[Quoted | Mark] = [*layout.quoted, *syntax]
    hidden.sort(key=lambda span: (span.start, -span.end))
    hidden_starts = [span.start for span in hidden]
    for number, block in enumerate(layout.blocks):
        if block.kind == "prose":
            first, last = (bisect_left(hidden_starts, at) for at in (block.start, block.end))
            ends: dict[int, int] = {}
            runs = list(_runs(text, block, hidden[first:last], ends))
            if any(own and any(map(str.isalpha, run)) for run, _, own in runs):
                yield from _split(_join(runs, number, block, ends))


_Run = tuple[str, int, bool]
"""Cleaned text, where it starts in the source, and whether it is the writer's own narration."""


def _runs(
    text: str, block: Block, hidden: Sequence[Quoted | Mark], ends: dict[int, int]
) -> Iterator[_Run]:
    """The runs of a block. It fills `ends` as it goes."""
    at = block.start
    for span in hidden:
        if span.start >= at:
            yield from _tidy(text[at : span.start], at, ends)
            if span.kind == "escape":
                ends[span.start] = span.end
                yield from _tidy(character_of(text[span.start : span.end]), span.start, ends)
            elif isinstance(span, Quoted) and span.kind != "note":
                yield _stand_in(span, text), span.start, False
        at = max(at, span.end)
    yield from _tidy(text[at : block.end], at, ends)


def _tidy(written: str, start: int, ends: dict[int, int]) -> Iterator[_Run]:
    stretch, at = written.translate(_SAME_LENGTH), 0
    for match in _UNTIDY.finditer(stretch):
        yield stretch[at : match.start()], start + at, True
        at = match.end()
        if match["stammer"] and _PRONOUN.match(stretch, at):
            # "I-I" and "m-my" are one word, which is replaced as a whole.
            yield match[0][0], start + match.start(), True
            at += 1
            ends[start + match.start()] = start + at
        else:
            yield _TIDY.get(match.lastgroup or "", match[0] + " "), start + match.start(), False
    yield stretch[at:], start + at, True


def _stand_in(quoted: Quoted, text: str) -> str:
    """A word that plays the quotation's part in the sentence around it."""
    last = _LAST_MARK.search(as_shown(text[max(quoted.start, quoted.end - 40) : quoted.end]))
    mark = "" if last is None else last[1] if last[1] in ".,!?" else "!"
    if quoted.kind == "literal":
        return "it"
    if quoted.kind == "title":
        return f'"Hamlet{mark if mark in ".," else ""}"'
    return f'"Yes{mark}"'


def _join(runs: Sequence[_Run], number: int, block: Block, ends: Mapping[int, int]) -> Piece:
    parts: list[str] = []
    starts, origins, length, signs = [], [], 0, 0
    for run, origin, _ in runs:
        if run.startswith(" ") and (not parts or parts[-1].endswith(" ")):
            run, origin = run[1:], origin + 1
        signs = 0 if _NOT_SIGN.search(run) else signs + len(run)  # Markup may cut a run up.
        if run and signs <= _MOST_SIGNS:
            parts.append(run)
            starts.append(length)
            origins.append(origin)
            length += len(run)
    return Piece("".join(parts).rstrip(), number, block.scene, False, starts, origins, ends)


def _split(piece: Piece) -> Iterator[Piece]:
    """Cut between sentences; failing that before a subject, so that it stays with its verb."""
    at, continued = 0, False
    while at < len(piece.text):
        end, rank = at + LONGEST_PIECE, len(_CUTS)
        if end < len(piece.text):
            for number, cut in enumerate(_CUTS):
                if found := list(cut.finditer(piece.text, at + LONGEST_PIECE // 4, end)):
                    end, rank = found[-1].end(), number
                    break
        runs = slice(bisect_right(piece.starts, at), bisect_left(piece.starts, end))
        starts = [0, *(start - at for start in piece.starts[runs])]
        origins = [piece.origin(at), *piece.origins[runs]]
        yield replace(
            piece, text=piece.text[at:end], continued=continued, starts=starts, origins=origins
        )
        at, continued = end, rank > 0
