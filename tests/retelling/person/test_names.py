import pytest

from pov_assistant import Narrator
from pov_assistant.retelling.person.names import names_of


@pytest.mark.parametrize(
    ("name", "aliases", "expected"),
    [
        ("Mara Quinn", (), ("Mara", "Mara Quinn", "Quinn")),
        ("Mara Quinn", ("Dr. Quinn",), ("Mara", "Dr. Quinn", "Mara Quinn", "Quinn")),
        ("Mara Quinn", ("Quinn",), ("Quinn", "Mara Quinn", "Mara")),
        ("Huckleberry Finn", ("Huck",), ("Huck", "Huckleberry Finn", "Huckleberry", "Finn")),
        ("Mary Anne", (), ("Mary Anne",)),
        ("Mary Anne Holt", (), ("Mary Anne", "Mary Anne Holt", "Holt")),
        ("Dr. Watson", (), ("Dr. Watson", "Watson")),
        ("Captain Ida Roe", (), ("Ida", "Captain Ida Roe", "Roe")),
        ("Ana de la Cruz", (), ("Ana", "Ana de la Cruz", "de la Cruz")),
        ("J. R. Pike", (), ("Pike", "J. R. Pike")),
        ("Sam Ode, Jr.", (), ("Sam", "Sam Ode, Jr.", "Ode")),
        ("Joan of Arc", (), ("Joan", "Joan of Arc")),
        ("the old soldier", (), ("the old soldier",)),
    ],
)
def test_the_everyday_name_comes_first(name, aliases, expected):
    assert names_of(Narrator(name, "she", aliases)) == expected
