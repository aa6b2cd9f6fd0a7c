from types import SimpleNamespace

import pytest

from pov_assistant.errors import InputError
from pov_assistant.lab.cast import with_cast
from pov_assistant.records import Narrator, Settings


def added(narrator, rows, pronouns="she"):
    """The names that an empty cast gains. A "+" joins the spellings of a merged row."""
    settings = Settings(narrator=Narrator(narrator, pronouns))
    result = SimpleNamespace(settings=settings, reading=SimpleNamespace(cast=()))
    settings, _ = with_cast(result, [tuple(row.split("+")) for row in rows.split(", ")])
    return sorted("+".join(each.names) for each in settings.characters)


@pytest.mark.parametrize(
    ("narrator", "rows", "expected"),
    [
        ("Mara", "Mara Quinn, Quinn", []),
        ("Mara", "Quinn, Miss Quinn, MARA QUINN’S, Mara J. Quinn", []),
        ("Mara", "Mara+Mara Quinn, Quinn, Mara Holt", ["Mara Holt"]),
        ("Mara", "Mara Quinn, Tom Quinn, Quinn", ["Tom Quinn"]),
        ("Mara", "Mara’s Father, Quinn", ["Mara’s Father", "Quinn"]),
        ("Mara Quinn", "Mara J. Quinn, Mara Jane Quinn", []),
        ("Mara Quinn", "Tom Quinn, Mara Holt", ["Mara Holt", "Tom Quinn"]),
        ("Mara J. Quinn", "Mara Jane Quinn, Mara K. Quinn", ["Mara K. Quinn"]),
        ("Quinn", "Tom Quinn", ["Tom Quinn"]),
    ],
)
def test_the_narrator_is_left_out_under_a_fuller_name(narrator, rows, expected):
    assert added(narrator, rows) == expected


def test_a_first_name_does_not_speak_against_the_narrators_pronouns():
    assert added("Mary", "Mary Quinn, Quinn", "they") == []


def test_two_full_names_that_could_be_the_narrators_are_refused():
    with pytest.raises(InputError, match="“Mara Quinn” and “Mara Holt” could each be the narrator"):
        added("Mara", "Mara Quinn, Mara Holt")


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("MCALLISTER, McAllister", "McAllister"),
        ("MCALLISTER’S", "McAllister"),
        ("DEVERE+DeVere", "DeVere"),
        ("MACLEOD, Tom MacLeod", "MacLeod+Tom MacLeod"),
        ("O’BRIEN", "O’Brien"),
        ("HENRY VIII", "Henry VIII"),
    ],
)
def test_a_name_in_capitals_is_spelled_as_the_book_has_it(rows, expected):
    assert added("Mara", rows) == [expected]
