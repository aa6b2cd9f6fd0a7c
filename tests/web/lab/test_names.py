import csv
import io
from base64 import b64decode
from dataclasses import replace

import pytest

from pov_assistant import pipeline
from pov_assistant.errors import InputError
from pov_assistant.lab.cast import with_cast
from pov_assistant.manuscripts import read_manuscript
from pov_assistant.records import Character, Narrator, Settings
from pov_assistant.review.state import Review
from pov_assistant.web.lab.texts import FromStory

TEXT = "Ann Lee saw a drake. Lee fed the drakes. The DRAKE’s wing hit Lee."
SURE = {"person": 0.95}


@pytest.fixture
def found(lab):
    lab.start(TEXT, ["person", "beast"]).label("Ann Lee", "person")
    lab.label("drake", "beast")
    lab.suggest(("Lee", 1, SURE), ("drakes", 0, SURE), ("The DRAKE’s", 0, SURE), ("Lee", 2, SURE))
    return lab


def test_each_name_is_listed_once_and_a_label_decides_its_type(found):
    assert found.names() == [
        (["drake"], "beast", 2),
        (["Lee"], "person", 2),
        (["Ann Lee"], "person", 1),
        (["drakes"], "person", 1),
    ]
    alike = [(row["key"], *row["alike"].values()) for row in found.do("names") if row["alike"]]
    assert alike == [("ann lee", "lee", "Lee", "ann lee"), ("drakes", "drake", "drake", "drake")]


def test_a_surname_that_a_man_and_a_woman_share_is_merged_with_neither(lab):
    lab.start("Wilson came, and Mrs. Wilson, and George Wilson.")
    for words in ("Wilson", "Mrs. Wilson", "George Wilson"):
        lab.label(words, "person")
    assert [row["alike"] for row in lab.do("names")] == [None] * 3


def test_rows_are_merged_merged_again_and_separated(found):
    before = found.names()
    found.do("merge", ["lee"], "drakes")
    found.do("merge", ["lee"], "ann lee")
    assert found.names()[0] == (["Ann Lee", "Lee", "drakes"], "person", 4)
    assert found.do("occurrences", "ann lee")["total"] == 4
    found.do("separate", "ann lee")
    assert found.names() == before


def test_a_row_is_retyped_or_rejected_in_one_step(found):
    before = found.labels()
    found.do("retype", [found.at("Lee", 1)], found.type("beast"))
    assert found.labels() == [*before, ("Lee", "beast"), ("Lee", "beast")]
    found.do("retype", [found.at("Lee", 1), found.at("drakes")], None)
    assert [spellings for spellings, _, _ in found.names()] == [["drake"], ["Ann Lee"]]
    found.do("undo")
    found.do("undo")
    assert found.labels() == before


def test_a_cell_that_starts_like_a_formula_stays_text(lab):
    lab.start('We saw =SUM(A1), @zoë and "Bo", Jr.', ["+x", "-y"]).label("=SUM(A1)", "+x")
    lab.label("@zoë", "-y")
    lab.label('"Bo", Jr', "-y")
    lab.do("merge", ["@zoë"], "=sum(a1)")
    data = lab.export("csv")
    assert data.startswith("\ufeff".encode())
    assert [row[:5] for row in csv.reader(io.StringIO(data.decode("utf-8-sig")))] == [
        ["Name", "Other spellings", "Type", "Count", "Labelled"],
        ["'=SUM(A1)", "'@zoë", "'+x", "2", "2"],
        ['"Bo", Jr', "", "'-y", "1", "1"],
    ]


def test_a_word_with_two_types_has_two_rows_and_accepting_overwrites_no_label(lab):
    lab.start("Paris met Paris in Paris, near Paris and Troy.").label("Paris", "person")
    lab.label("Paris", "place", nth=2)
    lab.suggest(("Paris", 1, SURE), ("Paris", 3, {"place": 0.9}), ("Troy", 0, {"place": 0.9}))
    assert lab.names()[:2] == [(["Paris"], "person", 2), (["Paris"], "place", 2)]
    lab.do("retype", [lab.at("Paris", 2)], None)
    assert lab.labels() == [("Paris", "person"), ("Paris", None), ("Paris", None)]
    lab.do("undo")
    lab.do("merge", [row["key"] for row in lab.do("names")], "paris")
    lab.do("accept", [(lab.at("Paris"), lab.type("person"))])
    assert [type for _, type in lab.labels()] == ["person", "person", "place", "person", "person"]


def test_a_merge_keeps_the_name_chosen_for_it(lab):
    lab.start("Tom’s hat. Tom’s cat. Tom, Tommy and Thomas are Tom Reed. Tommy sat.")
    for words, nth in (("Tom’s", 0), ("Tom’s", 1), ("Tom", 2), ("Tommy", 0), ("Tom Reed", 0)):
        lab.label(words, "person", nth)
    lab.suggest(("Thomas", 0, {"person": 0.4}))
    lab.do("merge", ["tommy"], "tom")
    assert lab.names()[0][0] == ["Tom", "Tommy"]
    assert lab.do("names")[-1]["alike"]["into"] == "tom"
    lab.do("merge", ["tom"], "thomas")
    assert lab.names()[0][0] == lab.names(level=0)[0][0] == ["Thomas", "Tom", "Tommy"]


def test_the_csv_has_the_rows_on_screen_in_their_order(found):
    data = b64decode(found.do("export", "csv", ["ann lee", "lee"])["data"]).decode("utf-8-sig")
    assert [row[0] for row in csv.reader(io.StringIO(data))] == ["Name", "Ann Lee", "Lee"]
    with pytest.raises(InputError, match="clear the search"):
        found.do("export", "csv", [])


@pytest.mark.parametrize("query", ["zoe soren", "ZOË SØREN", "zoe\u0308 so", "Zoé S"])
def test_find_ignores_accents_and_apply_to_every_does_not(lab, query):
    lab.start("Zoë Søren, Zoe Soren and Zoe\u0308 Søren.")
    assert lab.actions["find"](lab.id, query)["total"] == 3
    assert lab.label("Zoë", "person", everywhere=True)["applied"] == 0
    assert len(lab.projects.entries("zoe soren, zoë")) == 1


STORY = "I met Tom Reed at noon. He gave me a hat. Later Tommy waved, and Gertrude laughed at him."


@pytest.fixture(scope="module")
def result():
    return pipeline.run(STORY, Settings(narrator=Narrator("Mara Quinn", "she"), selector="rules"))


@pytest.mark.models
def test_a_story_gives_its_text_and_takes_its_cast_as_one_step(lab, result):
    story = lab.stories.create("Hats", Review.of(read_manuscript(STORY.encode(), "a.txt"), result))
    lab.start(FromStory(story.id))
    assert lab.project.parts.texts[0].story == story.id
    assert lab.project.words(lab.at(STORY)) == STORY
    people = [("Tom Reed", "Tommy"), ("Wenlock",), ("Mara",)]
    assert lab.actions["use_as_cast"](story.id, people) == 2
    changed = lab.stories.open(story.id)
    names = [character.names for character in changed.review.result.settings.characters]
    assert ("Wenlock",) in names
    assert lab.stories.undo(changed)[0].review.result.settings == result.settings
    with pytest.raises(InputError, match="tick at least one"):
        lab.actions["use_as_cast"](story.id, [])


@pytest.mark.models
def test_spellings_join_characters_unless_their_pronouns_differ(result):
    cast = (
        Character(0, ("Tom Reed",), "he"),
        Character(1, ("Tommy",), None),
        Character(2, ("Reed",), "she"),
        Character(3, ("Gertrude", "Gertie"), "she"),
    )
    result = replace(result, reading=replace(result.reading, cast=cast))
    people = [("Tom Reed", "Tommy", "Reed"), ("Gertie",), ("Wenlock",)]
    settings, _ = with_cast(result, people)
    assert settings.merges == ((1, 0),)
    assert settings.characters == (
        Character(0, people[0], "he"),
        Character(4, ("Wenlock",), None),
    )
    assert with_cast(replace(result, settings=settings), people)[0] == settings


CAST = (
    Character(0, ("Anna", "Anna Lee"), "she"),
    Character(1, ("Captain Brandt",), "he"),
    Character(2, ("Tom Reed",), "he"),
    Character(3, ("Sue Reed",), "she"),
    Character(4, ("Osric’s father",), "he"),
)


@pytest.mark.models
@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("ANNA, Anna’s, Anna Lee", []),
        ("Quinn, Miss Quinn, MARA’S, Reed", []),
        ("Brandt's, BRANDT", [("Captain Brandt", "Brandt")]),
        ("Lee, Tom", [("Anna", "Anna Lee", "Lee"), ("Tom Reed", "Tom")]),
        ("Mr. Quinn, Mrs. Brandt, Anna Holt", [("Mr. Quinn",), ("Mrs. Brandt",), ("Anna Holt",)]),
        ("OSRIC, Vane’s, Osric Vane", [("Osric", "Vane", "Osric Vane")]),
    ],
)
def test_unmerged_rows_double_nobody_and_change_no_usual_name(result, rows, expected):
    result = replace(result, reading=replace(result.reading, cast=CAST))
    people = [(row,) for row in rows.split(", ")]
    settings, _ = with_cast(result, people)
    assert sorted(character.names for character in settings.characters) == sorted(expected)
    assert settings.merges == ()
    assert with_cast(replace(result, settings=settings), people)[0] == settings


def test_a_names_other_occurrences_settle_its_type(lab):
    lab.start("Ann left Dover.\n\nCarrow slept.\n\nTo Carrow.\n\nIn Carrow.")
    lab.label("Ann", "person")
    lab.label("Dover", "place")
    sure = {"place": 0.9, "person": 0.0}
    lab.suggest(
        ("Carrow", 0, {"person": 0.25, "place": 0.2}), ("Carrow", 1, sure), ("Carrow", 2, sure)
    )
    assert (["Carrow"], "place", 3) in lab.names()
