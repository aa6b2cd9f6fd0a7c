"""Our Word exports, as LibreOffice reviews them. Set LIBREOFFICE=1 to run this.

It needs Debian's libreoffice-writer and python3-uno.
"""

import json
import os
import subprocess
from pathlib import Path

import pytest

from pov_assistant.manuscripts import export, read_manuscript
from pov_assistant.records import Flag
from tests.manuscripts.samples import field, p, r, rewritten, table, word_file

pytestmark = pytest.mark.skipif(not os.environ.get("LIBREOFFICE"), reason="set LIBREOFFICE=1")

WORD = word_file(
    p("I kept ", r("my", "<w:b/>"), "self to myself. I waited."),
    p("I took ", f'<w:hyperlink w:anchor="boat">{r("my boat")}</w:hyperlink>', " out."),
    p("It was ", field("<w:r><w:instrText>QUOTE x</w:instrText></w:r>", r("late")), " for me."),
    table(p("I paid"), p("I owed")),
    p("I slept 🌙 and"),
    p("I woke."),
)
CHANGES = [
    ("I", "Mara"),
    ("myself", "herself"),
    (" I waited", "\n\nShe waited"),
    ("my boat", "her boat"),
    ("me", "her"),
    ("I owed", "She owed"),
    ("and\n\nI", "and she"),
]
MARKDOWN = "# One\n\nI took *my* boat. I&rsquo;m late.\n"


def exports():
    """Each file's name, its bytes, and its text with all changes accepted and rejected."""
    word = read_manuscript(WORD, "a.docx")
    result = rewritten(word, *CHANGES, flags=[Flag(0, 1, "Check this.", "A flag", 1)])
    yield "tracked", export(word, result, "docx", comments=True), result.text, word.text
    yield "clean", export(word, result, "docx", tracked=False), result.text, result.text

    typed = read_manuscript(MARKDOWN.encode(), "a.md")
    result = rewritten(typed, ("I", "Mara"), ("my", "her"), ("I&rsquo;m", "She&rsquo;s"))
    texts = "One\nMara took her boat. She’s late.", "One\nI took my boat. I’m late."
    yield "markdown", export(typed, result, "docx"), *texts

    for path in sorted(Path(__file__).parents[1].glob("conversion/marsh.*")):
        book = read_manuscript(path.read_bytes(), path.name)
        result = rewritten(book, ("I opened", "Mara opened"), ("my", "her"))
        yield path.suffix[1:], export(book, result, "docx"), result.text, book.text


def lines(text):
    return [line.strip() for line in text.splitlines() if line.strip()]


def test_accepting_gives_the_rewrite_and_rejecting_the_original(tmp_path):
    expected = {}
    for name, data, accepted, rejected in exports():
        (tmp_path / f"{name}.docx").write_bytes(data)
        expected[name] = [lines(accepted), lines(rejected)]
    script = Path(__file__).with_name("libreoffice_review.py")
    done = subprocess.run(
        ["/usr/bin/python3", script, tmp_path], stdout=subprocess.PIPE, check=True, timeout=300
    )
    assert {k: list(map(lines, v)) for k, v in json.loads(done.stdout).items()} == expected
