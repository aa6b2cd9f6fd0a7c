from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pov_assistant.reading.encoder.splitting import split_words
from pov_assistant.reading.layout import lay_out


@pytest.mark.parametrize(
    ("text", "plain", "word", "written"),
    [
        ("&ldquo;Go.&rdquo; I don&rsquo;t.", '" Go . " I do n\'t .', "n't", "n&rsquo;t"),
        (r"I\'m off.", "I 'm off .", "'m", r"\'m"),
        ("<i>Now.</i> A caf&eacute;", "Now . A café", "café", "caf&eacute;"),
        ("I double\u2011check it.", "I double - check it .", "-", "\u2011"),
        ("I-I-I can't.", "I ca n't .", "I", "I-I-I"),
        ("M-my T-shirt tore.", "My T - shirt tore .", "My", "M-my"),
        ("Im late and dont care.", "I 'm late and do n't care .", "'m", "m"),
    ],
)
def test_words_are_plain_and_lead_back_to_the_source(text, plain, word, written):
    words = split_words(text, lay_out(text))
    assert " ".join(w.text for w in words) == plain
    assert next(text[w.start : w.end] for w in words if w.text == word) == written


@given(st.text(alphabet="Imynt '’\"*-.\n\u00ad&;", max_size=60))
def test_words_are_in_order_and_none_is_empty(text):
    words = split_words(text, lay_out(text))
    assert all(word.text and word.start < word.end for word in words)
    assert all(one.end <= other.start for one, other in pairwise(words))
