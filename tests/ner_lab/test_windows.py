import pytest
from hypothesis import given
from hypothesis import strategies as st

from ner_lab.windows import LONGEST, OVERLAP, cut_windows, find_words

LONG = "The ferry was late again and nobody on the quay seemed to mind"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Mara’s _ship_", ["Mara", "’", "s", "_", "ship", "_"]),
        ("Zoe\u0308 left", ["Zoe\u0308", "left"]),
        ("Mara😀👩🏽‍🚀🇫🇷!", ["Mara", "😀", "👩🏽‍🚀", "🇫🇷", "!"]),
        ("\ufeffIn\u00a0Port\u200b", ["In", "Port"]),
    ],
)
def test_words(text, words):
    assert [text[a:b] for a, b in find_words(text)] == words


@pytest.mark.parametrize(
    ("parts", "between"),
    [
        ([f"{LONG}.", f"“{LONG}!”", f"{LONG}."], " "),
        ([f"{LONG} Mr. Oake or J. R. Wren at all."], ""),
        ([f"“{LONG}?” asked the man at the rail."], ""),
        (["No. Not now. He left."], ""),
        (["Chapter One", "Mara left"], "\n\n"),
        (["Chapter One", "Mara left"], "\r\n\r\n"),
        (["He left.", "She stayed."], "\n"),
        (["They sailed to Port\r\nEllery that night."], ""),
    ],
)
def test_windows_are_sentences(parts, between):
    assert [window.text for window in cut_windows(between.join(parts))] == parts


def test_an_edit_moves_no_window_of_another_paragraph():
    rest = f"\n\n{LONG}. {LONG} at all. Yes. {LONG}."
    before, after = cut_windows(f"One.{rest}"), cut_windows(f"One more word.{rest}")
    assert [w.text for w in before[1:]] == [w.text for w in after[1:]]


@pytest.mark.parametrize("count", [1, LONGEST, LONGEST + 1, 500])
def test_every_short_span_of_an_endless_sentence_is_whole_in_some_window(count):
    text = " ".join(f"w{i}" for i in range(count))
    words, windows = find_words(text), cut_windows(text)
    assert max(len(find_words(window.text)) for window in windows) <= LONGEST
    for i, (start, _) in enumerate(words):
        end = words[min(i + OVERLAP, count) - 1][1]
        assert any(window.start <= start and end <= window.end for window in windows)


@given(st.text(st.sampled_from("aB .!\n\r”_😀\u0301\u200d-"), max_size=400) | st.text())
def test_no_word_is_lost_and_offsets_are_exact(text):
    found = set()
    for window in cut_windows(text):
        assert text[window.start : window.end] == window.text
        found |= {(window.start + a, window.start + b) for a, b in find_words(window.text)}
    assert sorted(found) == find_words(text)
