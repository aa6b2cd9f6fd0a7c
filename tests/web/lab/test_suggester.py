"""The recognizer behind the page, with the shipped model."""

import pytest

from ner_lab import Recognizer
from pov_assistant.errors import ModelError
from pov_assistant.web.lab import lab_actions

pytestmark = pytest.mark.models

TEXT = "Ysolde rode north.\n\nThen Ysolde slept.\n\nAt dawn Ysolde woke."
TOP = (0, 20)


def settle(lab, *states, visible=TOP):
    seen = -1
    for _ in range(600):
        reply = lab.do("watch", visible, seen)
        if reply["status"]["state"] in (*states, "failed"):
            return reply
        seen = reply["tick"]
    raise AssertionError(reply)


def suggested(reply):
    return [(row["start"], TEXT[row["start"] : row["end"]]) for row in reply["suggestions"]]


def test_one_example_is_enough_and_what_is_in_view_comes_first(lab):
    lab.start(TEXT).label("Ysolde", "person")
    lab.actions["pause"](lab.id, True)
    reply = settle(lab, "paused")
    assert suggested(reply) == [(25, "Ysolde")]
    assert (reply["status"]["done"], reply["status"]["total"]) == (2, 3)
    assert ("Ysolde", lab.type("person"), True) in reply["suggestions"][0]["like"]
    lab.actions["pause"](lab.id, False)
    assert suggested(settle(lab, "done")) == [(25, "Ysolde"), (48, "Ysolde")]


def test_a_verb_that_could_be_a_surname_is_no_part_of_the_name(lab):
    lab.start(TEXT.replace("woke", "rose")).label("Ysolde", "person")
    assert suggested(settle(lab, "done")) == [(25, "Ysolde"), (48, "Ysolde")]


def test_the_first_answer_after_a_label_has_the_new_suggestions(lab, monkeypatch):
    lab.start(TEXT).label("Ysolde", "person")
    settle(lab, "done")
    monkeypatch.setattr("pov_assistant.web.lab.browsing.POLL_SECONDS", 60)
    lab.label("north", "place")
    assert lab.do("watch", TOP)["status"]["state"] in ("reading", "done")


def test_a_late_result_never_covers_a_newer_label(lab, monkeypatch):
    predict = Recognizer.predict

    def label_meanwhile(*values, **named):
        found = predict(*values, **named)
        if len(lab.labels()) == 1:
            lab.label("Then Ysolde", "place")
        return found

    lab.start(TEXT).label("Ysolde", "person")
    monkeypatch.setattr(Recognizer, "predict", label_meanwhile)
    settle(lab, "reading", "done")
    reply = settle(lab, "done")
    assert lab.labels() == [("Ysolde", "person"), ("Then Ysolde", "place")]
    assert (25, "Ysolde") not in suggested(reply)


def test_reopening_runs_no_model_and_a_failure_is_reported_and_can_be_retried(lab, monkeypatch):
    def fail(*_, **__):
        raise ModelError("The model is missing: fetch it.")

    lab.start(TEXT).label("Ysolde", "person")
    before = suggested(settle(lab, "done"))
    lab.actions = {action.__name__: action for action in lab_actions(lab.projects, lab.stories)}
    with monkeypatch.context() as patch:
        patch.setattr(Recognizer, "predict", fail)
        reply = settle(lab, "done")
        assert (reply["status"]["state"], suggested(reply)) == ("done", before)
        lab.label("north", "place")
        assert settle(lab, "done")["status"]["message"] == "The model is missing: fetch it."
    lab.actions["pause"](lab.id, False)
    assert settle(lab, "done")["status"]["state"] == "done"


def test_a_long_paragraph_is_put_down_for_a_new_label(lab, monkeypatch):
    predict, asked = Recognizer.predict, []

    def label_meanwhile(recognizer, texts, **named):
        asked.append(texts[0])
        if texts[0].startswith("On day 0 ") and len(lab.labels()) == 1:
            lab.label("north", "place")
            lab.actions["pause"](lab.id, True)
            lab.do("watch", (0, 0))
        return predict(recognizer, texts, **named)

    days = " ".join(f"On day {n} the rain fell on the road from dawn to dusk." for n in range(50))
    lab.start(f"Ysolde rode north.\n\n{days}").label("Ysolde", "person")
    monkeypatch.setattr(Recognizer, "predict", label_meanwhile)
    settle(lab, "paused", visible=(0, 0))
    settle(lab, "paused", visible=(0, 0))
    assert [text[:8] for text in asked] == ["Ysolde r", "On day 0", "Ysolde r"]
