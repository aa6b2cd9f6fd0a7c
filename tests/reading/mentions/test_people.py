import pytest

from pov_assistant.reading.narration import read_narration

PEOPLE = [
    ("Mr. Jamieson's hat fell, and he swore.", "Mr. Jamieson/he, he/he"),
    ("I asked Aunt Ray about the neighbours.", "Aunt Ray/she, the neighbours/they"),
    ("Mom was waiting with my father.", "Mom/she, my father/he"),
    ("The sergeant looked at her old mother.", "The sergeant/?, her old mother/she, her/she"),
    ("Tom's wife came from Chicago on Tuesday.", "Tom's wife/she, Tom/he"),
    ("Priya met Kwame in Baker Street.", "Priya/she, Kwame/he"),
    ("Ysolde rode north with Sam.", "Ysolde/?, Sam/?"),
    ("Señora Ortiz thanked José.", "Señora Ortiz/she, José/he"),
    ("Dr. Grace nodded.", "Dr. Grace/?"),
    ("Rose opened the door.", "Rose/she"),
    ("We called my sister Alex.", "my sister/she, Alex/she"),
    ("I was a nurse, and you worked as a guard.", ""),
    ("There was a policeman at the Armstrong house.", "a policeman/he"),
    ("My mother-in-law hated the list.", "My mother-in-law/she"),
    ("On Tuesday Anne was ill.", "Anne/she"),
    ("Ludwig van Beethoven bowed to them.", "Ludwig van Beethoven/?, them/they"),
    ("Tom came in with d'Artagnan.", "Tom/he, d'Artagnan/?"),
    ("The sign said that the road was shut.", ""),
    ("The cartographer smiled.", "The cartographer/?"),
    ("I waved to Mom. Dad waved back.", "Mom/she, Dad/he"),
    ("Poor Thomas was ill.", "Thomas/he"),
    ("Will laughed at that. Will you come?", "Will/he"),
    ("One of the cops lit a cigarette.", "One/?, the cops/they"),
    ("The older one stared. No one spoke Italian.", "The older one/?"),
    ("The dog barked at the Italian.", "The dog/?, the Italian/?"),
    ("", ""),
]


@pytest.mark.models
@pytest.mark.parametrize(("text", "expected"), PEOPLE)
def test_people_are_found_with_their_pronouns(text, expected):
    """A question mark stands where the words alone do not tell."""
    found = [m for m in read_narration(text).mentions if m.referent == "other"]
    wanted = [item.split("/") for item in expected.split(", ") if item]
    assert [text[m.start : m.end] for m in found] == [words for words, _ in wanted]
    assert all(called in ("?", m.pronouns) for m, (_, called) in zip(found, wanted, strict=True))
