import pytest

from pov_assistant import Choice, revise, rewrite
from pov_assistant.grammar.number import Number, number_of


@pytest.mark.parametrize(
    ("words", "plural", "is_sure"),
    [
        ("the twins", True, True),
        ("the children", True, True),
        ("the women at the back", True, True),
        ("Mara and Tom", True, True),
        ("Mara and her brother", True, True),
        ("the cook and the maid", True, True),
        ("the two of them", True, True),
        ("both", True, True),
        ("the Head of Search and Rescue", False, True),
        ("one of the twins", False, True),
        ("the woman with the dogs", False, True),
        ("the boss", False, True),
        ("James", False, True),
        ("Mrs. Summers", False, True),
        ("the crew", False, False),
        ("her friend and mentor", False, False),
        ("the Smiths", True, False),
    ],
)
def test_the_head_gives_the_number(words, plural, is_sure):
    assert number_of(words) == Number(plural, is_sure)


def typed(text, words, **options):
    result = rewrite(text, name="Mara", pronouns="she", selector="rules")
    slot = result.slots[0]
    return revise(result, Choice(slot.start, slot.end, words, **options))


@pytest.mark.models
@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("I lace the boots.", "the twins", "The twins lace the boots."),
        ("I lace it.", "the Head of Search and Rescue", "The Head of Search and Rescue laces it."),
        ("Then I'm late.", "The twins", "Then the twins are late."),
        ("Then I wait.", "The Doctor", "Then The Doctor waits."),
        ("We wait.", "the boss", "The boss waits."),
    ],
)
def test_typed_words_take_their_verb_and_capital(text, words, expected):
    result = typed(text, words)
    assert (result.text, result.flags) == (expected, ())


@pytest.mark.models
def test_an_unsure_number_is_asked_for_where_a_verb_shows_it():
    assert [flag.kind for flag in typed("I wait.", "the crew").flags] == ["number"]
    assert typed("I waited.", "the crew").flags == ()
    answered = typed("I wait.", "the crew", plural=True)
    assert (answered.text, answered.flags) == ("The crew wait.", ())
