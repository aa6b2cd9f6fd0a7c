import pytest

from pov_assistant.commands.chapters import numbered, pick
from pov_assistant.errors import InputError
from pov_assistant.reading.layout import lay_out
from pov_assistant.records import Chapter

TITLES = ["", "Chapter 1: Mara", "Chapter 2: TOM", "Chapter 3: Tomorrow", "Tom’s Letter"]
CHAPTERS = {n: Chapter(n, n + 1, title) for n, title in enumerate(TITLES)}


def test_the_list(command):
    assert command("chapters", "novel.txt").out == (
        " No.     Words  Heading\n"
        "   0         7  (no heading)\n"
        "   1         8  Chapter 1: Mara\n"
        "   2         7  Chapter 2: Tom\n"
        "   3         7  Chapter 3: Tomorrow\n"
        "   4         5  Epilogue\n"
    )


@pytest.mark.parametrize("front", ["", "A draft.\n\n", "# The Marsh\n\nby Ann Onymous\n\n"])
def test_a_title_page_moves_no_number(front):
    chapters = numbered(lay_out(f"{front}# Chapter 1\n\nI ran.\n\n# Chapter 2\n\nI hid."))
    assert chapters[2].title == "Chapter 2"


@pytest.mark.parametrize(
    ("wanted", "numbers"),
    [
        ("2", [2]),
        ("0, 2 - 4", [0, 2, 3, 4]),
        ("1–2", [1, 2]),
        ("tom", [2, 4]),
        ("Tom's letter,1", [1, 4]),
        ("Chapter 3", [3]),
    ],
)
def test_picking(wanted, numbers):
    assert pick(CHAPTERS, wanted) == numbers


@pytest.mark.parametrize(
    ("wanted", "message"),
    [("5", "no chapter 5"), ("1-999999999", "no chapter 999"), ("Liddy", "Liddy"), ("1,", "''")],
)
def test_a_chapter_that_is_not_there(wanted, message):
    with pytest.raises(InputError, match=message):
        pick(CHAPTERS, wanted)
