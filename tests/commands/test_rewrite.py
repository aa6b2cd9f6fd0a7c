import io
import json
import sys
from pathlib import Path

import pytest

from pov_assistant import pipeline
from pov_assistant.manuscripts import read_manuscript
from tests.manuscripts.samples import p, r, word_file
from tests.manuscripts.word.review import contents, find, reviewed

MARA = ["--name", "Mara", "--pronouns", "she", "--selector", "rules"]
WORD = word_file(
    p("I took m", r("y", "<w:b/>"), " boat out.", '<w:r><w:footnoteReference w:id="2"/></w:r>'),
    p(r("I should turn back.", "<w:i/>")),
    footnotes=f'<w:footnote w:id="2">{p("I never learned to steer.")}</w:footnote>',
)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.txt"], "no file missing.txt"),
        (["."], "is a folder"),
        (["draft.pages"], "a Pages file"),
        (["empty.txt"], "no text in empty.txt"),
        (["photo.png"], "not text"),
        (["novel.txt", "--name", " "], "no name"),
        (["novel.txt", "--name", "Zo\udcc3\udcab"], "set it to UTF-8"),
        (["novel.txt", "--pronouns", "xe"], "Unknown pronouns 'xe'"),
        (["novel.txt", "--person", "4"], "--person"),
        (["novel.txt", "--selector", "best"], "--selector"),
        (["novel.txt", "--device", "tpu"], "--device"),
        (["novel.txt", "--nam", "Mara"], "--nam"),
        (["novel.txt", "-o", "./novel.txt"], "same file"),
        (["novel.txt", "-o", "."], "is a folder"),
        (["novel.txt", "-o", "new/"], "is a folder"),
        (["novel.txt", "-o", "new/out.txt"], "no folder"),
        (["novel.txt", "-o", "x" * 300], "Cannot write"),
        (["novel.txt", "-o", "out.pdf"], "a PDF"),
        (["novel.txt", "-o", "out.docx", "--json"], "--json"),
        (["novel.txt", "--clean"], "--clean is for a Word output"),
        (["novel.txt", "--comments", "-o", "out.md"], "--comments is for a Word output"),
        (["novel.txt", "--leave", "9"], "no chapter 9"),
        (["novel.txt", "--narrator", "2", "Tom"], "--narrator needs"),
        (["novel.txt", "--narrator", "2", "Tom", "Reed", "he"], "Unknown pronouns 'Reed'"),
        (["novel.txt", "--narrator", "2", "Tom", "he", "--leave", "1-2"], "named twice"),
    ],
)
def test_bad_input_is_refused_before_the_long_work(command, monkeypatch, arguments, cause):
    monkeypatch.delattr(pipeline, "run")
    Path("draft.pages").mkdir()
    Path("empty.txt").touch()
    Path("photo.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    before = sorted(Path().iterdir())
    outcome = command("rewrite", *MARA, *arguments)
    assert outcome.refused(cause), outcome
    assert sorted(Path().iterdir()) == before


@pytest.mark.models
class TestWithModels:
    def test_from_standard_input_to_standard_output(self, command, monkeypatch):
        data = "“I’m off.”\r\n\r\nI take my boat out.\r\n".encode("windows-1252")
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        outcome = command("rewrite", "-", *MARA)
        assert outcome.out == "“I’m off.”\r\n\r\nMara takes her boat out.\r\n"
        assert "3 changes, 0 flags." in outcome.err

    def test_a_narrator_per_chapter(self, command):
        outcome = command(
            "rewrite", "novel.txt", *MARA, "--narrator", "tom", "Tom", "he", "--leave", "4"
        )
        assert outcome.out.split("\n\n")[2::2] == [
            "Mara took her boat out.",
            "Tom lost his hat.",
            "Mara ate her bread.",
            "I shut my door.\n",
        ]
        assert "Chapter 2: Tom: told by Tom\nEpilogue: left alone\n" in outcome.err

    def test_json(self, command):
        report = json.loads(command("rewrite", "novel.txt", *MARA, "--json").out)
        text = report["source"]
        for edit in reversed(report["edits"]):
            text = text[: edit["start"]] + edit["replacement"] + text[edit["end"] :]
        assert text == report["text"] != report["source"]
        best = report["slots"][0]["candidates"][0]
        assert best["text"] == "Mara" and 0 < best["probability"] <= 1

    def test_a_text_with_no_narrator_is_said_to_be_unchanged(self, command):
        Path("you.txt").write_text("You take your boat out.")
        outcome = command("rewrite", "you.txt", *MARA)
        assert (outcome.code, outcome.out) == (0, "You take your boat out.")
        assert "unchanged" in outcome.err and "--person 2" in outcome.err
        assert command("rewrite", "you.txt", *MARA, "--person", "2").out.startswith("Mara takes")

    def test_flags_are_shown_with_their_line(self, command):
        Path("open.txt").write_bytes(
            "I ran.\r\n\r\n“Wait for me, I said.\r\n\r\nIt rained.".encode()
        )
        assert "  Line 3: [“Wait for me, I said.]\n" in command("rewrite", "open.txt", *MARA).err

    def test_word_to_word(self, command):
        Path("in.docx").write_bytes(WORD)
        assert not command("rewrite", "in.docx", *MARA, "-o", "tracked.docx").out
        command("rewrite", "in.docx", *MARA, "-o", "clean.docx", "--clean", "--comments")
        tracked, clean = Path("tracked.docx").read_bytes(), Path("clean.docx").read_bytes()
        assert contents(reviewed(tracked, accept=False)) == contents(WORD)
        assert find(tracked, "//w:ins//w:t/text()") == ["Mara", "her"]
        assert not find(clean, "//w:ins | //w:del")
        assert read_manuscript(clean, "").text == "Mara took her boat out.\n\nI should turn back."
        assert "footnote" in "".join(find(clean, "//w:t/text()", "word/comments.xml"))

    def test_word_to_text_says_what_is_left_out(self, command):
        Path("in.docx").write_bytes(WORD)
        outcome = command("rewrite", "in.docx", *MARA)
        assert outcome.out.startswith("Mara took her boat out.")
        assert "I never learned to steer." in outcome.err and "main text only" in outcome.err


@pytest.mark.models
def test_a_preface_is_left_unless_it_is_given_a_narrator(command):
    Path("a.md").write_text("# Preface\n\nI was born.\n\n# One\n\nI ran.")
    arguments = ("rewrite", "a.md", "--name", "Mara", "--pronouns", "she", "--selector", "rules")
    left = command(*arguments)
    assert "I was born" in left.out and "author’s" in left.err
    assert "Mara was born" in command(*arguments, "--narrator", "Preface", "Mara", "she").out
