"""`pov-assistant chapters`, and the numbers and words by which other commands name a chapter."""

import argparse
import re

from pov_assistant.commands.files import STANDARD, check_output, open_manuscript, write_lines
from pov_assistant.commands.options import add_file
from pov_assistant.commands.terminal import printable
from pov_assistant.errors import InputError
from pov_assistant.records import Chapter, Layout

SUMMARY = "List a manuscript's chapters, with the numbers that rewrite takes."
_RANGE = re.compile(r"(\d{1,9})(?:[-–](\d{1,9}))?")
_WAY_OUT = "list the chapters with pov-assistant chapters FILE"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file(parser)


def run(arguments: argparse.Namespace) -> None:
    from pov_assistant.reading.layout import lay_out

    manuscript = open_manuscript(arguments.file)
    check_output(STANDARD, arguments.file)
    lines = [f"{'No.':>4} {'Words':>9}  Heading"]
    for number, chapter in numbered(lay_out(manuscript.text, manuscript.marks)).items():
        words = len(manuscript.text[chapter.start : chapter.end].split())
        lines.append(f"{number:>4} {words:>9,}  {heading(chapter)}")
    write_lines(lines)


def heading(chapter: Chapter) -> str:
    return printable(chapter.title) or "(no heading)"


def numbered(layout: Layout) -> dict[int, Chapter]:
    """A title page, or any text before the first heading, is 0, so that it moves no number."""
    first = layout.chapters[0]
    has_story = any(block.kind == "prose" and first.contains(block) for block in layout.blocks)
    is_front = len(layout.chapters) > 1 and not (first.title and has_story)
    return dict(enumerate(layout.chapters, start=0 if is_front else 1))


def pick(chapters: dict[int, Chapter], wanted: str) -> list[int]:
    """The numbers meant by a list such as "2,4,7-9,Epilogue"."""
    picked: set[int] = set()
    for item in map(str.strip, wanted.split(",")):
        if numbers := _RANGE.fullmatch("".join(item.split())):
            ends = [int(number) for number in numbers.groups() if number]
            if missing := [number for number in ends if number not in chapters]:
                raise InputError(f"There is no chapter {missing[0]}: {_WAY_OUT}.")
            picked.update(range(min(ends), max(ends) + 1))
            continue
        words = re.compile(rf"(?<!\w){re.escape(_folded(item))}(?!\w)")
        found = [n for n, chapter in chapters.items() if words.search(_folded(chapter.title))]
        if not item or not found:
            raise InputError(f"No heading has the words {item!r}: {_WAY_OUT}.")
        picked.update(found)
    return sorted(picked)


def _folded(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").split())
