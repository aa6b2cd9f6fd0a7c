"""Finds headings that carry no markup, and the chapters that headings begin."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from pov_assistant.reading.layout import shapes, words
from pov_assistant.reading.layout.paragraph import Paragraph
from pov_assistant.records import Chapter

_COUNTED = re.compile(words.NUMBER_WORD, re.I)
_SHORTEST_CHAPTER = 400
"""In characters. A capitalised line above less than this is a sign or a caption."""


def find_numbered_headings(paragraphs: list[Paragraph]) -> None:
    """Marks "Chapter Seven", "VII" and "Prologue", and the title lines under any heading."""
    roman = any(p.plain.startswith("XXIX") for p in paragraphs)
    for at, paragraph in enumerate(paragraphs):
        line = paragraph.plain
        if paragraph.kind == "prose" and len(line) <= shapes.LONGEST:
            if line == "XXX" and not roman:
                paragraph.kind = "break"
            elif (
                _is_numbered(paragraphs, at)
                or shapes.is_author_section(line)
                or (shapes.is_preface(line) and words.is_title_case(line))
                or (at and _is_subtitle(paragraphs, at))
            ):
                paragraph.kind = "heading"
        paragraph.opens_chapter = paragraph.kind == "heading"


def _is_numbered(paragraphs: list[Paragraph], at: int) -> bool:
    paragraph = paragraphs[at]
    if shapes.heading_title(paragraph.plain) is None:
        return False
    if paragraph.plain[0].isalpha() and " " in paragraph.plain:
        return True
    # A bare number may be an item of a list, the end of a sentence or a cut-off "I—".
    neighbours = paragraphs[max(at - 1, 0) : at] + paragraphs[at + 1 : at + 2]
    listed = paragraph.bullet and any(p.bullet for p in neighbours)
    cut_off = paragraph.plain[-1] in words.DASHES and paragraph.plain[0] not in words.DASHES
    led_up_to = at > 0 and paragraphs[at - 1].plain.endswith(":")
    if _COUNTED.fullmatch(paragraph.plain) and any(_COUNTED.fullmatch(p.plain) for p in neighbours):
        return False
    return not (listed or cut_off or led_up_to) and at + 1 < len(paragraphs)


def _is_subtitle(paragraphs: list[Paragraph], at: int) -> bool:
    line, above = paragraphs[at].plain, paragraphs[at - 1]
    if above.kind != "heading" or at + 1 == len(paragraphs) or paragraphs[at].bullet or not line:
        return False
    if shapes.greeting(line) == "certain" or shapes.is_mail_header(line):
        return False
    if all(p.kind == "heading" for p in paragraphs[max(at - 4, 0) : at]) and at >= 4:
        return False
    if shapes.is_title(line) or shapes.is_date(line):
        return (shapes.speaker(line) or "").lower() not in words.KIN
    if shapes.heading_title(above.plain) != "" or line[0] in words.DASHES:
        return False
    if words.is_title_case(line) and line[-1] not in ",:—":
        # "I TAKE A HOUSE." and "Who Am I?", but not "“Tom!”" or "Monday."
        several = line.count(" ") >= 2 and (line[0].isalnum() or not words.ends_sentence(line))
        return several and (above.plain.isupper() or not line.isupper() or line[-1].isalnum())
    return _is_loose_title(paragraphs, at)


def _is_loose_title(paragraphs: list[Paragraph], at: int) -> bool:
    """Whether a line is short and unpunctuated above punctuated text: "My summer at the lake"."""
    line = paragraphs[at].plain
    if not (line[:1].isalnum() and line[-1].isalnum() and line.count(" ") < 10):
        return False
    following = paragraphs[at + 1 : at + 4]
    return (
        not shapes.speaker(line)
        and ". " not in line
        and any(words.ends_sentence(p.plain) or p.kind == "heading" for p in following)
    )


def find_title_lines(paragraphs: list[Paragraph]) -> None:
    """Marks the lines that are headings only by their look: "A Scandal in Bohemia", "MARA"."""
    numbered = sum(p.kind == "heading" for p in paragraphs[1:])
    found = [at for at in range(len(paragraphs) - 1) if _is_title_line(paragraphs, at)]
    uses = Counter(paragraphs[at].plain.casefold() for at in found)
    above_text = {
        at
        for at, following in pairwise([*found, len(paragraphs) - 1])
        if paragraphs[following].end - paragraphs[at].end >= _SHORTEST_CHAPTER
    }
    # Among many numbered chapters, a few such lines are signs and newspaper headlines.
    titled = len(above_text) * 2 > numbered
    for at in found:
        paragraphs[at].kind = "heading"
    for at in found:
        paragraphs[at].opens_chapter = (
            at == 0
            or paragraphs[at - 1].kind in ("break", "front")
            or paragraphs[at + 1].kind == "heading"
            or uses[paragraphs[at].plain.casefold()] > 1
            or (titled and at in above_text)
            or (not numbered and found[0] == 0)
        )


def _is_title_line(paragraphs: list[Paragraph], at: int) -> bool:
    paragraph = paragraphs[at]
    line = paragraph.plain
    if paragraph.kind != "prose" or paragraph.bullet or len(line) > shapes.LONGEST:
        return False
    if at == 0 and _is_loose_title(paragraphs, at) and not line.startswith(("I ", "You ", "i ")):
        return True
    if at and paragraphs[at - 1].kind == "prose" and paragraphs[at - 1].plain.endswith((":", ",")):
        return False
    return (shapes.is_title(line) or shapes.is_date(line)) and not _COUNTED.fullmatch(line)


def find_chapters(paragraphs: list[Paragraph], length: int) -> Iterator[Chapter]:
    """Chapters that cover the text. Headings in a row begin one chapter between them."""
    start = 0
    lines: list[str] = []
    for at, paragraph in enumerate(paragraphs):
        if paragraph.kind != "heading":
            continue
        above = paragraphs[at - 1] if at else None
        if above and above.kind == "heading" and above.opens_chapter:
            paragraph.opens_chapter = True
            lines.append(paragraph.plain)
        elif paragraph.opens_chapter:
            if above:
                yield Chapter(start, paragraph.start, _title(lines))
                start = paragraph.start
            lines = [paragraph.plain]
    yield Chapter(start, length, _title(lines))


def _title(lines: list[str]) -> str:
    """The headings as one title: "Part I: The Old Buccaneer · I: At the Admiral Benbow"."""
    title, bare = "", False
    for line in lines[-6:]:
        own = shapes.heading_title(line)
        joint = ": " if bare and own is None else " · "
        title = title.rstrip(".:") + joint + line if title else line
        bare = own == ""
    return title
