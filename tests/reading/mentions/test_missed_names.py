import pytest

from pov_assistant.reading.narration import read_narration

pytestmark = pytest.mark.models


def names_in(text):
    return [text[m.start : m.end] for m in read_narration(text).mentions if m.form == "name"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Tuppy", "Tuppy laughed. Tuppy sat.\n\nWe were interrupted by the arrival of Tuppy."),
        ("Bugs", "Then Bugs laughed. Later Bugs sat. Bugs handed me a plate. I looked at Bugs."),
        ("Sparrow", "Then Sparrow laughs. Now Sparrow sits. I get a note from Sparrow."),
    ],
)
def test_someone_who_acts_is_found_wherever_they_are_named(name, text):
    assert names_in(text) == [name] * text.count(name)


def test_a_place_does_not_spread_so():
    acts = "Corvane burned. Corvane fell. "
    rest = "We rode to Corvane, slept in Corvane, and dreamed in Corvane of a life in Corvane."
    assert len(names_in(acts + rest + " We fled from Corvane.")) <= acts.count("Corvane")


def test_a_name_before_a_noun_is_no_mention():
    assert names_in("Tuppy laughed. Tuppy sat. We met at the Tuppy house.") == ["Tuppy"] * 2
