"""Finds letters, e-mails and diary entries that are set into a story without quotation marks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from pov_assistant.reading.layout import shapes, words
from pov_assistant.reading.layout.documents import letter_endings
from pov_assistant.reading.layout.paragraph import Paragraph
from pov_assistant.records import Flag

_LONGEST_NOTE = 4
_MOST_HEADERS = 8
_INTRODUCES = re.compile(rf"\b(?:{words.WRITING}|reads?|wrote|write|typed?|unfold\w*)\b", re.I)
# "The note read:", "This is what she had written:".
_ANNOUNCES = re.compile(
    r"\b(?:reads?|wr[io]tes?|written|typed?|scrawled|s[ai]ngs?|as follows|ran thus"
    rf"|(?:{words.WRITING}|message|text|sign|it) (?:\w+ )?(?:said|says|ran|began|begins))"
    r"(?: \w+){0,2}:$"
)
_SIGNED_OFF = re.compile(r"[.!?] [—–~-] ?[A-Z](?:\.|\w*(?: x+)?)$")  # "Meet me at nine. —J"
_OTHERS_DIARY = re.compile(rf"(?:\b(?:[Hh]er|[Hh]is)|\w['’]s) (?:\w+ )?{words.DIARY.pattern}")


@dataclass(frozen=True, slots=True)
class _Opening:
    body: int
    """The first paragraph after the date, headers and greeting."""
    diary: bool = False
    greets: bool = False
    certain: bool = True
    """It stands even if no signature is found."""


@dataclass(frozen=True, slots=True)
class _Inset:
    first: int
    last: int
    signed: bool
    diary: bool


def find_letters(paragraphs: list[Paragraph]) -> list[Flag]:
    """Marks the letters and entries, unless the story itself is told in them."""
    insets = list(_insets(paragraphs))
    if _tell_the_story(paragraphs, insets):
        reason = "The story is told in letters or entries, so they were read as its narration."
        return [paragraphs[insets[0].first].flag("A story in letters", reason, 0.3)]
    flags = []
    for number, inset in enumerate(insets):
        body = paragraphs[inset.first : inset.last + 1]
        for paragraph in body:
            if paragraph.kind == "prose":
                paragraph.kind = "letter"
        in_a_row = number > 0 and inset.diary and insets[number - 1].last + 1 == inset.first
        if not in_a_row and any(words.FIRST_PERSON.search(p.plain) for p in body):
            flags.append(_flag(body, inset))
    return flags


def _insets(paragraphs: list[Paragraph]) -> Iterator[_Inset]:
    at, dated, in_diary = 0, False, False
    while at < len(paragraphs):
        inset = None
        if paragraphs[at].kind == "prose":
            opening = _opening(paragraphs, at, dated=dated, in_diary=in_diary)
            inset = _inset_at(paragraphs, at, opening) if opening else None
        if inset:
            yield inset
            at, in_diary = inset.last + 1, inset.diary
        else:
            dated = dated or shapes.is_dated(paragraphs[at].plain)
            at, in_diary = at + 1, False


def _flag(body: list[Paragraph], inset: _Inset) -> Flag:
    what = "diary entry" if inset.diary else "letter"
    reason = f"This {what} was left in its writer’s own words."
    if not inset.signed:
        reason += " Nothing marks its end, so check where the story takes over again."
    return body[0].flag(f"A {what}", reason, 0.2 if inset.signed else 0.6)


def _inset_at(paragraphs: list[Paragraph], at: int, opening: _Opening) -> _Inset | None:
    body, diary = opening.body, opening.diary
    if body >= len(paragraphs) or paragraphs[body].kind != "prose":
        return None
    if _SIGNED_OFF.search(paragraphs[body].plain[-40:]):
        return _Inset(at, body, True, diary)
    to_someone = opening.greets and words.SECOND_PERSON.search(paragraphs[body].plain)
    strict = diary or not opening.greets or not (opening.certain or to_someone)
    if (last := letter_endings.signed_end(paragraphs, body, strict=strict)) is not None:
        return _Inset(at, last, True, diary)
    if not opening.certain:
        return None
    if not (opening.greets or diary):
        return _Inset(at, body, False, diary)
    opens_section = at == 0 or paragraphs[at - 1].kind in ("heading", "front")
    last = letter_endings.unsigned_end(paragraphs, body, diary, opens_section)
    return None if last is None else _Inset(at, last, False, diary)


def _opening(
    paragraphs: list[Paragraph], at: int, *, dated: bool, in_diary: bool
) -> _Opening | None:
    """How a letter or an entry opens at this paragraph, if one does.

    `dated`: the story's own sections have dates. `in_diary`: an entry ends just above.
    """
    line = paragraphs[at].plain
    before = [p.plain[-400:] for p in paragraphs[max(at - 2, 0) : at] if p.kind == "prose"]
    if shapes.is_dated(line):
        cue = _OTHERS_DIARY if dated else words.DIARY
        if in_diary or any(map(cue.search, before)):
            return _Opening(_past_greeting(paragraphs, at + shapes.is_date(line)), diary=True)
    elif shapes.is_mail_header(line):
        top = paragraphs[at : at + _MOST_HEADERS]
        headers = len(list(takewhile(lambda p: shapes.is_mail_header(p.plain), top)))
        if headers > 1 or line.lower().startswith("subject"):
            return _Opening(_past_greeting(paragraphs, at + headers), greets=True)
    elif greeting := shapes.greeting(line):
        diary = bool(words.DIARY.search(line[:20]))
        certain = greeting == "certain" or diary or any(map(_INTRODUCES.search, before))
        return _Opening(_past_greeting(paragraphs, at), diary, greets=True, certain=certain)
    elif at and _may_be_note(paragraphs[at - 1], paragraphs[at]):
        certain = bool(_ANNOUNCES.search(before[-1][-80:]))
        if certain or _SIGNED_OFF.search(line[-40:]) or _is_signed_soon(paragraphs, at):
            return _Opening(at, certain=certain)
    return None


def _may_be_note(above: Paragraph, paragraph: Paragraph) -> bool:
    """Whether a note with no greeting can stand here: the story has just spoken of one."""
    if above.kind != "prose" or paragraph.bullet or paragraph.plain[0] in words.OPENING_MARKS:
        return False
    if shapes.speaker(paragraph.plain) or above.plain.count("“") > above.plain.count("”"):
        return False
    tail = above.plain[-80:]
    return bool(
        _ANNOUNCES.search(tail)
        or (_INTRODUCES.search(tail) and not letter_endings.resumes(paragraph.plain))
    )


def _is_signed_soon(paragraphs: list[Paragraph], at: int) -> bool:
    for paragraph in paragraphs[at + 1 : at + _LONGEST_NOTE + 1]:
        line = paragraph.plain
        if shapes.closing(line) or (line[:1] in words.DASHES and shapes.is_signature(line)):
            return not line.endswith(".") or line[0] in words.DASHES
        if (
            shapes.greeting(line)
            or _INTRODUCES.search(line[-80:])
            or letter_endings.SPEECH.search(line)
        ):
            break
    return False


def _past_greeting(paragraphs: list[Paragraph], at: int) -> int:
    """The next paragraph, if this one is a greeting and no more."""
    line = paragraphs[at].plain if at < len(paragraphs) else ""
    runs_on = len(line) > 60 or re.search(r", \w+ \w+ ", line)
    return at + (not runs_on and shapes.greeting(line) is not None)


def _tell_the_story(paragraphs: list[Paragraph], insets: list[_Inset]) -> bool:
    inside = {at for inset in insets for at in range(inset.first, inset.last + 1)}
    outside = [p.plain for at, p in enumerate(paragraphs) if at not in inside and p.kind == "prose"]
    letters, story = sum(len(paragraphs[at].plain) for at in inside), sum(map(len, outside))
    if letters > 10_000:
        return story * (1 if len(insets) > 4 else 9) < letters
    return letters > 0 and not any(words.ends_sentence(line) for line in outside)
