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


@pytest.mark.models
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I double\u2011check the lock.", "Mara double\u2011checks the lock."),
        ("I re\xadmem\xadber the lock.", "Mara re\xadmem\xadbers the lock."),
        ("I car&shy;ry it.", "Mara car&shy;ries it."),
        ("I don&rsquo;t care.", "Mara doesn&rsquo;t care."),
        ("I&#8217;m cold.", "Mara&#8217;s cold."),
        ("I&rsquo;ve left.", "Mara has left."),
        (r"I haven\'t moved.", r"Mara hasn\'t moved."),
        ("It&rsquo;s my turn.", "It&rsquo;s Mara&rsquo;s turn."),
        ("&ldquo;Go.&rdquo; It was my turn.", "&ldquo;Go.&rdquo; It was Mara&rsquo;s turn."),
    ],
)
def test_a_rewrite_keeps_the_writers_signs(retell, text, expected):
    assert retell(text) == expected
