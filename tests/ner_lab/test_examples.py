import subprocess
import sys

import pytest

from ner_lab import Example, Recognizer, Span
from pov_assistant.errors import InputError, ModelError

TEXT = "Ysolde rode north."
GOOD = Example(TEXT, [Span(0, 6, "character")])


@pytest.mark.parametrize(
    ("spans", "rejected", "fault"),
    [
        ([Span(12, 19, "place")], [], "outside its 18 characters"),
        ([Span(-1, 6, "place")], [], "outside its 18 characters"),
        ([], [Span(12, 40, "")], "outside its 18 characters"),
        ([Span(6, 6, "place")], [], "no word in it"),
        ([Span(6, 7, "place")], [], "no word in it"),
        ([Span(7, 11, "a"), Span(0, 8, "b")], [], r"overlap \(0 to 8, 7 to 11\)"),
        ([Span(0, 6, " ")], [], "empty label"),
        ([(0, 6, "character")], [], r"give Span\(start, end, label\)"),
        ([Span(0, 6.0, "character")], [], "whole numbers"),
        ([Span(0, 6, "character")], [Span(0, 6, "")], "both labelled and rejected"),
    ],
)
def test_a_bad_example_is_named(spans, rejected, fault):
    with pytest.raises(InputError, match=rf"Example 2 \('Ysolde rode north.'\) has .*{fault}"):
        Recognizer([GOOD, Example(TEXT, spans, rejected=rejected)])


@pytest.mark.parametrize(
    ("examples", "message"),
    [
        ([], "no examples"),
        ([Example(TEXT, [])], "Example 1 has no labelled span"),
        ([Example(TEXT, [])] * 3, "Examples 1 to 3 have no labelled span"),
        ([GOOD, TEXT], "Example 2 is not an Example"),
        ([GOOD] * 20_001, "20,001 spans"),
        ([Example(TEXT, [Span(0, 6, f"type {n}")]) for n in range(201)], "201 types"),
    ],
)
def test_examples_that_cannot_teach(examples, message):
    with pytest.raises(InputError, match=message):
        Recognizer(examples)


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        (TEXT, {}, "list of texts"),
        ([TEXT, None], {}, "Text 2 is NoneType"),
        ([TEXT], {"threshold": 50}, "from 0 to 1"),
    ],
)
def test_a_bad_query_is_named(texts, options, message):
    with pytest.raises(InputError, match=message):
        Recognizer([GOOD]).predict(texts, **options)


def test_a_folder_that_is_no_checkpoint_is_named(tmp_path):
    with pytest.raises(ModelError, match=r"config\.json is missing"):
        Recognizer([GOOD], model=tmp_path)
    (tmp_path / "config.json").write_text('{"model_type": "bert"}')
    with pytest.raises(ModelError, match="does not describe a recognizer"):
        Recognizer([GOOD], model=str(tmp_path))


def test_empty_queries_give_empty_lists_and_load_no_model():
    code = (
        "import sys; from ner_lab import *;"
        "r = Recognizer([Example('Ysolde', [Span(0, 6, 'character')])]);"
        "print(r.predict([]), r.predict(['', ' ']), 'torch' in sys.modules)"
    )
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert output.strip() == "[] [[], []] False"
