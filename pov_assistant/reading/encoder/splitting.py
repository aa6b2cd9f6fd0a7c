"""Split a text into words, without its markup, and keep each one's place in the source."""

import re
from collections.abc import Iterator

from pov_assistant.reading.encoder.words import (
    GLUED,
    NARRATION,
    NEW_PARAGRAPH,
    OTHER,
    SPACED,
    SPEECH,
    THOUGHT,
    Word,
)
from pov_assistant.reading.layout.markup.escapes import character_of
from pov_assistant.records import Block, Layout, Mark
from pov_assistant.records.spans import starting_in

_NEGATED = "do|does|did|is|are|was|were|has|have|had|ca|wo|ai|could|would|should"
_WORD = re.compile(
    rf"""(?<=[^\W_])(?:n't|'(?:s|m|d|re|ve|ll))(?![^\W_])  # The ending of a contraction,
    |[^\W_]+?(?=n't(?![^\W_]))                             # what stands before "n't",
    |(?<![^\W_])(?P<bare>                                  # and before one with no apostrophe.
        (?-i:[Ii](?=(?:m|ve)\b)|I(?=d\b)|(?<=[a-z,]\ )I(?=ll\b))|(?:{_NEGATED})(?=nt\b)
        |(?:that|there|what|s?he)(?=s\b)|(?:they|you)(?=[rv]e\b)|we(?=ve\b))
    |(?<![^\W_])can(?=not\b)|[^\W_]+|(?P<sign>\S)(?P=sign)*""",
    re.IGNORECASE | re.VERBOSE,
)
_PLAIN = str.maketrans("“”„«»‘’ʼ´`\u2010\u2011", "\"\"\"\"\"'''''--")
_UNSEEN = re.compile(
    r"[\u00ad\u200b-\u200d\u2060\ufeff\ud800-\udfff]"
    # A stammered pronoun is one word, and is replaced as a whole: "I-I", "m-my".
    r"|(?<![\w-])(?P<sound>[imwy])-(?:(?P=sound)-){0,5}(?=(?:i|me|my|mine|we|your?)\b)(?P=sound)",
    re.IGNORECASE,
)
_KINDS = {"speech": SPEECH, "thought": THOUGHT}


def split_words(text: str, layout: Layout) -> list[Word]:
    """The words of every paragraph that belongs to the story."""
    words: list[Word] = []
    for number, block in enumerate(layout.blocks):
        if block.kind not in ("break", "code", "front", "heading"):
            words += _block_words(text, layout, number)
    return words


def words_of(phrase: str) -> Iterator[tuple[str, int, int]]:
    """Each word as the reader sees it, with its start and end."""
    is_bare = False
    for match in _WORD.finditer(phrase.translate(_PLAIN)):
        word = match[0]
        if is_bare:
            word = f"{word[0]}'{word[1]}" if word.lower() == "nt" else f"'{word}"
        is_bare = match["bare"] is not None
        yield word, *match.span()


def _block_words(text: str, layout: Layout, number: int) -> Iterator[Word]:
    block = layout.blocks[number]
    quoted = starting_in(layout.quoted, block.start, block.end)
    plain, starts, ends = _plain(text, layout, block)
    at, opened, gap = 0, -1, NEW_PARAGRAPH
    for word, first, last in words_of(plain):
        start, end = starts[first], ends[last - 1]
        while at < len(quoted) and quoted[at].end <= start:
            at += 1
        kind = NARRATION if block.kind == "prose" else OTHER
        if at < len(quoted) and quoted[at].start <= start:
            kind = _KINDS.get(quoted[at].kind, OTHER)
        opens = kind == SPEECH and opened != at
        opened = at if opens else opened
        yield Word(word, gap, kind, opens, block.scene, start, end, number)
        gap = SPACED if plain[last : last + 1].isspace() else GLUED


def _read_as(text: str, mark: Mark) -> tuple[int, int, str]:
    """A stretch of markup, and what stands for it. A backslash goes with the sign after it."""
    written, following = text[mark.start : mark.end], text[mark.end : mark.end + 1]
    if written == "\\" and following.strip():
        return mark.start, mark.end + 1, following
    return mark.start, mark.end, character_of(written) if mark.kind == "escape" else ""


def _plain(text: str, layout: Layout, block: Block) -> tuple[str, list[int], list[int]]:
    """The block as it reads, and where each of those characters starts and ends in the source."""
    hidden = [
        _read_as(text, m)
        for m in starting_in(layout.marks, block.start, block.end)
        if m.kind in ("markup", "escape")
    ]
    hidden += (
        (*m.span(), m["sound"] or "") for m in _UNSEEN.finditer(text, block.start, block.end)
    )
    parts: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    at = block.start
    for start, end, meant in [*sorted(hidden), (block.end, block.end, "")]:
        if start >= at:
            meant = meant if meant.isprintable() or meant.isspace() else ""
            parts += [text[at:start], meant]
            starts += [*range(at, start), *[start] * len(meant)]
            ends += [*range(at + 1, start + 1), *[end] * len(meant)]
        at = max(at, end)
    return "".join(parts), starts, ends
