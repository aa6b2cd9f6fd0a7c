import random
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from pov_assistant.reading.cast.windows import cut_windows, flatten


def prose(sentences):
    chance = random.Random(0)
    words = "rain door letter walked slowly under the old bridge and waited".split()
    return " ".join(f"She {' '.join(chance.choices(words, k=12))}." for _ in range(sentences))


@given(st.text(alphabet="ab.A \n\r\t“’\xa0\x1c", max_size=60))
def test_flatten_keeps_track_of_every_letter(text):
    flat, moved = flatten(text)
    assert all(flat[moved[i]] == letter for i, letter in enumerate(text) if letter.isalpha())


def test_line_ends_and_typography_make_no_difference():
    assert flatten("“It’s\r\nlate.”\r\n\r\nI left.")[0] == flatten('"It\'s late."\n\nI left.')[0]


@given(st.text(alphabet="ab.A ", min_size=1, max_size=300), st.integers(4, 80))
def test_windows_cover_the_text_and_fit(flat, most):
    windows = list(cut_windows(flat, lambda window: len(window) <= most))
    assert (windows[0].start, windows[-1].end) == (0, len(flat))
    assert all(one.end == other.start for one, other in pairwise(windows))
    assert all(w.context <= w.start < w.end <= w.context + most for w in windows)


def test_an_added_sentence_leaves_the_other_windows_alone():
    def texts(flat):
        return {flat[w.context : w.end] for w in cut_windows(flat, lambda _: True)}

    before = prose(2000)
    after = before.replace(". ", ". It was a long and bitter winter that year. ", 1)
    assert len(texts(before)) > 70
    assert len(texts(after) - texts(before)) <= 3
