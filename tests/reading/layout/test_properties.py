from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from pov_assistant.reading.layout import lay_out, suggest_narrators
from pov_assistant.records import Mark, Span

PIECES = [
    *"\"“”„'‘’«»*_`~#>-—.,:!?[]()<\\\t\r\xa0\u200b\xad",
    *[
        "\n",
        "\n\n",
        " ",
        " ",
        "**",
        "```",
        "---",
        "<!--",
        "-->",
        "<i>",
        "</i>",
        "](a)",
        "12",
        "1. ",
    ],
    *["I", "my", "boys", "em", "Mara", "I said", "Chapter 1", "Dear Owen,", "Yours,", "Me: "],
    *["&rsquo;", "&#x1F319;", "&nbsp;", "[i]", "[/i]", "% ", "''", "~~", "![", "[^a]", "é", "|"],
    *["(A/N: I", "Notes:", "Preface", "Chapter Text", "<code>", "</code>", "][a]"],
    *["March 3", "diary", "by Ann", "Contents", "www.a.com", "From: a", "I ran home."],
]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
seeded = settings(max_examples=400, derandomize=True, deadline=None, database=None)


def assert_well_formed(text, layout):
    assert (layout.chapters[0].start, layout.chapters[-1].end) == (0, len(text))
    assert all(a.end == b.start for a, b in pairwise(layout.chapters))
    for spans in (layout.blocks, layout.quoted):
        assert all(span.start < span.end for span in spans)
        assert all(a.end <= b.start for a, b in pairwise(spans))
    for spans in (layout.marks, layout.flags):
        assert all(a.start <= b.start for a, b in pairwise(spans))
        assert all(span.end <= len(text) for span in spans)
    assert all(a.scene <= b.scene for a, b in pairwise(layout.blocks))
    for quoted in layout.quoted:
        assert any(b.kind == "prose" and b.contains(quoted) for b in layout.blocks)
    for at, character in enumerate(text):
        assert not character.isalnum() or any(b.contains(Span(at, at + 1)) for b in layout.blocks)
    assert set(suggest_narrators(text, layout)) <= set(range(len(layout.chapters)))


@seeded
@given(texts)
def test_any_text_is_laid_out_whole(text):
    assert_well_formed(text, lay_out(text))


@seeded
@given(texts, st.data())
def test_any_formatting_is_laid_out_whole(text, data):
    offsets = st.integers(0, len(text))
    kinds = st.sampled_from(["italic", "bold", "heading", "quote", "code"])
    drawn = data.draw(st.lists(st.tuples(offsets, offsets, kinds), max_size=4))
    marks = [Mark(min(a, b), max(a, b), kind) for a, b, kind in drawn]
    assert_well_formed(text, lay_out(text, marks))


SPOKEN = [
    "I can't.",
    "It's the boys' turn, not mine.",
    "Get 'em, I say!",
    "I was goin' home,",
    "Me?",
]
TOLD = ["I sat on the girls' bench.", "I'd left in '98.", 'I cut 3" off my stick.', "I nodded."]


@seeded
@given(
    st.lists(st.tuples(st.sampled_from(SPOKEN), st.sampled_from(TOLD)), min_size=1, max_size=6),
    st.sampled_from(['""', "“”", "''", "‘’", "«»", "„“"]),
    st.sampled_from([" ", "\n", "\n\n", "\r\n\t"]),
)
def test_speech_is_found_exactly_in_any_style(turns, marks, joint):
    speeches = [marks[0] + spoken + marks[1] for spoken, _ in turns]
    text = joint.join(f"{speech} {told}" for speech, (_, told) in zip(speeches, turns, strict=True))
    assert [text[q.start : q.end] for q in lay_out(text).quoted] == speeches
