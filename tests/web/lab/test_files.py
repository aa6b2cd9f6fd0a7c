import json

import pytest

from ner_lab.labels import load_labels
from ner_lab.labels.formats import SUFFIXES
from pov_assistant.errors import InputError
from pov_assistant.lab.importing import Import
from pov_assistant.web.bridge import Upload

TEXT = "\r\n\r\n".join(
    ["# One", "🦊 <b>Ann</b> left *Vell*. Rain\r\nfell.", "Yes.", "# Two", "Yes.", "Bo ran."]
)


@pytest.fixture
def labelled(lab):
    lab.start(TEXT, ["person", "🌊 sea town", "unused"]).label("Ann", "person")
    lab.label("Vell", "🌊 sea town")
    lab.label("Yes", None, nth=1)
    lab.do("complete", lab.at("Rain\r\nfell."), True)
    lab.do("edit_type", lab.type("person"), "person", "a named person")
    lab.do("write_example", "Then Cy slept.", "Cy", lab.type("person"))
    return lab


@pytest.mark.parametrize(
    "format", ["prodigy", "doccano", "label-studio", "spacy", "bio", "bioes", "io"]
)
def test_what_is_exported_imports_again_unchanged(labelled, format):
    data, entities = labelled.export(format), [pair for pair in labelled.labels() if pair[1]]
    labelled.start_from(data)
    assert labelled.export(format) == data
    found = [(words, type.replace("_", " ")) for words, type in labelled.labels() if type]
    assert found == entities


def test_an_imported_book_has_its_chapters_and_its_glossary(labelled):
    before = len(labelled.pages()), labelled.export("csv")
    labelled.start_from(labelled.export("prodigy"))
    assert (len(labelled.pages()), labelled.export("csv")) == before


def test_importing_into_the_same_project_doubles_and_overwrites_nothing(labelled):
    data = labelled.export("prodigy")
    labelled.label("Ann", "unused")
    labelled.do("unlabel", labelled.at("Vell"))
    assert {"labels": 1, "types": 0, "clashes": 1}.items() <= labelled.import_(data).items()
    assert labelled.labels() == [
        ("Ann", "unused"),
        ("Vell", "🌊 sea town"),
        ("Yes", None),
        ("Cy", "person"),
    ]
    assert len(labelled.project.bodies) == 2


def test_suggestions_are_told_apart_from_labels(labelled):
    labelled.suggest(("Bo", 0, {"person": 0.95}))
    record = json.loads(labelled.export("prodigy").splitlines()[-2])
    assert record["spans"] == []
    assert record["suggestions"] == [{"start": 0, "end": 2, "label": "person", "score": 0.95}]


def test_columns_keep_their_words_and_types_match_in_any_case(lab):
    data = b"Mr.\tB-person\nO'Day\tI-person\ndid\tO\nn't\tO\n\n"
    lab.start("Rain fell.").import_(data.replace(b"person", b"PERSON"))
    assert lab.export("bio") == data


def test_a_long_text_of_a_label_file_is_cut_between_its_labels(lab):
    text = "He met Ann. Lee was there, and so were all of the others from the town. " * 200
    starts = [at for at in range(len(text)) if text.startswith("Ann. Lee", at)]
    lab.start_from(json.dumps({"text": text, "label": [[a, a + 8, "x"] for a in starts]}).encode())
    project = lab.project
    assert len(project.entities) == 200 > len(project.parts.complete) > 1
    assert all(project.checked(label.place) for label in project.entities)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Ann B-new\nran O\n\nBo\n", "Line 4 of labels.txt"),
        (b"PK\x03\x04\0\0", "not text"),
        ("".join(f"a B-t{n}\n" for n in range(300)).encode(), "200 types at most"),
    ],
    ids=["broken", "binary", "many types"],
)
def test_a_bad_file_imports_nothing(labelled, data, cause):
    before = labelled.project
    with pytest.raises(InputError, match=cause):
        labelled.import_(data)
    assert labelled.project is before


def test_a_title_is_no_path(labelled):
    labelled.projects.rename(labelled.id, "../a\\b: c?")
    assert labelled.do("export", "csv")["name"] == "a b  c - names.csv"


BOOK = (
    "Yes, Bo. O'Brien’s 👩‍👩‍👧 met *Jean-Luc* in St.\nIves! Yes, Bo.\n\n"
    "Rain. “Yes, Bo.” Hi Ann. Lee ran."
)
NAMES = [
    ("O'Brien", 0),
    ("👩‍👩‍👧", 0),
    ("Jean-Luc", 0),
    ("St.\nIves", 0),
    ("Bo", 1),
    ("Ann. Lee", 0),
]


@pytest.mark.parametrize("format", SUFFIXES)
def test_an_export_labels_the_text_in_place(lab, format):
    lab.start(BOOK, ["odd name"])
    for words, nth in NAMES:
        lab.label(words, "odd name", nth)
    data, before = lab.export(format), lab.project.parts
    assert lab.import_(data)["labels"] == 0
    assert lab.project.parts == before
    lab.start(BOOK, ["odd name"]).import_(data)
    assert [each.place for each in lab.project.entities] == [each.place for each in before.labels]
    assert (len(lab.project.bodies), len(lab.project.types)) == (1, 1)


@pytest.mark.parametrize("format", ["prodigy", "doccano", "label-studio", "spacy"])
def test_texts_with_one_title_stay_apart_and_merges_stay_merged(lab, format):
    lab.start(Upload("Draft.txt", b"Ann met Bo in Bo.")).label("Ann", "person")
    lab.label("Bo", "person")
    lab.label("Bo", "place", nth=1)
    lab.do("merge", [f"bo\t{lab.type('place')}"], "ann")
    lab.do("add_text", Upload("Draft.txt", b"Rain fell."))
    before = lab.names()
    lab.start_from(lab.export(format))
    assert [text.title for text in lab.project.parts.texts] == ["Draft", "Draft"]
    assert lab.names() == before


def test_brat_files_are_picked_together(lab):
    files = [Upload("a.txt", b"Rain.\n\nAnn ran."), Upload("a.ann", b"T1\tperson 7 10\tAnn\n")]
    lab.start("Rain.\n\nAnn ran.").do("import_labels", files[0], files[1:])
    assert (lab.labels(), len(lab.project.bodies)) == ([("Ann", "person")], 1)


def contents(lab):
    return [body.content for body in lab.project.bodies.values()]


def notes(lab, data):
    added = Import(lab.project)
    added.add(load_labels({"labels.txt": data}), "B")
    return added.notes


@pytest.mark.parametrize("format", SUFFIXES)
def test_another_book_keeps_the_lines_that_it_shares(lab, format):
    lab.start(Upload("B.txt", b"Chapter One\n\nBo sat")).label("One", "place")
    lab.label("Bo", "person")
    data = lab.export(format)
    lab.start(Upload("A.txt", b"Chapter One\n\nAnn ran"))
    assert notes(lab, data) == ["1 passage of “B” also in another text, which was left as it is."]
    for _ in range(2):
        lab.import_(data)
        assert contents(lab) == ["Chapter One\n\nAnn ran", "Chapter One\n\nBo sat"]
        assert [label.text for label in lab.project.entities] == [lab.project.parts.texts[1].id] * 2


@pytest.mark.parametrize("format", SUFFIXES)
def test_an_export_finds_its_own_book_among_two_with_one_heading(lab, format):
    book = Upload("B.txt", b"Chapter One\n\nBo sat.")
    lab.start(book).label("One", "place")
    lab.label("Bo", "person")
    data = lab.export(format)
    lab.start(Upload("A.txt", b"Chapter One\n\nAnn ran.")).do("add_text", book)
    lab.import_(data)
    _, own = lab.project.bodies
    assert [label.text for label in lab.project.entities] == [own, own]


@pytest.mark.parametrize("format", ["prodigy", "bio"])
def test_an_export_labels_a_later_draft_in_place(lab, format):
    kept = "Ann walked all the way down to the harbour in the rain."
    lab.start(Upload("B.txt", f"{kept}\n\nBo sat".encode())).label("Ann", "person")
    lab.label("Bo", "person")
    data = lab.export(format)
    lab.start(f"{kept}\n\nBo stood")
    assert notes(lab, data)[0].startswith("1 passage of “B” labelled in the project’s own text")
    lab.import_(data)
    assert contents(lab) == [f"{kept}\n\nBo stood", "Bo sat"]
    assert lab.project.entities[0].place == lab.at("Ann")


@pytest.mark.parametrize("format", ["bio", "spacy-json"])
@pytest.mark.parametrize(("words", "type"), [("Tom", "person"), ("Ann", None), ("Ann", "place")])
def test_an_older_export_does_not_complete_a_sentence(lab, format, words, type):
    lab.start("Ann met Tom.").label("Ann", "person")
    data = lab.export(format)
    lab.label(words, type)
    assert notes(lab, data) == [
        "1 passage not marked complete, since you had begun to label there."
    ]
    lab.import_(data)
    assert lab.project.parts.complete == ()


def test_columns_complete_a_sentence_that_the_writer_has_not_touched(lab):
    lab.start("Ann ran.").import_(b"Ann B-person\nran O\n. O\n")
    assert [each.place for each in lab.project.parts.complete] == [lab.at("Ann ran.")]
