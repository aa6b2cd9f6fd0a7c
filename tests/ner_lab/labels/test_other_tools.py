"""The files of Label Studio, spaCy and brat."""

import json
import zlib

import pytest
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ner_lab.labels import doc_bin, load_labels, open_labels
from pov_assistant.errors import InputError

TEXT = "🦊 Mara Quinn left Vell"
EXPECTED = [("Mara Quinn", "person")]
PAIR = [TEXT, {"entities": [[2, 12, "person"]]}]
VALUE = {"start": 2, "end": 12, "text": "Mara Quinn", "labels": ["person"]}
VELL = {"start": 18, "end": 22, "text": "Vell", "labels": ["place"]}


def labels(file):
    return [(p.text[s.start : s.end], s.label) for p in file.passages for s in p.spans]


def load(text):
    return load_labels(
        {"labels.json": (text if isinstance(text, str) else json.dumps(text)).encode()}
    )


def annotation(*values, **more):
    return {"result": [{"type": "labels", "value": value} for value in values], **more}


def task(*annotations, **more):
    return {"id": 1, "data": {"text": TEXT}, "annotations": list(annotations), **more}


@pytest.mark.parametrize(
    "content",
    [
        [task(annotation(VALUE))],
        json.dumps([task(annotation(VALUE))], indent=2),
        [task(annotation(VALUE | {"start": 3, "end": 13}))],
        [task(annotation(VALUE), predictions=[annotation(VELL)])],
        [task(annotation(VELL, was_cancelled=True), annotation(VALUE), annotation(VALUE))],
        [task(annotation(VELL), annotation(VALUE, ground_truth=True))],
        [task(annotation(VALUE, {"choices": ["sad"]}), data={"story": TEXT, "year": 1})],
        [{"text": TEXT, "ner": [VALUE], "annotator": 1, "annotation_id": 7}],
        [PAIR],
        json.dumps([PAIR], indent=2),
        json.dumps(PAIR) + "\n",
        {"classes": ["person"], "annotations": [PAIR, None]},
        f"# Mine\nTRAIN_DATA = [\n    ({TEXT!r}, {{'entities': [(2, 12, 'person')]}}),\n]\n",
    ],
)
def test_json_as_label_studio_and_spacy_have_it(content):
    assert labels(load(content)) == EXPECTED


def test_a_task_that_nobody_annotated_is_counted_and_teaches_nothing():
    found = load([task(annotation(VALUE)), task(), task(annotation(was_cancelled=True))])
    assert (len(found.passages), found.skipped) == (1, 2)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ([task(annotation(VALUE), annotation(VELL))], "2 annotations that differ"),
        ([task(annotation(VALUE | {"labels": ["a", "b"]}))], "several types"),
        ([task(annotation(VALUE), data={"a": TEXT, "b": TEXT})], 'no "text" in its "data"'),
        ([task(annotation({"hypertextlabels": ["a"]}))], "HTML"),
        ([task()], "never annotated"),
        ([PAIR, ["alone"]], "where a text should be"),
        ("[('a', {'entities': [(0, len('a'), 'x')]})]", "is not a pair"),
        ("T1\tperson 0 3\tAnn\n", "together with the .txt"),
    ],
)
def test_what_cannot_be_read_one_way_is_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        load(content)


def spacy_file(tags, spans=None):
    doc = Doc(Vocab(), TEXT.split(), ents=tags)
    if spans:
        doc.spans["sc"] = [doc.char_span(*span) for span in spans]
    return DocBin(docs=[doc]).to_bytes()


@pytest.mark.parametrize(
    ("tags", "spans", "is_complete"),
    [
        (["O", "B-person", "I-person", "O", "O"], None, True),
        ([None, "B-person", "I-person", None, None], None, False),
        (None, [(2, 12, "person")], True),
    ],
)
def test_a_spacy_file(tags, spans, is_complete):
    found = load_labels({"train": spacy_file(tags, spans)})
    assert (labels(found), found.passages[0].is_complete) == (EXPECTED, is_complete)


@pytest.mark.parametrize("data", [b"", b"Ann B-x", zlib.compress(b"\x01"), zlib.compress(b"\x80")])
def test_a_damaged_spacy_file_is_refused(data):
    with pytest.raises(InputError, match=r"a\.spacy is damaged"):
        load_labels({"a.spacy": data})


def test_a_spacy_file_is_not_unpacked_past_the_limit(monkeypatch):
    monkeypatch.setattr(doc_bin, "LARGEST_UNPACKED", 1000)
    with pytest.raises(InputError, match="unpacks to over 1,000 bytes"):
        load_labels({"a.spacy": zlib.compress(bytes(2000))})


STORY = "Rain fell.\n\nAnn Lee's inn is in St.\nIves.\n"
ANN = (
    "T1\tperson 12 19\tAnn Lee\nT2\tplace 12 25\tAnn Lee's inn\n"
    "R1\tIn Arg1:T2 Arg2:T3\t\nT3\tplace 32 35;36 41\tSt. Ives.\n"
)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_brat_has_its_text_beside_it(tmp_path, line_end, encoding):
    for name, text in (("a.txt", STORY), ("a.ann", ANN)):
        (tmp_path / name).write_text(text, encoding, newline=line_end)
    found = open_labels(tmp_path / "a.ann")
    assert labels(found) == [("Ann Lee's inn", "place"), (f"St.{line_end}Ives.", "place")]
    assert found.passages[0].text == "Rain fell."
    assert found.notes == (
        "Left out 1 label nested in a longer one.",
        "Left out 1 line of relations, attributes or notes.",
    )


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.ann": ANN, "b.txt": STORY}, "together with the .txt"),
        ({"a.ann": ANN, "a.txt": f"Title\n{STORY}"}, "Line 1 of a.ann .* offsets point at"),
        ({"a.ann": "\nT1\tx 12 15;22 25\tAnn inn", "a.txt": STORY}, "Line 2 .* a gap in it"),
        ({"a.ann": "Ann\tperson", "a.txt": STORY}, "write an entity as"),
    ],
)
def test_a_broken_brat_pair_is_refused(files, cause):
    with pytest.raises(InputError, match=cause):
        load_labels({name: text.encode() for name, text in files.items()})


TAXONOMY = {"start": 18, "end": 22, "taxonomy": [["place"]]}
REMARK = {"start": 2, "end": 12, "choices": ["sad"]}


@pytest.mark.parametrize(
    ("content", "kind", "is_complete"),
    [
        (task(annotation(VALUE, TAXONOMY)), "taxonomy", False),
        (task(annotation(VALUE), annotation(VALUE, TAXONOMY)), "taxonomy", False),
        (task(annotation(VALUE | {"start": 3, "end": 13}, TAXONOMY)), "taxonomy", False),
        ({"text": TEXT, "ner": [VALUE], "kind": [TAXONOMY], "annotation_id": 7}, "taxonomy", False),
        (task(annotation(VALUE, REMARK)), "choices", True),
    ],
)
def test_a_span_of_another_kind_is_counted_and_not_taught_as_no_entity(content, kind, is_complete):
    found = load([content])
    assert (labels(found), found.passages[0].is_complete) == (EXPECTED, is_complete)
    assert found.notes == (f"Left out 1 span marked with “{kind}”, since only “labels” are read.",)
