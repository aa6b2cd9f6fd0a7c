import pytest

from pov_assistant.grammar.spelling import as_written, plainly


@pytest.mark.parametrize(
    ("old", "plain", "new", "written"),
    [
        ("don’t", "don't", "doesn't", "doesn’t"),
        ("don&rsquo;t", "don't", "doesn't", "doesn&rsquo;t"),
        (r"don\'t", "don't", "doesn't", r"doesn\'t"),
        ("double\u2011check", "double-check", "double-checks", "double\u2011checks"),
        ("re\xadmem&shy;ber", "remember", "remembers", "re\xadmem&shy;bers"),
        ("be\xadgin", "begin", "went", "went"),
    ],
)
def test_a_new_form_keeps_the_signs_of_the_old(old, plain, new, written):
    assert (plainly(old), as_written(new, old)) == (plain, written)
