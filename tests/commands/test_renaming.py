import re
import zipfile
from pathlib import Path

import docx
import pytest

from tests.manuscripts.samples import p, word_file


@pytest.mark.models
def test_a_rename_is_tracked_in_word(command):
    Path("a.docx").write_bytes(word_file(p("Helen took her coat. “Bye, Lena,” said Tom.")))
    rename = ["--rename", "Helen", "Alan", "he", "Lena=Al"]
    assert command("rewrite", "a.docx", "--to-person", "same", *rename, "-o", "b.docx").code == 0
    body = zipfile.ZipFile("b.docx").read("word/document.xml").decode()
    assert re.findall(r"<w:delText[^>]*>([^<]*)", body) == ["Helen", "her", "Lena"]
    assert re.findall(r"<w:ins .*?<w:t(?: [^>]*)?>([^<]*)", body) == ["Alan", "his", "Al"]


@pytest.mark.models
def test_an_old_name_outside_the_main_text_is_flagged(command):
    document = docx.Document()
    document.add_paragraph("Helen came in.")
    document.sections[0].header.paragraphs[0].text = "Helen’s book"
    document.save("a.docx")
    outcome = command("rewrite", "a.docx", "--to-person", "same", "--rename", "Helen", "Ellen")
    assert "Page headers are not rewritten, and one says “Helen’s book”." in outcome.err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["Helen"], "needs the old name and the new"),
        (["Helen", "Marsh", "Ellen", "Shaw"], "in quotation marks"),
        (["Helen", "Ellen", "Shaw"], "Unknown pronouns"),
    ],
)
def test_a_faulty_rename_is_refused(command, words, cause):
    assert command("rewrite", "novel.txt", "--to-person", "same", "--rename", *words).refused(cause)
