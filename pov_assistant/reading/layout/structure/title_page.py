"""What the author says in their own voice: a title page, a dedication, notes and thanks."""

import re
from itertools import pairwise

from pov_assistant.reading.layout import shapes, words
from pov_assistant.reading.layout.paragraph import Paragraph
from pov_assistant.records import Flag

_IMPRINT = re.compile(
    r"©|\(c\) \d|\bcopyright\b.{0,12}\d{4}|all rights reserved|\bISBN\b|is a work of fiction"
    r"|^(?:about |approx\w*\.? |~)?[\d,]+k? words\.?$|^(?:word count|title|author|genre): "
    r"|^first (?:published|edition)|^published (?:by|in) \S+(?: \S+){0,6}$",
    re.I,
)
_BYLINE = re.compile(r"(?i:(?:an? (?:\w+ ){0,2}(?:novel|novella|memoir|story) |written )?by) (.+)")
_DEDICATION = re.compile(r"(?:for|to|in (?:loving )?memory of|dedicated to) ", re.I)
_ATTRIBUTION = re.compile(r"(?:[—–~]|--?) ?[A-Z].{0,80}")
_AUTHORS_NOTE = re.compile(r"[\[(]?(?:A/N\b|AN:|(?i:author['’]?s note|a/n) ?[:—–-] ?\S)")
_PART = re.compile(r"(?:part|book|volume|act)\b", re.I)
_LONGEST_TITLE_PAGE = 200
_LONGEST_NOTE = 25
"""In paragraphs. Past this, the story has begun again without a heading."""


def find_front_matter(paragraphs: list[Paragraph]) -> list[Flag]:
    flags = []
    for paragraph in paragraphs[: _title_page_end(paragraphs)]:
        if paragraph.kind != "code":
            paragraph.kind = "front"
    for at, paragraph in enumerate(paragraphs):
        note = []
        if paragraph.kind == "prose" and _AUTHORS_NOTE.match(paragraph.plain):
            note = [paragraph]
        elif paragraph.kind == "heading" and shapes.is_author_section(paragraph.plain):
            note = _section(paragraphs, at)
        for part in note:
            part.kind = "front"
        if personal := [part for part in note if words.FIRST_PERSON.search(part.plain)]:
            reason = "This reads as the author’s own note, so it was left in the first person."
            flags.append(personal[0].flag("An author’s note", reason, 0.2))
    return flags


def _section(paragraphs: list[Paragraph], heading: int) -> list[Paragraph]:
    body = paragraphs[heading + 1 : heading + _LONGEST_NOTE + 2]
    end = next((at for at, p in enumerate(body) if p.kind in ("heading", "break")), None)
    if end is None:
        # Notes at the back run to the end. One at the front cannot be the whole text.
        at_back = len(body) <= _LONGEST_NOTE and any(
            p.kind == "prose" for p in paragraphs[max(heading - _LONGEST_NOTE, 0) : heading]
        )
        end = len(body) if at_back else 1
    return [p for p in body[:end] if p.kind == "prose"]


def _title_page_end(paragraphs: list[Paragraph]) -> int:
    """How many paragraphs stand before the story and its first heading."""
    top = paragraphs[:_LONGEST_TITLE_PAGE]
    story = next((at for at in range(len(top)) if not _fits_title_page(top, at)), len(top))
    numbered = [at for at in range(story) if _is_numbered(top[at])]
    if numbered:
        first = _first_heading(top, numbered)
        if first == 1 and _titles_recur(paragraphs, story):
            return 0
        if all(p.kind != "prose" or _is_front(top, at) for at, p in enumerate(top[:first])):
            return first
    credits = [at for at in range(story) if _is_credit(top[at])]
    if not credits:
        return 0
    end = credits[-1] + 1
    if end + 1 < len(paragraphs) and _is_dedication(paragraphs[end].plain, longest=5):
        end += 1
    return end


def _is_numbered(paragraph: Paragraph) -> bool:
    return paragraph.kind == "heading" and shapes.heading_title(paragraph.plain) is not None


def _first_heading(top: list[Paragraph], numbered: list[int]) -> int:
    """The first heading that is not a line in a list of contents."""
    if len(numbered) < 4 and not any(shapes.is_author_section(p.plain) for p in top[: numbered[0]]):
        return numbered[0]
    *earlier, last = numbered
    part = earlier and last - earlier[-1] <= 2 and _PART.match(top[earlier[-1]].plain)
    return earlier[-1] if part else last


def _titles_recur(paragraphs: list[Paragraph], start: int) -> bool:
    """Whether this is a collection, in which the title on top is the first story's."""
    titles = sum(
        above.kind == "prose" and not _is_numbered(p) and shapes.is_title(p.plain)
        for above, p in pairwise(paragraphs[start:])
    )
    return titles > 1 and titles * 4 > sum(map(_is_numbered, paragraphs))


def _is_credit(paragraph: Paragraph) -> bool:
    line = paragraph.plain
    byline = _BYLINE.fullmatch(line) if len(line) <= 80 else None
    named = byline is not None and words.is_title_case(byline[1])
    return named or line.lower() == "a novel" or (len(line) < 600 and bool(_IMPRINT.search(line)))


def _is_dedication(line: str, longest: int = 40) -> bool:
    if not _DEDICATION.match(line) or line.count(" ") >= longest:
        return False
    # "For my birthday I got a bike" has a subject before any comma.
    return not re.search(r"\b(?:I|we|was|were|had)\b", re.split(r"[,:—.]| who", line)[0])


def _is_front(top: list[Paragraph], at: int) -> bool:
    line = top[at].plain
    short = len(line) <= shapes.LONGEST and not words.ends_sentence(line)
    epigraph = any(_ATTRIBUTION.fullmatch(p.plain) for p in top[at : at + 2]) and len(line) < 600
    titled = len(line) <= 80 and line[:1].isalnum() and " " in line and words.is_title_case(line)
    return short or epigraph or titled or _is_credit(top[at]) or _is_dedication(line)


def _fits_title_page(top: list[Paragraph], at: int) -> bool:
    return top[at].kind != "prose" or _is_front(top, at)
