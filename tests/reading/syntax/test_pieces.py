import pytest
from pov_assistant.reading.syntax.pieces import cut_pieces

from pov_assistant.reading.layout import lay_out
from pov_assistant.records import Span


@pytest.mark.parametrize(
    ("text", "cleaned", "word", "written"),
    [
        ("&ldquo;Go.&rdquo; I don&rsquo;t.", '"Yes." I don\'t.', "don't", "don&rsquo;t"),
        (r"\"Go,\" I said. I\'m off.", '"Yes," I said. I\'m off.', "'m", r"\'m"),
        ("<i>Not now.</i> I saw the caf&eacute;", '"Yes." I saw the café', "café", "caf&eacute;"),
        ("I double\u2011check it.", "I double-check it.", "double-check", "double\u2011check"),
        ("I-I-I c-can't re-read it.", "I can't re-read it.", "I", "I-I-I"),
        ("M-my T-shirt tore.", "My T-shirt tore.", "My", "M-my"),
        ("I sat. (A/N: I lied.) We rose.", "I sat. We rose.", "We", "We"),
        ("I sat " + "=" * 3000 + " down.", "I sat ... down.", "down", "down"),
        ("I sat " + "*=*=" * 999 + " down.", f"I sat {'=' * 13} down.", "down", "down"),
    ],
    ids=lambda value: value[:12],
)
def test_the_parser_gets_plain_words_that_lead_back_to_the_source(text, cleaned, word, written):
    [piece] = cut_pieces(text, lay_out(text))
    assert piece.text == cleaned
    at = cleaned.index(word)
    assert text[slice(*piece.in_source(Span(at, at + len(word))))] == written
