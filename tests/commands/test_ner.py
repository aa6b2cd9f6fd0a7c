import json
from pathlib import Path

import pytest

from ner_lab.labels import open_labels

COLUMNS = "Ysolde B-person\nrode O\nto O\nKessary B-town\n. O\n"
TEXT = "🦊 Then Ysolde rode to Kessary.\r\n\r\nIt rained.\r\n"


@pytest.fixture
def ner(command):
    Path("labels.conll").write_text(COLUMNS, encoding="utf-8-sig")
    Path("story.txt").write_bytes(TEXT.encode())
    return lambda *arguments: command("ner", *arguments)


@pytest.mark.models
def test_it_prints_a_line_for_each_paragraph_and_reports_on_standard_error(ner):
    outcome = ner("labels.conll", "story.txt")
    first, second = map(json.loads, outcome.out.splitlines())
    found = [(first["text"][span["start"] : span["end"]], span["label"]) for span in first["spans"]]
    assert {("Ysolde", "person"), ("Kessary", "town")} <= set(found)
    assert all(0 < span["score"] <= 1 for span in first["spans"])
    assert second == {"text": "It rained.", "spans": []}
    assert "Finding entities" in outcome.err
    assert outcome.err.endswith("in 2 paragraphs.\n")


@pytest.mark.models
def test_its_output_is_a_label_file(ner):
    assert ner("labels.conll", "story.txt", "--lines", "-o", "found.jsonl").out == ""
    assert '"label": "town"' in ner("found.jsonl", "story.txt").out
    assert '"label"' not in ner("found.jsonl", "story.txt", "--threshold", "1").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["story.txt", "labels.conll"], "of story.txt starts a file with no tags"),
        (["missing.conll", "story.txt"], "no file missing.conll"),
        (["labels.conll", "missing.txt"], "no file missing.txt"),
        (["plain.conll", "story.txt"], "plain.conll has no labelled entity"),
        (["-", "-"], "Only one"),
        (["labels.conll", "story.txt", "-o", "labels.conll"], "same file"),
        (["labels.conll", "story.txt", "--threshold", "50"], "from 0 to 1"),
        (["labels.conll", "story.txt", "--model", "nowhere"], "config.json is missing"),
    ],
)
def test_bad_input_gets_one_line(ner, arguments, cause):
    Path("plain.conll").write_text("Rain O\n")
    assert ner(*arguments).refused(cause)


@pytest.mark.models
@pytest.mark.parametrize("format", ["doccano", "label-studio", "spacy-json", "spacy", "bio"])
def test_it_learns_from_brat_and_writes_other_formats(ner, format):
    Path("a.txt").write_text("Ysolde rode to Kessary.")
    Path("a.ann").write_text("T1\tperson 0 6\tYsolde\nT2\ttown 15 22\tKessary\nA1\tOld T2\n")
    assert "Left out 1 line" in ner("a.ann", "story.txt", "--format", format, "-o", "found").err
    first = open_labels("found").passages[0]
    assert ("Kessary", "town") in [(first.text[s.start : s.end], s.label) for s in first.spans]
