import re

import pytest
from pov_assistant.reading.mentions.genders import settle_pronouns
from pov_assistant.reading.mentions.people import find_people

from pov_assistant.records import Mention
from pov_assistant.runtime.spacy_model import load_spacy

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
def test_find_people(text, expected):
    doc = load_spacy()(text)
    found = [f"{doc[p.start : p.end].text}/{p.pronouns or '?'}" for p in find_people(doc)]
    assert ", ".join(found) == expected


def marked(source):
    """Mentions from "[Sam/?] left. [He/he] ran.", where a full stop and a space end a sentence."""
    mentions = []
    for match in re.finditer(r"\[(.+?)/(.+?)\]", source):
        word, gender = match.groups()
        mentions.append(
            Mention(
                *match.span(1),
                referent="other",
                form="pronoun" if word.lower() in ("he", "she", "her") else "name",
                case="object" if word == "her" else "subject",
                role="object" if word == "her" else "subject",
                pronouns=None if gender == "?" else gender,
                sentence=len(re.findall(r"(?<!Mr)(?<!Mrs)\. ", source[: match.start()])),
            )
        )
    return mentions


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("[Sam/?] left. [She/she] ran.", "she"),
        ("[Sam/?] saw [her/she].", None),
        ("[Joan/she] came. [Sam/?] left. [She/she] ran.", None),
        ("[Sam/?] left. [She/she] ran. [Sam/?] sat. [He/he] ate.", None),
        ("[Jamieson/?] left. [Mr. Jamieson/he] ran.", "he"),
        ("[Armstrong/?] left. [Mr. Armstrong/he] met [Mrs. Armstrong/she].", None),
    ],
)
def test_settle_pronouns(source, expected):
    before = marked(source)
    unknown = next(i for i, mention in enumerate(before) if mention.pronouns is None)
    assert settle_pronouns(source, before)[unknown].pronouns == expected
