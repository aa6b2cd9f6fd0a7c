import pytest

from pov_assistant.manuscripts import open_flags, read_manuscript
from tests.manuscripts.samples import (
    EARLIER,
    EVERYTHING,
    field,
    p,
    r,
    rewritten,
    style,
    word_file,
)

STYLES = "".join(
    [
        style("Titre1", "heading 1"),
        style("Opening", "Opening", '<w:basedOn w:val="Titre1"/>'),
        style("Level", "Mine", '<w:pPr><w:outlineLvl w:val="0"/></w:pPr>'),
        style("Custom", "Chapter Title"),
        style("Quote", "Quote"),
        style("Source", "Source Code"),
        style("TOC1", "toc 1"),
        style("Dream", "Dream", "<w:rPr><w:i/></w:rPr>"),
        style("Emphasis", "Emphasis", "<w:rPr><w:i/></w:rPr>", "character"),
        style("Thought", "Thought", '<w:basedOn w:val="Emphasis"/>', "character"),
        style("Loop", "Loop", '<w:basedOn w:val="Loop"/>'),
    ]
)


def read(*body, **parts):
    return read_manuscript(word_file(*body, styles=STYLES, **parts), "story.docx")


def styled(name):
    return f'<w:pStyle w:val="{name}"/>'


def test_the_text_of_a_file_never_changes_since_stored_rewrites_point_into_it():
    assert read_manuscript(EVERYTHING, "story.docx").text.split("\n\n") == [
        "Chapter One",
        "I kept myself to myself.",
        "",
        "I rowed\tout\nby myself‑◆",
        "my boat and my oars",
        "Then I lost my way in my haste.",
        "I paid",
        "twice",
        "I owed",
        "I slept.",
        "I woke 🌙 late.",
    ]


@pytest.mark.parametrize(
    "body",
    [
        [p("Chapter One\t1", format=styled("TOC1")), p("I ran.")],
        [p("I ", format=f'<w:rPr><w:del w:id="1" {EARLIER}/></w:rPr>'), p("ran.")],
        [p(f'<w:moveFrom w:id="1" {EARLIER}>{r("Off ")}</w:moveFrom>', "I ran.")],
        [p(f'<w:moveTo w:id="1" {EARLIER}>{r("I")}</w:moveTo>', " ran.")],
        [p(field(field("", r("an instruction")), r("I")), " ran.")],
        [p(f'<w:fldSimple w:instr="REF a">{r("I")}</w:fldSimple>', " ran.")],
        [p("<w:r><mc:AlternateContent><mc:Fallback><w:t>I</w:t></mc:Fallback>"
           "</mc:AlternateContent></w:r>", " ran.")],
        [p("<!-- a remark -->", "I\nran.")],
    ],
)  # fmt: skip
def test_the_text_is_what_a_reader_sees(body):
    assert read(*body).text == "I ran."


@pytest.mark.parametrize(
    ("paragraph", "expected"),
    [
        (p("No. ", r("I ca", "<w:i/>"), r("n’t ", "<w:i/>"), "go."), [("italic", "I can’t")]),
        (p(r("I", "<w:i/>"), " ", r("know", "<w:i/>")), [("italic", "I know")]),
        (p("No. ", r("I can’t.", '<w:rStyle w:val="Thought"/>')), [("italic", "I can’t.")]),
        (p(r("I can’t.", '<w:rStyle w:val="Thought"/><w:i w:val="0"/>')), []),
        (p("I fell.", format=styled("Dream")), [("italic", "I fell.")]),
        (
            p("I ", r("fell", '<w:rStyle w:val="Emphasis"/>'), format=styled("Dream")),
            [("italic", "I")],
        ),
        (p(r("Stop", "<w:b/>")), [("bold", "Stop")]),
        (p("One", format=styled("Titre1")), [("heading", "One")]),
        (p("One", format=styled("Opening")), [("heading", "One")]),
        (p("One", format=styled("Level")), [("heading", "One")]),
        (p("One", format=styled("Custom")), [("heading", "One")]),
        (p("One", format=styled("Heading2")), [("heading", "One")]),
        (p("I fell.", format=styled("Quote")), [("quote", "I fell.")]),
        (p("I fell.", format='<w:ind w:left="720"/>'), [("quote", "I fell.")]),
        (p("I fell.", format='<w:ind w:firstLine="720"/>'), []),
        (p("I fell.", format='<w:numPr><w:numId w:val="1"/></w:numPr><w:ind w:left="720"/>'), []),
        (p("i = 1", format=styled("Source")), [("code", "i = 1")]),
        (p("I fell.", format=styled("Loop")), []),
    ],
)
def test_marks(paragraph, expected):
    manuscript = read(p("It rained."), paragraph, p("It stopped."))
    assert [(m.kind, manuscript.text[m.start : m.end]) for m in manuscript.marks] == expected


def test_a_book_that_is_indented_throughout_is_no_quotation():
    indented = p("I fell.", format='<w:ind w:left="720"/>')
    assert read(p("It rained."), indented, indented).marks == ()


def test_first_person_outside_the_body_is_flagged_where_it_is_anchored():
    manuscript = read_manuscript(EVERYTHING, "story.docx")
    assert [(manuscript.text[f.start : f.end], f.title) for f in manuscript.flags] == [
        ("rowed", "“I” in a footnote"),
        ("myself‑◆", "“My” in a text box"),
    ]
    assert "I never learned to steer." in manuscript.flags[0].reason


def test_headers_and_comments_are_flagged_once_each():
    references = [f'<w:r><w:commentReference w:id="{n}"/></w:r>' for n in (1, 2)]
    manuscript = read(
        p("It rained.", *references),
        header=p("My Marsh"),
        comments="".join(f'<w:comment w:id="{n}">{p("I like it.")}</w:comment>' for n in (1, 2)),
    )
    assert [flag.title for flag in manuscript.flags] == [
        "“My” in a page header",
        "“I” in a comment",
    ]


def test_a_second_person_story_has_its_own_flags():
    manuscript = read(
        p("It rained.", '<w:r><w:endnoteReference w:id="2"/></w:r>'),
        endnotes=f'<w:endnote w:id="2">{p("You got wet in the US.")}</w:endnote>',
    )
    assert open_flags(manuscript, rewritten(manuscript)) == ()
    [flag] = open_flags(manuscript, rewritten(manuscript, person=2))
    assert flag.title == "“You” in an endnote"
