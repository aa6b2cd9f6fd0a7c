"""Finds dialogue led by a dash: "—I have no room, the porter said."."""

import re

from pov_assistant.reading.layout import words
from pov_assistant.reading.layout.paragraph import Paragraph
from pov_assistant.reading.layout.quotations import tags
from pov_assistant.records import Flag

_LEAD = re.compile(r"(?:[—―–‒−]|-{1,3}) ?(?=[^\s—–-])")
_TAG = re.compile(
    rf"(?:(?<=[,?!…]) | ?(?:[—―–]|---?) ?| - )"
    rf"(?P<tag>(?P<subject>{tags.SUBJECT}) (?:\w+ly )?{words.SAYING}\b"
    r"|I (?:lie|offer|manage)(?=\.)"
    rf"|(?!tell|say|ask |call |answer |add ){words.SAYING} {tags.SUBJECT}\b)"
)
# After these the verb belongs to the speech: "—Well, I told you so."
_SPOKEN_ON = re.compile(
    r" (?:you|your|that|I|we|he|she|it|they|so|no|yes|nothing|if|whether|what|why|for)\b|\?"
)
_RESUMES = re.compile(r"(?<=[.,:!?]) (?:[—―–]|-{1,3}) ?(?=\w)|(?:[—―–]|---?)(?=[.,] )")
# A dash takes the speech up again, so the sentence before it was none: "—No. I sat. —Not yet."
_BEAT = re.compile(rf"(?<=[.!?] ){tags.SUBJECT} [^.!?—―–]+\. (?=(?:[—―–]|---?) ?[A-Z])")
_STOP = re.compile(r"(?<!Mr)(?<!Mrs)(?<!Dr)[.!?] |, (?=you\b)")


def find_dashed_speech(paragraphs: list[Paragraph]) -> list[Flag]:
    """Adds the speech of paragraphs that a dash leads, where the book writes speech so."""
    prose = [p for p in paragraphs if p.kind == "prose"]
    led = [p for p in prose if _LEAD.match(p.plain)]
    in_marks = sum(any(q.kind == "speech" for q in p.quoted) for p in prose)
    hyphened = [p for p in led if p.plain[0] == "-" and p.plain[1] != "-"]
    # A hyphen leads the items of a list, unless they come with "he said".
    tagged = sum(_find_tag(p.plain, 1) is not None for p in hyphened)
    hyphens_speak = tagged > 0 and tagged * 6 >= len(hyphened) > in_marks
    # Some writers put a second dash where speech goes on after its tag. Others leave it to the ear.
    unmarked = not any(_RESUMES.search(p.plain, 2) for p in led)
    flags = []
    for paragraph in led:
        plain = paragraph.plain
        first = plain.lstrip(words.DASHES + "‒− ")[:1]
        if not first or (plain[0] == "-" and plain[1] != "-" and not hyphens_speak):
            continue
        # "—and then I fell" goes on with narration that was cut off.
        doubtful = first.islower() or in_marks > 2 * len(led)
        if first in words.OPENING_MARKS or (doubtful and not _find_tag(plain, 1)):
            continue
        flags += _split(paragraph, unmarked)
    return flags


def _find_tag(plain: str, start: int) -> re.Match[str] | None:
    for tag in _TAG.finditer(plain, start):
        if not _SPOKEN_ON.match(plain, tag.end()) or not tag["subject"]:
            return tag
    return None


def _split(paragraph: Paragraph, unmarked: bool) -> list[Flag]:
    plain, start = paragraph.plain, 0
    while tag := _find_tag(plain, start + 1):
        paragraph.quote(start, tag.start("tag"))
        resumed = _RESUMES.search(plain, tag.end())
        if not resumed:
            return _after_tag(paragraph, tag) if unmarked else []
        start = resumed.start() + (plain[resumed.start()] == " ")
    if beat := _BEAT.search(plain, start):
        paragraph.quote(start, beat.start())
        start = beat.end()
    paragraph.quote(start, len(plain))
    return []


def _after_tag(paragraph: Paragraph, tag: re.Match[str]) -> list[Flag]:
    """What follows a tag is narration, unless it sounds spoken: "he said. I can't wear them."."""
    stop = _STOP.search(paragraph.plain, tag.end())
    if not stop:
        return []
    rest = paragraph.plain[stop.end() :]
    exclaims = "?" in rest or "!" in rest
    if tags.is_past(tag["tag"]):
        spoken = exclaims or tags.is_present(rest)
    else:
        spoken = exclaims and bool(words.SECOND_PERSON.search(rest))
    if spoken:
        paragraph.quote(stop.end(), len(paragraph.plain))
    if not words.FIRST_PERSON.search(rest):
        return []
    read_as = "speech" if spoken else "narration"
    reason = f"No mark shows whether the speech goes on here; this was read as {read_as}."
    return [paragraph.flag("Speech or narration?", reason, 0.5, stop.end())]
