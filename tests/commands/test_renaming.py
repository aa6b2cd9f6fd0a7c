import re
import zipfile
from pathlib import Path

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
