import pytest

from pov_assistant.reading.cast.aliases import group_aliases
from pov_assistant.reading.mentions.names import parse_name


@pytest.mark.parametrize(
    "expected",
    [
        "Anne Watson = Anne = Aunt Anne",
        "Mr. Jamieson = Jamieson = MR. JAMIESON",
        "Dr. Okafor = Doctor Okafor = Okafor",
        "José García = Jose",
        "Mr. Sherlock Holmes = Sherlock Holmes = Mr. Holmes = Holmes",
        "Mr. Armstrong | Mrs. Armstrong | Armstrong",
        "Mrs. Armstrong | Miss Armstrong",
        "Paul Armstrong = Paul | Arnold Armstrong = Arnold | Mr. Armstrong",
        "John Reed = John | Mr. Reed",
        "Louise Armstrong = Louise | Mrs. Armstrong",
        "Louise Armstrong | Paul Armstrong | Mrs. Armstrong",
        "Anne Watson = Mrs. Watson",
        "Mr. John Reed | Mrs. John Reed",
        "Tom Hale | Tom Price | Tom",
    ],
)
def test_names_join_only_when_nobody_else_could_claim_them(expected):
    groups = [group.split(" = ") for group in expected.split(" | ")]
    aliases = {name: (parse_name(name), parse_name(name).pronouns) for g in groups for name in g}
    for order in (list(aliases.values()), list(aliases.values())[::-1]):
        numbers = group_aliases(order)
        found = [{numbers[aliases[name]] for name in group} for group in groups]
        assert all(len(numbers) == 1 for numbers in found)
        assert len(set.union(*found)) == len(groups)


@pytest.mark.parametrize(("others", "joins"), [(1, True), (2, False)])
def test_a_passer_by_does_not_split_a_main_character(others, joins):
    main, other, short = ((parse_name(name), "he") for name in ("Tom Hale", "Tom Price", "Tom"))
    numbers = group_aliases([main] * 12 + [other] * others + [short] * 40)
    assert (numbers[short] == numbers[main]) is joins
    assert numbers[other] not in (numbers[main], numbers[short])
