import re

import pytest

from pov_assistant.reading.layout import lay_out
from pov_assistant.records import Character, Mention, Narrator, Reading, Settings
from pov_assistant.retelling.cast import CorrectedCast
from pov_assistant.retelling.person.groups import group_slot

MARA = Narrator("Mara Quinn", "she")
CAST = (Character(0, ("Tom",), "he"), Character(1, ("Ruth",), "she"), Character(2, (), "he"))


def slot_of(marked, case="subject", **fields):
    """The slot of the words in brackets, in a text that names people of the cast."""
    text, start = re.sub(r"[][]", "", marked), marked.index("[")
    names = [
        Mention(*m.span(), referent="other", form="name", case="object", role="object", character=i)
        for i, name in enumerate(("Tom", "Ruth"))
        for m in re.finditer(name, text)
    ]
    end = marked.index("]") - 1
    we = Mention(start, end, referent="group", form="pronoun", case=case, role="other", **fields)
    reading = Reading(text, lay_out(text), (*names, we), cast=CAST)
    cast = CorrectedCast(reading, Settings(narrator=MARA))
    return group_slot(reading, len(names), MARA, cast, "'")


@pytest.mark.parametrize(
    ("marked", "fields", "expected"),
    [
        ("Tom came, and [we] left.", {}, ["they", "Mara and Tom", "the two of them"]),
        (
            "Tom and Ruth came, and [we] left.",
            {"members": (0,)},
            ["they", "Mara and Tom", "the two of them"],
        ),
        (
            "Tom and Ruth came. [We] left.",
            {"members": (0, 1), "capital": "first"},
            ["They", "Mara, Tom and Ruth", "The three of them"],
        ),
        ("Tom came, and [we] left.", {"members": (0, 2)}, ["they", "the three of them"]),
        ("Tom found [our] car.", {"case": "determiner"}, ["their", "Mara and Tom's"]),
        ("Tom came, and none of [us] left.", {"case": "object"}, ["them"]),
        ("Tom came, and [we] both left.", {}, ["they"]),
        ("Tom came, and [you two] left.", {}, ["the two of them", "they", "Mara and Tom"]),
        ("Tom came, and [we three] left.", {}, ["the three of them", "they"]),
    ],
)
def test_what_we_offers(marked, fields, expected):
    assert [candidate.text for candidate in slot_of(marked, **fields).candidates] == expected


@pytest.mark.parametrize(
    ("generic", "first", "risk"),
    [(0.02, "they", None), (0.4, "they", 0.4), (0.7, "we", 0.3), (0.97, "we", None)],
)
def test_we_stays_when_it_means_everyone(generic, first, risk):
    slot = slot_of("In the end [we] die.", generic=generic)
    assert (slot.candidates[0].text, slot.flag and slot.flag.risk) == (first, risk)
