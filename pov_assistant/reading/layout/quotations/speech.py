"""Finds speech in quotation marks, and follows it from paragraph to paragraph."""

import re
from collections.abc import Iterator

from pov_assistant.reading.layout import words
from pov_assistant.reading.layout.paragraph import Paragraph
from pov_assistant.reading.layout.quotations.double_marks import Pair, pair_doubles
from pov_assistant.reading.layout.quotations.single_marks import pair_singles
from pov_assistant.records import Flag

_OPENS_SINGLE = re.compile(r"(?:^|[.,:!?] )['‘][A-Z]")
_OPENS_DOUBLE = re.compile(r"(?:^|[.,:!?] )[\"“„«][A-Z]")
_SAYING = re.compile(rf"\b{words.SAYING}\b")
_TAG_END = re.compile(r"(?<!Mr)(?<!Mrs)(?<!Dr)[.!?] |, (?!\w+(?:ing|ly)\b|with |as |my )")
# Telepathy, signing and foreign speech, in fantasy and web fiction: <Follow me,> he sent.
_BRACKETED = re.compile(r"<[^\W\d_][^<>]{0,1000}[.,!?…—]>|\[[A-Z][^\[\]]{0,1000}[.,!?…—]\]")
_LONGEST_BRIDGE = 30
"""Paragraphs of verse or of a letter that a speaker can read out inside one pair of marks."""
_TALE_WORDS = 400
_TALE_PAUSE = 12
"""Paragraphs of question and answer after which a tale counts as a new one."""


def find_speech(paragraphs: list[Paragraph]) -> list[Flag]:
    """Adds the quotations to the prose paragraphs, and flags marks that do not balance."""
    prose = [p for p in paragraphs if p.kind == "prose"]
    british = sum(bool(_OPENS_SINGLE.search(p.plain)) for p in prose) > sum(
        bool(_OPENS_DOUBLE.search(p.plain)) for p in prose
    )
    pairs = [_outermost(p.plain, british) if p.kind == "prose" else [] for p in paragraphs]
    flags: list[Flag] = []
    carried: set[int] = set()
    for at, paragraph in enumerate(paragraphs):
        done = 0
        for pair in pairs[at]:
            start = pair.start if pair.opened else _missing_start(paragraph.plain, done, pair)
            paragraph.quote(start, pair.end)
            done = pair.end
            if not pair.opened:
                flags.append(_never_opened(paragraph, start, pair))
            elif not pair.closed:
                at_end = pair.end == len(paragraph.plain)
                if at_end and _bridge(paragraphs, pairs, at):
                    if not paragraphs[at + 1].tight and paragraph.plain[-1] in ".!?":
                        flags.append(_bridged(paragraphs[at + 1]))
                elif at_end and _is_reopened(paragraphs, pairs, at):
                    carried.add(at + 1)
                elif pair.end > pair.start + 1 or paragraph.plain[pair.start] != "'":
                    flags.append(_never_closed(paragraph, pair))
        for found in _BRACKETED.finditer(paragraph.plain):
            paragraph.quote(*found.span())
    return flags + list(_tales(paragraphs, pairs, carried))


def _outermost(plain: str, british: bool) -> list[Pair]:
    """The quotations of a paragraph that lie in no other, in order."""
    doubles = pair_doubles(plain)
    singles = pair_singles(plain, [p for p in doubles if p.opened and p.closed], british)
    outermost: list[Pair] = []
    for pair in sorted(doubles + singles, key=lambda pair: pair.start):
        if not outermost or pair.start >= outermost[-1].end:
            outermost.append(pair)
    return outermost


def _missing_start(plain: str, done: int, pair: Pair) -> int:
    """Where speech that lacks its opening mark most likely begins: after the last tag."""
    if not done:
        return 0
    tag = _SAYING.search(plain, done, min(done + 40, pair.start))
    if not tag:
        return done + (plain[done] == " ")
    tag_end = _TAG_END.search(plain, tag.end(), pair.start)
    return tag_end.end() if tag_end else pair.start


def _is_reopened(paragraphs: list[Paragraph], pairs: list[list[Pair]], at: int) -> bool:
    """Whether the next paragraph opens with a quotation mark, as a long speech's do."""
    for later in range(at + 1, min(at + _LONGEST_BRIDGE, len(paragraphs))):
        if paragraphs[later].kind in ("prose", "heading", "break"):
            return bool(pairs[later]) and pairs[later][0].opened and pairs[later][0].start == 0
    return False


def _bridge(paragraphs: list[Paragraph], pairs: list[list[Pair]], at: int) -> bool:
    """Carries a quotation on to its closing mark, if that is the very next mark of its kind.

    A song, or a letter read aloud, often has one pair of marks around all its paragraphs.
    """
    single = pairs[at][-1].single
    for later in range(at + 1, min(at + _LONGEST_BRIDGE, len(paragraphs))):
        if paragraphs[later].kind in ("heading", "break"):
            return False
        if first := next((pair for pair in pairs[later] if pair.single == single), None):
            if first.opened:
                return False
            for between in range(at + 1, later):
                if paragraphs[between].kind == "prose":
                    pairs[between] = [Pair(0, len(paragraphs[between].plain), single=single)]
            rest = [pair for pair in pairs[later] if pair.start >= first.end]
            pairs[later] = [Pair(0, first.end, single=single), *rest]
            return True
    return False


def _never_closed(paragraph: Paragraph, pair: Pair) -> Flag:
    until = "the paragraph’s end" if pair.end == len(paragraph.plain) else "the next quotation"
    return paragraph.flag(
        "Quotation never closed",
        f"This quotation mark is never closed, so the words up to {until} were left as speech.",
        0.7 if words.FIRST_PERSON.search(paragraph.plain, pair.start, pair.end) else 0.3,
        pair.start,
    )


def _bridged(paragraph: Paragraph) -> Flag:
    reason = (
        "The quotation above is not closed until further on, so everything up to its closing "
        "mark was left as speech."
    )
    return paragraph.flag("Does the quotation go on?", reason, 0.4)


def _never_opened(paragraph: Paragraph, start: int, pair: Pair) -> Flag:
    word = paragraph.plain.rfind(" ", max(pair.start - 30, 0), max(pair.start - 1, 0)) + 1
    return Flag(
        *paragraph.to_source(max(word, pair.start - 30), pair.end),
        "This quotation mark closes a quotation that was never opened; "
        "check where the speech begins.",
        "Quotation never opened",
        0.7 if words.FIRST_PERSON.search(paragraph.plain, start, pair.end) else 0.3,
    )


def _tales(
    paragraphs: list[Paragraph], pairs: list[list[Pair]], carried: set[int]
) -> Iterator[Flag]:
    """One flag for each long story that a character tells in the first person."""
    last_tale = None
    head, length, first_person = None, 0, 0
    for at, paragraph in enumerate(paragraphs):
        if at not in carried:
            head, length, first_person = None, 0, 0
        for pair in pairs[at]:
            head = head or (paragraph, pair.start)
            length += paragraph.plain.count(" ", pair.start, pair.end) + 1
        if length >= _TALE_WORDS or at in carried or at + 1 in carried:
            first_person += sum(
                len(words.FIRST_PERSON.findall(paragraph.plain, p.start, p.end)) for p in pairs[at]
            )
        if head and length >= _TALE_WORDS and first_person >= 5:
            if last_tale is None or at - last_tale > _TALE_PAUSE:
                yield head[0].flag(
                    "A tale in quotation marks",
                    "A long first-person account begins here. It stands in quotation marks, "
                    "so it was left as it is.",
                    0.2,
                    head[1],
                )
            last_tale = at
