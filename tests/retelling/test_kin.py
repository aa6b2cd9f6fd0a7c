import pytest

from pov_assistant import InputError, Narrator, Passage, rewrite

pytestmark = pytest.mark.models
MOTHER = {"Mom": "her mother"}


@pytest.mark.parametrize(
    ("text", "kin", "expected"),
    [
        ("I called Mom.", MOTHER, "Mara called her mother."),
        ("I waited. Mom was late.", {"mom": "my mother"}, "Mara waited. Her mother was late."),
        ("Mom was late.", MOTHER, "Mara's mother was late."),
        ("I took Mom's car.", MOTHER, "Mara took her mother's car."),
        ("Mom and I left.", MOTHER, "Mara and her mother left."),
        ("I sat. Ruth called Mom.", MOTHER, "Mara sat. Ruth called Mara's mother."),
        ('"Mom!" I called Mom.', {"Mom": "Ellen"}, '"Mom!" Mara called Ellen.'),
        ("I called my mom.", MOTHER, "Mara called her mom."),
        ("I called Mom and Dad.", {"Mom": "Mom", "Dad": "Joe"}, "Mara called Mom and Joe."),
    ],
)
def test_what_a_relative_becomes(text, kin, expected):
    assert rewrite(text, name="Mara", pronouns="she", kin=kin).text == expected


def test_the_owner_follows_the_narrators_pronouns(retell):
    assert retell("I called Mom.", "Dan", "he", kin=MOTHER) == "Dan called his mother."


def test_a_word_that_is_set_is_no_longer_flagged():
    def flagged(**options):
        result = rewrite("I called Mom.", name="Mara", pronouns="she", **options)
        return [flag.kind for flag in result.flags]

    assert (flagged(), flagged(kin={"Mom": "Mom"})) == (["kin-name"], [])


def test_a_name_is_flagged_in_another_narrators_part():
    text, tom = "I left.\n\nI called Mom.", Passage(9, 22, Narrator("Tom", "he"))
    result = rewrite(text, name="Mara", pronouns="she", kin={"Mom": "Ellen"}, passages=[tom])
    assert [flag.reason for flag in result.flags] == [
        "Tom tells this part, and may mean someone else."
    ]


@pytest.mark.parametrize("kin", [{"Mom": " "}, {"Mom": None}, "Mom"])
def test_a_bad_setting_is_refused(kin):
    with pytest.raises(InputError, match="her mother"):
        rewrite("I sat.", name="Mara", pronouns="she", kin=kin)
