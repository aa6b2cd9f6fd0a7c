"""Set WORD_FILES to a folder to put its .docx files through the round trip too."""

import os
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from pov_assistant.errors import InputError
from pov_assistant.manuscripts import export, read_manuscript
from pov_assistant.records import Choice, Flag
from tests.manuscripts.samples import (
    DROP_CAP,
    EARLIER,
    EVERYTHING,
    p,
    r,
    rewritten,
    style,
    table,
    unzipped,
    word_file,
)
from tests.manuscripts.word.review import OURS, contents, find, reviewed

FILES = {"everything.docx": EVERYTHING}
if folder := os.environ.get("WORD_FILES"):
    FILES |= {path.name: path.read_bytes() for path in sorted(Path(folder).glob("*.docx"))}
BOLD, ITALIC = "<w:b/>", "<w:i/>"


def changed(data, *changes, **options):
    manuscript = read_manuscript(data, "story.docx")
    return export(manuscript, rewritten(manuscript, *changes), "docx", **options)


def test_hidden_text_is_not_read_and_stays_hidden():
    hidden = "<w:vanish/>"
    data = word_file(
        p("I ran. ", r("I must fix this. ", hidden), r("I sat.", '<w:vanish w:val="0"/>')),
        p(r("My note.", '<w:rStyle w:val="Secret"/>')),
        styles=style("Secret", "Secret", f"<w:rPr>{hidden}</w:rPr>", "character"),
    )
    manuscript = read_manuscript(data, "story.docx")
    assert manuscript.text.strip() == "I ran. I sat."
    assert [flag.title for flag in manuscript.flags] == ["“I” in a hidden note"]
    clean = changed(data, ("I ran. I", "Mara left, and she"), tracked=False)
    assert find(clean, "//w:r[w:rPr/w:vanish[not(@w:val)]]/w:t/text()") == ["I must fix this. "]

    # As the first release stored it.
    stored = replace(
        manuscript, text="I ran. I must fix this. I sat.\n\nMy note.", skips_hidden=False
    )
    assert text_of(export(stored, rewritten(stored, ("I", "Mara")), "docx")).startswith("Mara ran.")


@pytest.mark.parametrize("tracked", [True, False])
def test_only_an_edited_content_control_loses_its_binding(tracked):
    def bound(path, content):
        binding = f'<w:sdtPr><w:dataBinding w:xpath="{path}"/></w:sdtPr>'
        return f"<w:sdt>{binding}<w:sdtContent>{content}</w:sdtContent></w:sdt>"

    data = word_file(bound("/outer", p(bound("/inner", r("I ran.")))), p(bound("/other", r("End"))))
    output = changed(data, ("I", "Mara"), tracked=tracked)
    assert find(output, "//w:dataBinding/@w:xpath") == ["/other"]


def text_of(data):
    return read_manuscript(data, "story.docx").text


def assert_round_trip(data, choices):
    manuscript = read_manuscript(data, "story.docx")
    result = rewritten(manuscript, *choices)
    tracked = export(manuscript, result, "docx")
    clean = export(manuscript, result, "docx", tracked=False)
    assert contents(reviewed(tracked, accept=False)) == contents(data)
    assert text_of(tracked) == text_of(reviewed(tracked, accept=True)) == result.text
    assert text_of(clean) == result.text
    assert not find(clean, f"//*[@w:author='{OURS}']")
    assert not find(tracked, "//w:ins//w:ins | //w:moveTo//w:ins | //w:del//w:t | //w:p/w:p")
    ids = find(tracked, "//*[@w:author]/@w:id")
    assert len(ids) == len(set(ids))
    return tracked


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("pattern", [r"\w+", r"\w+ \w+", r"(?m)^.+$", r"\b\w", r"(?<=\w)\b"])
def test_rejecting_every_change_gives_back_the_file(name, pattern):
    data = FILES[name]
    found = list(re.finditer(pattern, text_of(data)))
    tracked = assert_round_trip(data, [Choice(*match.span(), "Mara & <co>") for match in found])
    assert len(find(tracked, f"//w:ins[@w:author='{OURS}']")) >= len(found) > 0
    before, after = unzipped(data), unzipped(tracked)
    for part in before.keys() - {"word/document.xml", "[Content_Types].xml"}:
        if not part.endswith((".rels", "/")):
            assert before[part] == after[part] or canonical(before[part]) == canonical(after[part])


def canonical(xml):
    return etree.canonicalize(etree.fromstring(xml), strip_text=True)


@given(st.data())
def test_any_edits_inside_paragraphs_make_the_round_trip(data):
    choices = []
    for line in re.finditer(r".+", text_of(EVERYTHING)):
        cuts = sorted(data.draw(st.lists(st.integers(*line.span()), max_size=4)))
        for start, end in zip(cuts[::2], cuts[1::2], strict=False):
            choices.append(Choice(start, end, data.draw(st.text("I my’\t🌙", max_size=6))))
    assert_round_trip(EVERYTHING, choices)


@given(st.lists(st.integers(0, 12), max_size=6), st.data())
def test_edits_may_add_and_remove_paragraph_breaks(picks, data):
    file = word_file(
        p("I ", r("ran", BOLD), " off", format='<w:jc w:val="center"/>'),
        p(),
        p(f'<w:ins w:id="1" {EARLIER}>{r("I hid it")}</w:ins>'),
        p("I slept."),
    )
    edges = [0, 1, 2, 5, 9, 11, 13, 14, 15, 18, 21, 23, 24]
    cuts = sorted(edges[pick] for pick in picks)
    words = st.lists(st.sampled_from(["she", " ", "I", "\n\n"]), max_size=4).map("".join)
    spans = zip(cuts[::2], cuts[1::2], strict=False)
    assert_round_trip(file, [Choice(*span, data.draw(words)) for span in spans])


def test_a_word_split_across_runs_is_replaced_in_the_format_of_its_first_letter():
    data = changed(word_file(p("by ", r("my", ITALIC), "self.")), ("myself", "herself"))
    assert find(data, "//w:del//w:delText/text()") == ["my", "self"]
    assert find(data, "//w:ins/w:r[w:rPr/w:i]/w:t/text()") == ["herself"]


def test_a_reworded_sentence_keeps_the_format_of_the_words_that_stay():
    file = word_file(p("I ", r("never", ITALIC), " saw my face."))
    data = changed(file, ("I never saw my face.", "Mara never saw her own face."))
    assert find(data, "//w:delText/text()") == ["I", "my"]
    assert find(data, "//w:ins//w:t/text()") == ["Mara", "her own"]
    assert find(data, "//w:p/w:r[w:rPr/w:i]/w:t/text()") == ["never"]


def test_a_word_in_a_link_stays_in_the_link():
    data = changed(EVERYTHING, ("my boat", "her boat"), tracked=False)
    assert "".join(find(data, "//w:hyperlink//w:t/text()")) == "her boat"


def test_a_note_in_a_reworded_stretch_survives():
    data = changed(EVERYTHING, ("rowed\tout", "swam"), tracked=False)
    assert find(data, "//w:p/w:r/w:footnoteReference/@w:id") == ["2"]


@pytest.mark.parametrize(
    ("cap", "line", "change", "expected"),
    [
        ("I", " ran.", ("I", "Mara"), ["M", "ara ran."]),
        ("I ", "ran.", ("I", "Mara"), ["M", "ara ran."]),
        ("M", "y hat.", ("My", "Her"), ["H", "er hat."]),
        ("I", "’m off.", ("I’m", "She’s"), ["S", "he’s off."]),
    ],
)
def test_a_drop_cap_stays_one_letter(cap, line, change, expected):
    data = changed(word_file(p(r(cap, BOLD), format=DROP_CAP), p(line)), change, tracked=False)
    assert ["".join(find(data, f"//w:p[{n}]//w:t/text()")) for n in (1, 2)] == expected
    assert find(data, "//w:r[w:rPr/w:b]/w:t/text()") == expected[:1]


def test_table_cells_are_never_merged():
    data = changed(word_file(table(p("I paid"), p("I owed"))), ("paid\n\nI", "and"), tracked=False)
    assert len(find(data, "//w:tc/w:p")) == 2


def test_a_long_paragraph_in_one_run():
    file = word_file(p("I rowed the boat and mended nets all day long " * 5_000))
    data = changed(file, *[("I", "she")] * 5_000)
    assert text_of(data) == text_of(file).replace("I", "she")


def test_flags_become_comments_beside_those_already_there():
    manuscript = read_manuscript(EVERYTHING, "story.docx")
    at = manuscript.text.index("I lost")
    flags = [Flag(at, at + 1, "Could mean <Liddy>.", "Who?")]
    result = rewritten(manuscript, Choice(at, at + 6, "she’d"))
    data = export(manuscript, result, "docx", comments=flags)
    assert find(data, "//w:t/text()", "word/comments.xml") == ["Which boat?", "Could mean <Liddy>."]
    [number] = find(data, f"//w:comment[@w:author='{OURS}']/@w:id", "word/comments.xml")
    inside = (
        f"[preceding::w:commentRangeStart[@w:id={number}]]"
        f"[following::w:commentRangeEnd[@w:id={number}]]"
    )
    assert find(data, f"(//w:t | //w:delText){inside}/text()") == ["I lost", "she’d"]
    assert find(data, f"//w:p/w:r/w:commentReference[@w:id={number}]")


def test_every_open_flag_is_a_comment_only_when_asked():
    manuscript = read_manuscript(EVERYTHING, "story.docx")
    size = len(manuscript.text)
    flags = [Flag(0, size, "All of it.", "All"), Flag(size, size, "The end.", "End")]
    result = rewritten(manuscript, flags=flags)
    with_comments = export(manuscript, result, "docx", comments=True)
    assert len(find(with_comments, "//w:commentReference")) == 1 + 2 + len(manuscript.flags)
    assert text_of(with_comments) == manuscript.text
    assert contents(export(manuscript, result, "docx")) == contents(EVERYTHING)


def test_a_rewrite_of_another_text_is_refused():
    manuscript = read_manuscript(word_file(p("I ran.")), "story.docx")
    other = read_manuscript(word_file(p("I hid.")), "other.docx")
    with pytest.raises(InputError, match="another text"):
        export(manuscript, rewritten(other), "docx")
    with pytest.raises(InputError, match="does not hold the text"):
        export(replace(manuscript, data=other.data), rewritten(manuscript), "docx")
