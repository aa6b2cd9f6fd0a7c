"""The files called marsh are one story as LibreOffice 7.4 saves it. pandoc is the real one."""

import zipfile
from pathlib import Path

import pytest

from pov_assistant import limits
from pov_assistant.errors import InputError
from pov_assistant.manuscripts import export, format_for, read_manuscript
from pov_assistant.reading.layout import lay_out
from pov_assistant.runtime import pandoc
from tests.manuscripts.samples import archive, rewritten, unzipped

FORMATS = ["odt", "rtf", "epub", "html"]
STORY = (
    "The Marsh Chapter One I opened the café door. I should not be here. It was my night — "
    "“I know,” I said. 🌙 Low tide I double‑check the lock. Not my car. I took my share. * * * "
    "I slept. The long way home I left at noon."
)


def marsh(format):
    return Path(__file__).with_name(f"marsh.{format}").read_bytes()


def changed(format, **files):
    return archive(unzipped(marsh(format)) | files, zipfile.ZIP_STORED)


def marked(manuscript, kind):
    return [manuscript.text[m.start : m.end] for m in manuscript.marks if m.kind == kind]


@pytest.mark.parametrize("format", FORMATS)
def test_a_book_keeps_its_words_chapters_and_italics(format):
    manuscript = read_manuscript(marsh(format), f"marsh.{format.upper()}")
    assert manuscript.text.split() == STORY.split()
    assert manuscript.text.startswith("The Marsh")
    assert marked(manuscript, "italic")[:2] == ["I should not be here.", "Not my car."]
    titles = [chapter.title for chapter in lay_out(manuscript.text, manuscript.marks).chapters]
    assert (titles[1], titles[-1]) == ("Chapter One", "The long way home")
    assert "but not its fonts" in manuscript.losses

    result = rewritten(manuscript, ("I opened", "Mara opened"))
    assert read_manuscript(export(manuscript, result, "docx"), "out.docx").text == result.text
    markdown = export(manuscript, result, "markdown").decode()
    assert "# Chapter One\n\nMara opened the café door. *I should not be here.*" in markdown
    with pytest.raises(InputError, match=r"name the output \.docx"):
        format_for(f"out.{format}")


@pytest.mark.parametrize(
    ("page", "text", "italics"),
    [
        (
            b"<title>Book</title><style>.c1{font-style:italic}.c1 .c2{font-style:normal}</style>"
            b'<p>I ran. <span class="c1">I am <span class="c2">not</span> lost.</span><hr>I sat.',
            "I ran. I am not lost.\n\n* * *\n\nI sat.",
            ["I am", "lost."],
        ),
        (b'<meta charset="iso-8859-1"><p>\x93No.\x94 <i>Go<o:p></o:p></i>', "“No.” Go", ["Go"]),
        (b'<meta charset="macintosh"><p>\xd2No.\xd3<del>x</del><script>y</script>', "“No.”", []),
        ("<p>I didn’t.</p>".encode("utf-16"), "I didn’t.", []),
    ],
    ids=["style sheet", "Latin-1", "Mac", "UTF-16"],
)
def test_web_pages(page, text, italics):
    manuscript = read_manuscript(page, "page.htm")
    assert (manuscript.text, marked(manuscript, "italic")) == (text, italics)


def test_a_web_page_cannot_take_in_another_file(tmp_path):
    (diary := tmp_path / "diary.html").write_text("<p>private</p>")
    page = f'<p>I ran.</p><iframe src="{diary}"></iframe><img src="{diary}">'
    manuscript = read_manuscript(page.encode(), "a.html")
    assert not any(b"private" in part for part in unzipped(manuscript.data).values())


def test_rich_text_shows_neither_deleted_text_nor_the_names_of_styles():
    data = rb"{\rtf1{\stylesheet{\s1\i \u1499\'3f;}}\pard\s1 I {\deleted never }ran.\par}"
    assert read_manuscript(data, "a.doc").text == "I ran."


def test_an_indented_first_line_makes_no_block_quote():
    styles = unzipped(marsh("odt"))["styles.xml"]
    indented = styles.replace(b'fo:orphans="2"', b'fo:text-indent="0.5in" fo:orphans="2"')
    assert indented != styles
    assert not marked(read_manuscript(changed("odt", **{"styles.xml": indented}), "a.odt"), "quote")


def encrypted(algorithm):
    listing = f'<encryption><EncryptionMethod Algorithm="{algorithm}"/></encryption>'
    return changed("epub", **{"META-INF/encryption.xml": listing})


def test_drm_is_named_but_scrambled_fonts_are_none():
    with pytest.raises(InputError, match="locked with DRM"):
        read_manuscript(encrypted("http://www.w3.org/2001/04/xmlenc#aes128-cbc"), "a.epub")
    fonts = encrypted("http://www.idpf.org/2008/embedding")
    assert read_manuscript(fonts, "a.epub").text.split() == STORY.split()


def test_a_password_is_named():
    locked = changed("odt", **{"META-INF/manifest.xml": "<manifest:encryption-data/>"})
    with pytest.raises(InputError, match="password"):
        read_manuscript(locked, "a.odt")


@pytest.mark.parametrize("format", FORMATS)
def test_too_long_a_book_is_refused_before_it_is_converted(format, monkeypatch):
    monkeypatch.setattr(limits, "MOST_WORDS", 20)
    monkeypatch.setattr(pandoc, "fetch_pandoc", None)
    with pytest.raises(InputError, match="more than 20 words"):
        read_manuscript(marsh(format), f"a.{format}")


@pytest.mark.parametrize(("limit", "value"), [("LONGEST_RUN", 0), ("MOST_MEMORY", 20)])
def test_a_conversion_is_stopped_at_its_limits(limit, value, monkeypatch):
    monkeypatch.setattr(pandoc, limit, value)
    with pytest.raises(InputError, match=r"takes more than .* to convert"):
        read_manuscript(b"<p>I ran far.</p>" * 30_000, "a.html")
