import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from pov_assistant.errors import StorageError
from pov_assistant.history.database import Database
from pov_assistant.history.errors import ConflictError, MissingError
from pov_assistant.history.lab.projects import Projects
from pov_assistant.history.stories import Stories
from pov_assistant.lab.records import Label, Parts, ProjectChange
from pov_assistant.web.lab import lab_actions
from pov_assistant.web.lab.view import LabCursor


def run(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@pytest.fixture
def database(tmp_path):
    path = tmp_path / "history.sqlite3"
    run(path, Path(__file__).with_name("revision_0002.sql").read_text(encoding="utf-8"))
    with Database(path) as opened:
        yield opened


@pytest.fixture
def projects(database):
    return Projects(database)


def labels(project):
    return [(project.words(s), s.type and project.type(s.type).name) for s in project.parts.labels]


LABELS = [("Ann Lee", "person"), ("Vell", "place"), ("Rain", None), ("Vell", "place")]
IMPORTED = ("Cy", "person")


def test_a_project_of_the_first_release_opens_as_it_was_left(database, projects):
    project = projects.open(1)
    assert labels(project) == [*LABELS, IMPORTED]
    assert [project.words(each) for each in project.parts.complete] == ["Rain fell.", "Cy slept"]
    assert project.parts.types[0].description == "a named person"

    actions = {action.__name__: action for action in lab_actions(projects, Stories(database))}
    view = actions["open"](1)
    assert [paragraph["text"] for paragraph in view["paragraphs"]] == [
        "# Two",
        "Lee met Bo at Vell.",
    ]
    assert (view["bookmark"].view, view["kept"]) == ("names", (1, 2))
    names = actions["names"](LabCursor(1, project.version))
    assert [(row["spellings"], row["count"]) for row in names] == [
        (["Ann Lee", "Lee"], 2),
        (["Vell"], 2),
    ]


def test_its_steps_can_still_be_redone_and_undone(projects):
    project, _ = projects.travel(projects.open(1), back=False)
    assert labels(project) == LABELS
    while project.undo:
        project, _ = projects.travel(project, back=True)
    assert (labels(project), project.parts.aliases, len(project.bodies)) == ([], (), 1)


def rejection(project):
    return ProjectChange(coming=Parts(labels=(Label(3, 7, 8, None, "selected", project.serial),)))


def test_a_step_is_on_the_disk_at_once_and_ends_what_could_be_redone(database, projects):
    saved = projects.save(projects.open(1), "rejecting", rejection(projects.open(1)))
    reopened = Projects(database).open(1)
    assert (reopened.parts, reopened.undo, reopened.redo) == (saved.parts, "rejecting", None)


def test_a_step_of_another_process_is_seen_and_not_overwritten(database, projects):
    old = projects.open(1)
    newer, _ = Projects(database).travel(old, back=True)
    with pytest.raises(ConflictError):
        projects.save(old, "rejecting", rejection(old))
    assert projects.open(1).parts == newer.parts


@pytest.mark.parametrize(("search", "found"), [("", 1), ("RAIN FELL", 1), ("person", 1), ("%", 0)])
def test_the_history_lists_and_searches_it(projects, search, found):
    entries = [(entry.details, entry.status) for entry in projects.entries(search)]
    assert entries == [("NER lab · 18 words", "4 labels of 2 types")] * found


def test_deleting_leaves_no_word_in_the_files(database, projects):
    projects.save(projects.open(1), "rejecting Vell", rejection(projects.open(1)))
    findings = projects.findings(1)
    projects.delete(1)
    assert not projects.note_findings(1, findings)
    with pytest.raises(MissingError):
        projects.open(1)
    for path in database.path.parent.glob("history.sqlite3*"):
        assert not any(word in path.read_bytes() for word in (b"Vell", b"ann lee", b"slept"))


def test_a_damaged_project_is_named(database, projects):
    run(database.path, "UPDATE lab_bodies SET outline = '[';")
    with pytest.raises(StorageError, match=r"“A project” .* is damaged"):
        projects.open(1)
