import pytest

from pov_assistant import revise, rewrite

pytestmark = pytest.mark.models


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("I am late, and my boss sees me.", "You are late, and your boss sees you."),
        ("I was sure that I’d hurt myself.", "You were sure that you’d hurt yourself."),
        ("“You know I can’t,” I say. I’m lying.", "“You know I can’t,” you say. You’re lying."),
        ("Ben and I shared the cab.", "You and Ben shared the cab."),
        ("The last seat was mine.", "The last seat was yours."),
    ],
)
def test_first_and_second_person_need_no_name(first, second):
    assert rewrite(first, to_person=2).text == second
    assert rewrite(second, person=2, to_person=1).text == first


def test_we_becomes_a_plural_you():
    assert rewrite("We dried ourselves.", to_person=2).text == "You dried yourselves."


def test_a_bare_you_can_be_made_we():
    result = rewrite("You were lost.", person=2, to_person=1)
    assert revise(result, result.slots[0].choice("We")).text == "We were lost."
