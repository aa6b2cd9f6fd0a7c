import pytest

from pov_assistant import InputError, Narrator, rewrite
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
        ("Mrs. de Winter", (), ("Mrs. de Winter", "de Winter")),
        ("Dr. Van Helsing", (), ("Dr. Van Helsing", "Van Helsing")),
        ("Dr. Van Helsing", ("Van Helsing",), ("Van Helsing", "Dr. Van Helsing")),
        ("Mr. St. John", (), ("Mr. St. John", "St. John")),
        ("St. John Rivers", (), ("St. John", "St. John Rivers", "Rivers")),
        ("Ida St Clair", (), ("Ida", "Ida St Clair", "St Clair")),
        ("Van Morrison", (), ("Van", "Van Morrison", "Morrison")),
        ("Old Tom", (), ("Old Tom", "Tom")),
        ("He Lin", (), ("He Lin", "Lin")),
        ("Lin He", (), ("Lin", "Lin He")),
        ("Agent 47", (), ("Agent 47",)),
        ("Quinn, Mara", (), ("Mara", "Quinn, Mara", "Quinn")),
        ("?", (), ("?",)),
        ("the old soldier", (), ("the old soldier",)),
    ],
)
def test_the_everyday_name_comes_first(name, aliases, expected):
    assert names_of(Narrator(name, "she", aliases)) == expected


def test_the_writer_can_set_the_everyday_name():
    assert names_of(Narrator("Mara Quinn", "she", everyday=" Bug ")) == (
        ("Bug", "Mara Quinn", "Mara", "Quinn")
    )


@pytest.mark.parametrize("options", [{"name": "He"}, {"name": "Lin", "aliases": ["him"]}])
def test_a_name_that_is_a_pronoun_is_refused(options):
    with pytest.raises(InputError, match="would be read as a pronoun"):
        rewrite("I sat.", pronouns="he", **options)


@pytest.mark.models
def test_a_name_that_starts_like_a_pronoun_is_kept_whole(retell):
    assert retell("My hat was gone.", "He Lin", "he") == "He Lin's hat was gone."


@pytest.mark.models
def test_beside_a_namesake_the_narrator_goes_by_the_surname_and_a_flag_says_so():
    text = "I woke.\n\n* * *\n\nI hand Tom the flask.\n\n* * *\n\nI go home."
    result = rewrite(text, name="Tom Reyes", pronouns="he", selector="rules")
    assert result.text.split("\n\n")[2::2] == ["Reyes hands Tom the flask.", "Tom goes home."]
    (flag,) = (flag for flag in result.flags if flag.kind == "namesake")
    assert "the narrator is Reyes here" in flag.reason


@pytest.mark.models
def test_a_namesake_with_no_way_out_is_flagged():
    result = rewrite("I hand Tom the flask.", name="Tom", pronouns="he", selector="rules")
    assert any("no other name" in flag.reason for flag in result.flags)


@pytest.mark.models
def test_the_narrators_own_name_is_no_namesake():
    result = rewrite("I sat. They call me Tom.", name="Tom Reyes", pronouns="he", selector="rules")
    assert "namesake" not in {flag.kind for flag in result.flags}
