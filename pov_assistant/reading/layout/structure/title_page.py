"""Finds what stands before the story: the title page, a dedication and the contents."""

import re
from itertools import pairwise

from pov_assistant.reading.layout import shapes, words
from pov_assistant.reading.layout.paragraph import Paragraph

_IMPRINT = re.compile(
    r"©|\(c\) \d|\bcopyright\b.{0,12}\d{4}|all rights reserved|\bISBN\b|is a work of fiction"
    r"|^(?:about |approx\w*\.? |~)?[\d,]+k? words\.?$|^(?:word count|title|author|genre): "
    r"|^first (?:published|edition)|^published (?:by|in) \S+(?: \S+){0,6}$",
    re.I,
)
_BYLINE = re.compile(r"(?i:(?:an? (?:\w+ ){0,2}(?:novel|novella|memoir|story) |written )?by) (.+)")
_DEDICATION = re.compile(r"(?:for|to|in (?:loving )?memory of|dedicated to) ", re.I)
_ATTRIBUTION = re.compile(r"(?:[—–~]|--?) ?[A-Z].{0,80}")
_PART = re.compile(r"(?:part|book|volume|act)\b", re.I)
_LONGEST_TITLE_PAGE = 200


def find_title_page(paragraphs: list[Paragraph]) -> None:
    for paragraph in paragraphs[: _title_page_end(paragraphs)]:
        if paragraph.kind != "code":
            paragraph.kind = "front"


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
