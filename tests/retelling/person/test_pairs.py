import pytest

from pov_assistant import Choice, revise, rewrite

pytestmark = pytest.mark.models


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("My brothers and I carried it.", "Mara and her brothers carried it."),
        ("My dog and I are late.", "Mara and her dog are late."),
        ("My brother Tom and I left.", "Mara and her brother Tom left."),
        ("My sister's husband and I left.", "Mara and her sister's husband left."),
        ("My mother, my father and I left.", "Mara, her father and her mother left."),
        ("It was hard on my brother and me.", "It was hard on Mara and her brother."),
        ("Tom and I left.", "Tom and Mara left."),
    ],
)
def test_the_narrator_comes_before_their_own_people(retell, text, expected):
    assert retell(text, selector="ranker") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tom and I left.", {"Tom and Mara left.", "Mara and Tom left.", "She and Tom left."}),
        ("My son and I left.", {"She and her son left.", "Her son and Mara left."}),
    ],
)
def test_either_order_can_be_chosen(text, expected):
    result = rewrite(text, name="Mara", pronouns="she")
    slot = result.slots[-1]
    choices = [Choice(slot.start, slot.end, c.text, c.meaning) for c in slot.candidates]
    assert expected <= {revise(result, choice).text for choice in choices}
