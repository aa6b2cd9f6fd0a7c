import codecs
import zipfile

import pytest

from pov_assistant import limits
from pov_assistant.errors import InputError
from pov_assistant.manuscripts import export, read_manuscript
from tests.manuscripts.samples import archive, p, rewritten, unzipped, word_file

STORY = "“Café?” he asked.\r\n\r\nI\u00a0didn’t — couldn’t.\r\n"
WORD = word_file(p("I ran."))
COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)


def altered(part, old, new):
    files = unzipped(WORD)
    return archive(files | {part: files[part].replace(old, new)})


@pytest.mark.parametrize(
    "data",
    [
        *(STORY.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "windows-1252")),
        codecs.BOM_UTF16_BE + STORY.encode("utf-16-be"),
    ],
)
def test_text_comes_back_as_utf_8_with_its_line_ends(data):
    manuscript = read_manuscript(data, "story.txt")
    assert (manuscript.text, manuscript.marks, manuscript.data) == (STORY, None, data)
    result = rewritten(manuscript, ("I", "Mara"))
    assert export(manuscript, result, "text") == STORY.replace("I", "Mara").encode()


NAMES = "“Café…” said Zoë in Łódź, 🌙 à São Paulo. I didn’t. "


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (NAMES.encode() + b"\x93Don\x92t.\x94 " + NAMES.encode(), f"{NAMES}“Don’t.” {NAMES}"),
        (b"caf\xe9 " + NAMES.encode(), f"café {NAMES}"),
        (codecs.BOM_UTF8 + NAMES.encode() + b"\x97", f"{NAMES}—"),
        (NAMES.encode() + "“".encode()[:1], f"{NAMES}â"),
        ("“CAFÉ” or “café…”".encode("windows-1252"), "“CAFÉ” or “café…”"),
        ("He typed donâ€™t.".encode(), "He typed donâ€™t."),
    ],
    ids=["quotation marks", "accent", "byte-order mark", "cut", "Windows-1252", "whole UTF-8"],
)
def test_a_bad_byte_spoils_nothing_else(data, text):
    assert read_manuscript(data, "story.txt").text == text


@pytest.mark.parametrize(
    ("name", "data", "format"),
    [
        ("story", b"I ran.", "text"),
        ("STORY.MD", b"I ran.", "markdown"),
        ("STORY.DOCX", WORD, "docx"),
        ("story.doc", WORD, "docx"),
        ("standard input", WORD, "docx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_formats(name, data, format):
    manuscript = read_manuscript(data, name)
    assert (manuscript.format, manuscript.text) == (format, "I ran.")


OPEN_DOCUMENT = archive({"mimetype": "application/vnd.oasis.opendocument.text"}, zipfile.ZIP_STORED)
NOT_READABLE = [
    ("a.doc", COMPOUND, "an old Word file"),
    ("a.docx", COMPOUND, "an old Word file"),
    ("a.doc", b"<html>I ran.</html>", "an old Word file"),
    ("a.docx", COMPOUND + "EncryptedPackage".encode("utf-16-le"), "password"),
    ("a.txt", b"%PDF-1.7\n", "a PDF"),
    ("a.txt", b"{\\rtf1 I ran", "Rich Text"),
    ("a.odt", b"I ran.", "OpenDocument"),
    ("a.epub", b"I ran.", "e-book"),
    ("a.azw3", b"BOOKMOBI", "DRM"),
    ("a.scrivx", b"<ScrivenerProject/>", "Scrivener"),
    ("a.docx", OPEN_DOCUMENT, "OpenDocument"),
    ("a.pages", archive({"Index/Document.iwa": "x"}), "Pages"),
    ("a.html", b"<div>" * 1000 + b"I ran.", "256 deep"),
    ("a.zip", archive({"a.txt": "I ran."}), "zip archive"),
    ("a.docm", altered("[Content_Types].xml", b"document.main", b"macroEnabled.main"), "macros"),
    ("a.docx", altered("_rels/.rels", b"schemas.openxml", b"purl.oclc.org/ooxml/"), "Strict"),
    ("a.docx", WORD[: len(WORD) // 2], "damaged"),
    ("a.docx", WORD[:80] + bytes(20) + WORD[100:], "damaged"),
    ("a.docx", b"I ran.", "damaged"),
    ("a.docx", altered("word/document.xml", b"</w:p>", b""), "damaged"),
    ("a.docx", altered("word/document.xml", b"w:body", b"w:other"), "damaged"),
    ("a.docx", word_file(p("I ran."), footnotes="<w:footnote>"), "damaged"),
    ("a.docx", word_file("<w:sdt>" * 1000, p("I ran."), "</w:sdt>" * 1000), "damaged"),
    ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
    ("a.txt", STORY.encode("utf-16-le"), "not text"),
]


@pytest.mark.parametrize(("name", "data", "kind"), NOT_READABLE, ids=[c[2] for c in NOT_READABLE])
def test_other_files_are_named_for_what_they_are(name, data, kind):
    with pytest.raises(InputError, match=rf"^{name} .*{kind}.*: .*\.docx"):
        read_manuscript(data, name)


@pytest.mark.parametrize(
    "data", [b"", b" \r\n", codecs.BOM_UTF8, "".encode("utf-16"), word_file(p())], ids=len
)
def test_an_empty_file(data):
    with pytest.raises(InputError, match="no text in story"):
        read_manuscript(data, "story")


def test_an_entity_cannot_read_another_file(tmp_path):
    (tmp_path / "diary").write_text("private")
    entity = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "diary").as_uri()}">]>'.encode()
    files = unzipped(word_file(p("I ran. &e;")))
    files["word/document.xml"] = entity + files["word/document.xml"]
    assert read_manuscript(archive(files), "a.docx").text == "I ran. "


def test_the_limits_on_text():
    limits.check_size("I " * limits.MOST_WORDS)
    with pytest.raises(InputError, match="more than 2,000,000 words"):
        read_manuscript(b"I " * (limits.MOST_WORDS + 1), "a.txt")
    with pytest.raises(InputError, match="more than 2,000,000 words"):
        read_manuscript(word_file(p("I ran " * 50) * 20_001), "a.docx")
    with pytest.raises(InputError, match="more than 20,000,000 characters"):
        limits.check_size("I" * (limits.MOST_CHARACTERS + 1))


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ("LARGEST_FILE", "is larger than"),
        ("LARGEST_UNPACKED", "MB when unpacked"),
        ("LARGEST_XML", "MB of text and formatting"),
        ("MOST_TAGS", "XML tags"),
        ("MOST_PARTS", "other parts"),
    ],
)
def test_the_limits_on_a_word_file(monkeypatch, limit, message):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(InputError, match=message):
        read_manuscript(WORD, "a.docx")
