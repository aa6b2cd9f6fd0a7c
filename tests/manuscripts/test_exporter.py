"""From one format to another."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pov_assistant.errors import InputError
from pov_assistant.manuscripts import export, read_manuscript
from pov_assistant.manuscripts.narrowing import narrowed
from pov_assistant.records import Edit, apply_edits
from tests.manuscripts.samples import p, r, rewritten, style, word_file
from tests.manuscripts.word.review import find, reviewed

MARKDOWN = """\
## The Marsh

I took *my* boat out past [my island](https://example.org/a?b=1) while the tide was
  still low, and I sang.[^1]

* * *

> Row, row,
> row on

I was **done**. ![A map](map.png) See [my notes](notes.md).
"""


def exported(source, format, *changes, **options):
    manuscript = read_manuscript(source if isinstance(source, bytes) else source.encode(), "story")
    return export(manuscript, rewritten(manuscript, *changes), format, **options)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_markdown_to_word(line_end):
    changes = [("I", "Mara"), ("my", "her"), ("my", "her"), ("I", "she"), ("I", "She")]
    data = exported(MARKDOWN.replace("\n", line_end), "docx", *changes)
    word = read_manuscript(data, "story.docx")
    assert word.text.split("\n\n") == [
        "The Marsh",
        "Mara took her boat out past her island while the tide was still low, and she sang.[^1]",
        "* * *",
        "Row, row,\nrow on",
        "She was done. ![A map](map.png) See [my notes](notes.md).",
    ]
    marks = {(mark.kind, word.text[mark.start : mark.end]) for mark in word.marks}
    assert marks >= {("italic", "her"), ("bold", "done"), ("quote", "Row, row,\nrow on")}
    assert find(data, "//w:p[1]//w:pStyle/@w:val") == ["Heading2"]
    assert find(data, "//w:fldSimple/@w:instr") == ['HYPERLINK "https://example.org/a?b=1"']
    assert "".join(find(data, "//w:fldSimple//w:t/text()")) == "her island"
    assert "I took my boat" in read_manuscript(reviewed(data, accept=False), "story.docx").text


def test_a_rewording_of_wrapped_text_brings_no_line_ends_into_word():
    data = exported(MARKDOWN, "docx", ("was\n  still low, and", "ebbed\nfast, so"), tracked=False)
    assert "while the tide ebbed fast, so I sang." in read_manuscript(data, "story.docx").text


def test_characters_that_word_cannot_hold_become_spaces():
    data = exported("I ran\x07off.", "docx", ("I", "Ma\x1bra"))
    assert read_manuscript(data, "story.docx").text == "Ma ra ran off."


def test_word_to_markdown():
    file = word_file(
        p("The Marsh", format='<w:pStyle w:val="Heading1"/>'),
        p("\tI took ", r("my ", "<w:i/>"), r("own ", "<w:i/><w:b/>"), "boat_2."),
        p("#"),
        p("1914. I was ten."),
        p("Row on", format='<w:pStyle w:val="Quote"/>'),
    )
    assert exported(file, "markdown", ("I", "Mara"), ("my", "her"), ("I", "She")).decode() == (
        "# The Marsh\n\nMara took *her **own*** boat\\_2.\n\n* * *\n\n"
        "1914\\. She was ten.\n\n> Row on\n"
    )


def test_markdown_is_otherwise_kept_as_typed():
    expected = MARKDOWN.replace("I took", "Mara took").encode()
    assert exported(MARKDOWN, "markdown", ("I", "Mara")) == expected


def test_an_unknown_format():
    with pytest.raises(InputError, match="Unknown format 'pdf'"):
        exported("I ran.", "pdf")


@given(st.text("I my.\n", max_size=30), st.data())
def test_narrowed_edits_have_the_same_effect_and_do_not_touch(source, data):
    cuts = sorted(data.draw(st.lists(st.integers(0, len(source)), max_size=6)))
    spans = zip(cuts[::2], cuts[1::2], strict=False)
    edits = [Edit(*span, data.draw(st.text("I my.\n", max_size=12))) for span in spans]
    narrow = narrowed(source, edits)
    assert apply_edits(source, narrow) == apply_edits(source, edits)
    assert all(a.end < b.start for a, b in pairwise(narrow))


def test_headings_keep_their_level_in_markdown():
    data = word_file(
        p("Chapter One", format='<w:pStyle w:val="Heading1"/>'),
        p("Low tide", format='<w:pStyle w:val="Second"/>'),
        p("I ran."),
        p("Dusk", format='<w:outlineLvl w:val="2"/>'),
        p("I sat."),
        p("Chapter Two"),
        p("I slept."),
        styles=style("Second", "heading 2"),
    )
    manuscript = read_manuscript(data, "story.docx")
    output = export(manuscript, rewritten(manuscript, ("I", "The stranger")), "markdown").decode()
    headings = [line for line in output.splitlines() if line.startswith("#")]
    assert headings == ["# Chapter One", "## Low tide", "### Dusk", "# Chapter Two"]


def test_codes_become_characters_in_word():
    typed = r"&ldquo;Go,&rdquo; I say. I&rsquo;m [i]late[/i], \"so\" ``late.''"
    manuscript = read_manuscript(typed.encode(), "story.md")
    output = export(manuscript, rewritten(manuscript, ("I&rsquo;m", "She&rsquo;s")), "docx")
    for accept, words in ((True, "She’s"), (False, "I’m")):
        text = read_manuscript(reviewed(output, accept=accept), "out.docx").text
        assert text == f'“Go,” I say. {words} late, "so" “late.”'
    assert find(output, "//w:r[w:rPr/w:i]/w:t/text()") == ["late"]
