import textwrap

import pytest

from pov_assistant.reading.layout import lay_out

STORY = [
    "Chapter 1",
    "The Ferry",
    "I missed the last ferry by a minute and stood on the slip with my bag between my feet. "
    "The kiosk was shut. A gull walked round me twice, as if I were something it had ordered.",
    "“You’ll be wanting a bed,” said a voice behind me. “I have one. It isn’t much, but my "
    "sister slept in it for thirty years and I never heard her complain.”",
    "*I should say no,* I thought.",
    "“I’d be grateful,” I said, and I picked up my bag and followed her up the hill past Mr. "
    "Orr’s shop, the chapel and a row of boats that would never see water again.",
    "* * *",
    "In the morning there was a note under my door, in pencil, on the back of a tide table.",
    "Dear Miss Hale,",
    "I have gone to see to my sheep. There is bread in the crock, and I would take it kindly "
    "if you did not let the cat out, whatever he tells you.",
    "Yours,",
    "Ishbel",
    "Chapter 2",
    "I let the cat out. I did not mean to, and I spent the rest of my morning on my knees in "
    "the nettles, calling a name that I had to make up.",
]


def wrapped(width, joint, indent=""):
    return joint.join(textwrap.fill(p, width, initial_indent=indent) for p in STORY)


def reading(text):
    layout = lay_out(text)
    spans = [*layout.blocks, *layout.quoted]
    found = [(s.kind, " ".join(text[s.start : s.end].split())) for s in spans]
    return found, [c.title for c in layout.chapters], [f.title for f in layout.flags]


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("\n".join(STORY), id="single line ends"),
        pytest.param("\r\n\r\n".join(STORY) + "\r\n", id="CRLF"),
        pytest.param("\r".join(STORY), id="CR"),
        pytest.param("\u2029".join(STORY), id="paragraph separators"),
        pytest.param("\ufeff\n\n" + "  \n \xa0\n\n".join(STORY), id="untidy"),
        pytest.param("\n".join("\t" + p for p in STORY), id="tabs"),
        pytest.param("\n\n".join(STORY).replace(" ", "\xa0"), id="non-breaking spaces"),
        pytest.param("\n\n".join(STORY).replace(". ", ".  "), id="two spaces"),
        *(pytest.param(wrapped(w, "\n\n"), id=f"wrapped at {w}") for w in (40, 60, 72, 100)),
        *(pytest.param(wrapped(w, "\n", "    "), id=f"indents at {w}") for w in (40, 60, 72)),
        pytest.param(wrapped(60, "\n", "    ").replace("\n", "\n\n"), id="double-spaced"),
        pytest.param(textwrap.indent(wrapped(60, "\n\n"), "    "), id="with a margin"),
    ],
)
def test_every_way_of_saving_reads_alike(text):
    clean = reading("\n\n".join(STORY))
    assert [words for _, words in clean[0][: len(STORY)]] == STORY
    assert reading(text) == clean


def test_wrapping_with_no_sign_of_paragraphs_keeps_speech_and_chapters():
    # A paragraph whose last line is full cannot be told from the next, so blocks may differ.
    spans, titles, _ = reading(wrapped(72, "\n"))
    clean, clean_titles, _ = reading("\n\n".join(STORY))
    assert titles == clean_titles
    for kind in ("speech", "thought", "heading", "break"):
        assert [s for s in spans if s[0] == kind] == [s for s in clean if s[0] == kind]


@pytest.mark.parametrize(
    "paragraphs",
    [
        ["Each night I\nwalk to the pier and\nsmoke."],
        ["I\nwalk to the pier."],
        ["I gave my key to\nTom and left."],
        ["I gave my brother\nTom the key."],
        ["Tom and I\nwalk home."],
        ["When the rain stops,\nI walk home."],
        ["I spoke to Mr.\nOrr about it."],
        ["I shut the gate.", "The geese followed."],
        ["I packed:", "- my boots and\n  my map", "- my hat", "1. my lunch"],
    ],
)
def test_line_ends_in_a_short_text(paragraphs):
    text = "\n".join(paragraphs)
    blocks = lay_out(text).blocks
    assert [(b.kind, text[b.start : b.end]) for b in blocks] == [("prose", p) for p in paragraphs]
