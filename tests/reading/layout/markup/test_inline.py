import pytest

from pov_assistant.reading.layout import lay_out
from pov_assistant.records import Mark


def marked(text, kind):
    return [text[m.start : m.end] for m in lay_out(text).marks if m.kind == kind]


@pytest.mark.parametrize(
    "text",
    [
        "I typed ⟦`my.name = 'I'`⟧ and held my breath.",
        "I typed ⟦``my `I` here``⟧ and ⟦<code>my $x</code>⟧.",
        "I went to ⟦https://example.com/my_page_/me?i=1⟧, then home.",
        "I went to ⟦www.me.example⟧ and ⟦my-shop.com/me⟧.",
        "I wrote to ⟦me@example.com⟧ from my desk.",
        "I tagged ⟦@me⟧ with ⟦#my_life⟧.",
        "I ran it.\n\n⟦```perl\nmy $a;\n\n# I know\n```⟧\n\nI left.",
        "I ran it.\n\n⟦~~~\nmy $a;\n~~~⟧\n\nI left.",
        "I ran.\n\n⟦~~~⟧\n\nI hid.\n\n⟦~~~⟧\n\nI left.",
        "I ran.\n⟦~~~⟧\nI hid.\n⟦~~~⟧\nI left.",
        "I ran.\n\n⟦<!-- I must fix\n\nmy ending -->⟧\n\nI left.",
        "I ran.\n\n⟦[blog]: https://example.com/my⟧",
        "I ran.\n\n    I hid in my shed.\n\nI left.",
        "It said:\n\n⟦> I took my\nshare.\n>\n> I am gone.⟧\n\nI sat down.",
        "It said:\n⟦> I am gone.⟧\nI sat down.",
        "⟦%%~name: My scene\n##! One\n@pov: Me\n% I must fix this⟧\nI ran.",
        "I won 5%, and I don`t say I can`t.",
        "I typed ⟦`.my`⟧ and ⟦`I`⟧ at ⟦<https://a.example/me>⟧.",
    ],
)
def test_code_addresses_and_block_quotes(check, text):
    check(text)


@pytest.mark.parametrize(
    "text",
    [
        "⟦&ldquo;I know,&rdquo;⟧ I say. ⟦&quot;I&#39;m cold.&quot;⟧ I shiver.",
        r"⟦\"I know,\"⟧ I said. I didn\'t move.",
        "⟦``I know,''⟧ I said. ⟦``I do.''⟧ I sat.",
        "⟦`I know,'⟧ I said. ⟦`I do.'⟧ I sat.",
        "I froze. ⟦[i]I am lost.[/i]⟧ It was [I]my[/I] house.",
        'I froze. ⟦<span style="font-style: italic">I am lost.</span>⟧ I sat.',
        "⟦*I can't—*⟧I sat down.",
        "I said f*ck, and I said sh*t.",
        "I sat.\n\n⟦--- I have none,⟧ I said. ⟦--- I sold mine.⟧",
        "I sat.\n\n⟦&mdash;I have none.⟧",
    ],
)
def test_speech_and_thought_in_any_markup(check, text):
    check(text)


def test_each_row_of_a_table_is_a_paragraph():
    assert len(lay_out("| I ran | my dog |\n" * 3).blocks) == 3


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        ("I *did* and **won**.", ["*", "*", "**", "**"]),
        (
            'I kept [my blog](https://a.example/my_(me) "My blog").',
            ["[", '](https://a.example/my_(me) "My blog")'],
        ),
        ("I kept [my blog][me].", ["[", "][me]"]),
        ("I kept [my word] there.", []),
        ("Zoë 🌙 *ran*[footnote:f1] %%my note%%", ["*", "*", "[footnote:f1]", "%%my note%%"]),
        ("I drew ![me and my dog](me.png) once.", ["![me and my dog](me.png)"]),
        ("I left.<!-- fix my ending --> I ran.[^me]", ["<!-- fix my ending -->", "[^me]"]),
        ('I <span class="my">ran</span>.', ['<span class="my">', "</span>"]),
        ("I knew that a <b and I> c.", []),
        (r"I paid 5\* more\.", ["\\", "\\"]),
        ("## One ##\n\n> a\n> b", ["## ", " ##", "> ", "> "]),
        ("One\n===\n\n```\nx\n```", ["===", "```", "```"]),
    ],
)
def test_markup(text, markup):
    assert marked(text, "markup") == markup


def test_italic_and_bold_cover_the_words_inside():
    text = "I *ran **very** far*, __fast__ and <i>free</i>, un*believ*ably."
    assert marked(text, "italic") == ["ran **very** far", "free"]
    assert marked(text, "bold") == ["very", "fast"]


def word_layout(text, *formats):
    marks = [Mark(text.index(part), text.index(part) + len(part), kind) for part, kind in formats]
    layout = lay_out(text, marks)
    assert set(layout.marks) == set(marks)
    return layout


def test_a_word_file_is_read_by_its_formatting():
    text = "Low tide\n\nI froze. Not my car. It was my night.\n\nI am gone\n\nI typed my.x there."
    layout = word_layout(
        text,
        ("Low tide", "heading"),
        ("Not my", "italic"),
        (" car. ", "italic"),
        ("my night", "italic"),
        ("I am gone", "quote"),
        ("my.x", "code"),
    )
    assert [b.kind for b in layout.blocks] == ["heading", "prose", "quote", "prose"]
    assert [text[q.start : q.end] for q in layout.quoted] == ["Not my car.", "my.x"]
    assert [c.title for c in layout.chapters] == ["Low tide"]


def test_a_word_file_holds_no_markdown_and_its_paragraphs_stay_apart():
    text = "*I ran.*\n\n# I hid\n\nand I\n\nwaited and\n\nwaited and\n\nslept.\n\n◆\n\nI woke."
    layout = word_layout(text)
    assert layout.quoted == ()
    assert [b.kind for b in layout.blocks] == ["prose"] * 6 + ["break", "prose"]
