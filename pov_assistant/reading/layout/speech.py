"""Speech in quotation marks, followed from paragraph to paragraph."""

import re
from collections.abc import Iterator

from pov_assistant.reading.layout import words
from pov_assistant.reading.layout.pairs import Pair, find_pairs
from pov_assistant.reading.layout.paragraph import Paragraph
from pov_assistant.records import Flag

_OPENS_SINGLE = re.compile(r"(?:^|[.,:!?] )['‘][A-Z]")
_OPENS_DOUBLE = re.compile(r"(?:^|[.,:!?] )[\"“„«][A-Z]")
_SENTENCE_END = re.compile(r"[.!?] ")
# Telepathy and foreign speech, in fantasy and web fiction: <Follow me,> he sent.
_ANGLED = re.compile(r"<[^\W\d_][^<>]{0,1000}[.,!?…—]>")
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
    pairs = [find_pairs(p.plain, british=british) if p.kind == "prose" else [] for p in paragraphs]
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
                if pair.end == len(paragraph.plain) and _goes_on(paragraphs, pairs, at):
                    carried.add(at + 1)
                elif pair.end > pair.start + 1 or paragraph.plain[pair.start] != "'":
                    flags.append(_never_closed(paragraph, pair))
        for found in _ANGLED.finditer(paragraph.plain) if "<" in paragraph.plain else ():
            paragraph.quote(*found.span())
    return flags + list(_tales(paragraphs, pairs, carried))


def _missing_start(plain: str, done: int, pair: Pair) -> int:
    """Where speech that lacks its opening mark most likely begins."""
    if not done:
        return 0
    # “Go,” I said. Now.”  The sentence after the last quotation is its tag.
    tag_end = _SENTENCE_END.search(plain, done, pair.start)
    return tag_end.end() if tag_end else pair.start


def _goes_on(paragraphs: list[Paragraph], pairs: list[list[Pair]], at: int) -> bool:
    """Whether the quotation left open in a paragraph is taken up again, as it then is here."""
    single = pairs[at][-1].single
    # Only a line of the same stanza, or something read out, goes on without a mark of its own.
    introduces = paragraphs[at].plain.endswith((":", ",", "—", "--"))
    for later in range(at + 1, min(at + _LONGEST_BRIDGE, len(paragraphs))):
        paragraph = paragraphs[later]
        if paragraph.kind in ("heading", "break"):
            return False
        first = pairs[later][0] if pairs[later] else None
        if first and first.opened:
            nothing_between = all(p.kind != "prose" for p in paragraphs[at + 1 : later])
            return first.start == 0 and nothing_between
        if not (introduces or paragraph.tight or paragraph.kind != "prose"):
            return False
        if first and first.single == single:
            for between in range(at + 1, later):
                if paragraphs[between].kind == "prose":
                    pairs[between] = [Pair(0, len(paragraphs[between].plain))]
            pairs[later][0] = Pair(0, first.end, single=single)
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
