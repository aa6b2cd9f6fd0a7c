import json

import pytest

from pov_assistant.errors import InputError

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


@pytest.mark.parametrize("format", ["prodigy", "doccano", "bio", "bioes", "io"])
def test_what_is_exported_imports_again_unchanged(labelled, format):
    data, entities = labelled.export(format), [pair for pair in labelled.labels() if pair[1]]
    labelled.start_from(data)
    assert labelled.export(format) == data
    assert [pair for pair in labelled.labels() if pair[1]] == entities


def test_an_imported_book_has_its_chapters_and_its_glossary(labelled):
    before = len(labelled.pages()), labelled.export("csv")
    labelled.start_from(labelled.export("prodigy"))
    assert (len(labelled.pages()), labelled.export("csv")) == before


def test_importing_into_the_same_project_doubles_and_overwrites_nothing(labelled):
    data = labelled.export("prodigy")
    labelled.label("Ann", "unused")
    labelled.do("unlabel", labelled.at("Vell"))
    assert labelled.import_(data) == {"labels": 1, "types": 0, "clashes": 1, "skipped": 0}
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
