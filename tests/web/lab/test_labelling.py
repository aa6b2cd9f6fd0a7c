import pytest

from pov_assistant.errors import InputError
from pov_assistant.history.errors import ConflictError
from pov_assistant.lab.bodies import LONGEST_PARAGRAPH
from pov_assistant.lab.learning import MOST_EXAMPLES, teach
from pov_assistant.web.lab.view import LabCursor, paragraphs_of

TEXT = "🦊 Ann Lee left Vell. Rain fell on Vell.\n\nBo came to Orrin."


def test_a_label_replaces_those_it_touches_and_each_step_can_be_undone_and_redone(lab):
    lab.start(TEXT)
    states = [lab.labels()]
    for words, type in [("Ann", "person"), ("Lee", "place"), ("Ann Lee", "person"), ("Rain", None)]:
        lab.label(words, type)
        states.append(lab.labels())
    assert states[-1] == [("Ann Lee", "person"), ("Rain", None)]
    for action, expected in [
        *(("undo", s) for s in states[-2::-1]),
        *(("redo", s) for s in states[1:]),
    ]:
        lab.do(action)
        assert lab.labels() == expected


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("Vell, Vell’s _Vell_ VELL Vellum vell", "Vell", ["Vell", "Vell", "Vell", "VELL"]),
        ("A flint. Flint lay by Mr. Flint and old Flint.", "flint", ["flint", "Flint"]),
        ("Don came. Don’t go.", "Don", ["Don"]),
        ("A sea dog met a sea  dog at sea\n\ndog days.", "sea dog", ["sea dog", "sea  dog"]),
        ("O'Day met O’Day.", "O'Day", ["O'Day", "O’Day"]),
        ("C++ (a.*) and C++", "C++", ["C++", "C++"]),
    ],
)
def test_apply_to_every_gives_its_count_and_is_one_step(lab, text, words, expected):
    lab.start(text)
    assert lab.actions["others"](lab.id, lab.at(words)) == len(expected) - 1
    lab.label(words, "place", everywhere=True)
    assert lab.labels() == [(each, "place") for each in expected]
    lab.do("undo")
    assert lab.labels() == []


def test_apply_to_every_knows_a_longer_name_by_its_whole_words(lab):
    lab.start("Old Vell Bay. So OLD  VELL Bay. Bold Vell Bay. Old Vell Bayou. Old Vell. To Vell.")
    lab.label("Old Vell Bay", "place")
    lab.label("Vell", "person", nth=4, everywhere=True)
    assert [label.start for label in lab.project.entities][1:] == [
        lab.at("Vell", nth).start for nth in (1, 2, 3, 4)
    ]


def test_apply_to_every_skips_longer_names_and_overwrites_nothing(lab):
    lab.start("Vell. Vell Company. Vell Company. Vell. Vell. Vell.")
    lab.label("Vell Company", "person")
    lab.label("Vell", "person", nth=3)
    lab.label("Vell", None, nth=4)
    lab.label("Vell", "place", everywhere=True)
    assert [type for _, type in lab.labels()] == ["place", "person", "person", None, "place"]


@pytest.mark.parametrize(
    ("words", "cause"), [("Vell.\n\nBo", "one paragraph"), (" left", "in a word")]
)
def test_what_cannot_be_a_label_is_refused(lab, words, cause):
    with pytest.raises(InputError, match=cause):
        lab.start(TEXT).label(words, "place")


def test_a_tab_that_is_behind_changes_nothing(lab):
    behind = LabCursor(lab.start(TEXT).id, lab.project.version)
    lab.label("Ann", "person")
    with pytest.raises(ConflictError):
        lab.actions["label"](behind, lab.at("Ann"), lab.type("place"))
    assert lab.labels() == [("Ann", "person")]


def test_types_are_renamed_merged_and_deleted_with_their_labels(lab):
    lab.start(TEXT).label("Ann", "person")
    lab.label("Vell", "place")
    lab.do("edit_type", lab.type("place"), " sea  town ", "a port")
    with pytest.raises(InputError, match="already"):
        lab.do("add_type", "Sea Town")
    lab.do("remove_type", lab.type("person"), into=lab.type("sea town"))
    assert lab.labels() == [("Ann", "sea town"), ("Vell", "sea town")]
    lab.do("remove_type", lab.type("sea town"))
    assert lab.labels() == []
    lab.do("undo")
    lab.do("undo")
    assert lab.labels() == [("Ann", "person"), ("Vell", "sea town")]


def test_a_removed_text_comes_back_with_its_labels(lab):
    lab.start(TEXT).label("Ann", "person")
    assert lab.do("remove_text", lab.at("Ann").text)["page"] is None
    assert lab.do("undo")["paragraphs"][1]["text"] == "Bo came to Orrin."
    assert lab.labels() == [("Ann", "person")]


def test_a_written_example_teaches_but_stays_out_of_the_glossary(lab):
    lab.start(TEXT).do("write_example", "We sailed to Dunmarsh.", "dunmarsh", lab.type("place"))
    assert (lab.labels(), lab.names()) == ([("Dunmarsh", "place")], [])
    with pytest.raises(InputError, match="not in the sentence"):
        lab.do("write_example", "We sailed.", "Vell", lab.type("place"))


def test_findings_lie_under_labels_rejections_and_complete_sentences(lab):
    def shown(**named):
        return [spellings[0] for spellings, _, _ in lab.names(**named)]

    lab.start(TEXT).label("Ann", "person")
    sure = {"person": 0.95}
    lab.suggest(
        ("Ann Lee", 0, sure), ("Rain", 0, sure), ("Bo", 0, sure), ("Orrin", 0, {"person": 0.11})
    )
    assert (shown(), shown(level=8)) == (["Ann", "Rain", "Bo"], ["Ann", "Rain", "Bo", "Orrin"])
    lab.label("Bo", None)
    lab.do("complete", lab.at("Rain fell on Vell."), True)
    assert shown() == ["Ann"]
    lab.do("complete", lab.at("Rain fell on Vell."), False)
    assert shown() == ["Ann", "Rain"]


def test_the_least_sure_suggestion_is_the_closest_call_on_words_not_yet_labelled(lab):
    lab.start(TEXT).label("Ann", "person")
    lab.label("Vell", "place")
    lab.suggest(
        ("Rain", 0, {"person": 0.6, "place": 0.0}),
        ("Vell", 1, {"person": 0.5, "place": 0.5}),
        ("Bo", 0, {"person": 0.95, "place": 0.01}),
        ("Orrin", 0, {"place": 0.5, "person": 0.45}),
    )
    passed = []
    while found := lab.do("least_sure", passed, level=8):
        passed.append(lab.project.words(found["to"]))
    assert passed == ["Orrin", "Rain", "Bo", "Vell"]


def test_a_lesson_is_bounded_but_forgets_no_type(lab):
    names = [f"Name{number}" for number in range(MOST_EXAMPLES + 20)]
    lab.start_from("".join(["Vell B-place\n\n", *(f"{n} B-person\n\n" for n in names)]).encode())
    lesson = teach(lab.project)
    assert (len(lesson.places), lesson.is_cut) == (MOST_EXAMPLES + 1, True)
    assert set(lesson.type_ids) == {"person", "place"}


def test_a_book_without_a_line_end_is_cut_into_paragraphs_and_pages_and_loses_nothing(lab):
    text = " ".join(f"The tide {number} came in over the flats." for number in range(3000))
    project = lab.start(text).project
    shown = [project.words(p) for page in lab.pages() for p in paragraphs_of(project, page)]
    assert " ".join(shown) == text
    assert max(map(len, shown)) < LONGEST_PARAGRAPH < len(text) / len(lab.pages()) < 50_000
