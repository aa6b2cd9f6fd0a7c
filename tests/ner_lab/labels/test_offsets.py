import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ner_lab.labels import load_labels, read_labels
from ner_lab.labels.offsets import Ruler
from pov_assistant.errors import InputError


def words(*records):
    passages = read_labels("\n".join(map(json.dumps, records)), "x").passages
    return [p.text[s.start : s.end] for p in passages for s in p.spans]


@given(st.lists(st.sampled_from(["a", " ", "é", "🦊", "\r\n", "\n"]), max_size=12))
def test_doccano_counts_as_a_browser_does(pieces):
    ruler = Ruler("".join(pieces), "doccano")
    for stop in range(len(pieces) + 1):
        before = "".join(pieces[:stop])
        units = len(before.replace("\r\n", "\n").encode("utf-16-le")) // 2
        assert (ruler.counted(len(before)), ruler.point(units)) == (units, len(before))


@pytest.mark.parametrize(
    ("before", "start"),
    [
        ("😀😀 ", 3),
        ("😀😀 ", 5),
        ("Hi\r\n\r\n", 6),
        ("Hi\r\n\r\n", 4),
        ("😀😀😀 Hi\r\n", 8),
        ("😀😀😀 Hi\r\n", 10),
        ("😀😀😀 Hi\r\n", 11),
    ],
)
@pytest.mark.parametrize("after", ["", " rode on"])
def test_the_way_of_counting_is_the_one_that_cuts_no_word(before, start, after):
    record = {"text": f"{before}Mara Quinn{after}", "label": [[start, start + 10, "person"]]}
    assert words(record) == ["Mara Quinn"]


TWO_WAYS = {"text": "😀😀😀 Al Bo Cy", "label": [[7, 9, "person"]]}


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ({"id": 1, "Comments": []}, "Al"),
        ({"offsets": "doccano"}, "Al"),
        ({"offsets": "code points"}, "Bo"),
        # The first release wrote code points for doccano too.
        ({"types": {"person": ""}}, "Bo"),
        ({"label": [{"start": 7, "end": 9, "label": "person", "text": "Al"}]}, "Al"),
    ],
)
def test_where_no_word_is_cut_the_record_tells(more, expected):
    assert words(TWO_WAYS | more) == [expected]


def test_or_else_the_rest_of_the_file_does():
    assert words(TWO_WAYS, {"text": "😀 Mara", "label": [[3, 7, "person"]]}) == ["Al", "Mara"]


def test_or_else_it_is_refused_with_both_readings():
    with pytest.raises(InputError, match=r'Line 1 .* “Bo” or “Al”.* add "offsets"'):
        words(TWO_WAYS)


@pytest.mark.parametrize(
    ("text", "is_cut"),
    [("Zoë ran", False), ("Zoe\u0308 ran", True), ("<b>Zoë", True), ("林黛玉来了", False)],
)
def test_a_label_that_cuts_a_word_however_it_is_counted_gets_a_warning(text, is_cut):
    start = text.startswith("<")
    record = {"text": text, "label": [[int(start), 3 + start, "person"]]}
    notes = read_labels(json.dumps(record), "x").notes
    assert ["1 label cuts a word" in note for note in notes] == [True] * is_cut


def test_an_empty_file_is_called_empty():
    with pytest.raises(InputError, match="has no labelled text"):
        load_labels({"x": b""})
