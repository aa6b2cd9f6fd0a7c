import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import DocBin
from spacy.training.converters import conll_ner_to_docs
from spacy.vocab import Vocab

from ner_lab import Span
from ner_lab.labels import (
    LabelFile,
    LabelledText,
    load_labels,
    read_labels,
    write_columns,
    write_json_lines,
    write_labels,
)
from ner_lab.labels.repeats import MOST_REPEATS, without_repeats
from ner_lab.labels.sentences import find_sentences
from pov_assistant.errors import InputError

WORDS = ["Ysolde", "Mr.", "left.", "🦊", "<b>", '"', ",", "#", "O", "naïve", "{", "It’s", "word"]
TYPES = ["person", "sea creature", "O", "B-side", "🦊<i>"]


@st.composite
def passages(draw):
    text, spans, rejected = "", [], []
    for word in draw(st.lists(st.sampled_from(WORDS), min_size=1, max_size=12)):
        text += draw(st.sampled_from([" ", "\n", "\r\n", "\u2028"])) if text else ""
        kind = draw(st.sampled_from([None, None, "rejected", *TYPES]))
        if kind == "rejected":
            rejected.append((len(text), len(text) + len(word)))
        elif kind:
            spans.append(Span(len(text), len(text) + len(word), kind))
        text += word
    complete = draw(st.sampled_from([(), ((0, len(text)),), tuple(find_sentences(text)[:1])]))
    title = draw(st.sampled_from([None, "A book"]))
    return LabelledText(text, tuple(spans), tuple(rejected), complete, manuscript=title)


@given(
    st.lists(passages(), min_size=1, max_size=4),
    st.sampled_from(["prodigy", "doccano", "label-studio"]),
)
def test_json_comes_back_unchanged(written, format):
    file = LabelFile(tuple(written), {"person": "a named person", "ship": ""}, merges={"a": "b"})
    assert load_labels({"x": write_labels(file, format)}) == file


@settings(max_examples=3, deadline=None)
@given(st.lists(passages(), min_size=20, max_size=25))
def test_a_spacy_file_comes_back_unchanged(written):
    file = LabelFile(tuple(written), {"person": "a named person"})
    assert load_labels({"x": write_labels(file, "spacy")}) == file


@given(st.lists(passages(), min_size=1, max_size=4))
def test_complete_texts_come_back_from_spacy_pairs(written):
    whole = tuple(LabelledText(p.text, p.spans, complete=((0, len(p.text)),)) for p in written)
    assert load_labels({"x": write_labels(LabelFile(whole), "spacy-json")}).passages == whole


@given(passages(), st.sampled_from(["bio", "bioes"]))
def test_columns_come_back_unchanged(passage, scheme):
    def labels(passages):
        return [
            (p.text[s.start : s.end], s.label.replace(" ", "_")) for p in passages for s in p.spans
        ]

    passage = replace(passage, complete=((0, len(passage.text)),))
    text = write_columns([passage], scheme)
    found = read_labels(text, "x").passages
    assert labels(found) == labels([passage])
    assert write_columns(found, scheme) == text


PASSAGE = LabelledText("Rain fell. Ann Lee met Bo.", (Span(11, 18, "p"), Span(23, 25, "p")))


@pytest.mark.parametrize(
    ("scheme", "tags"),
    [("bio", "B-p I-p O B-p O"), ("bioes", "B-p E-p O S-p O"), ("io", "I-p I-p O I-p O")],
)
def test_columns_hold_the_labelled_sentences(scheme, tags):
    rows = zip("Ann Lee met Bo .".split(), tags.split(), strict=True)
    assert write_columns([PASSAGE], scheme) == "".join(f"{w}\t{t}\n" for w, t in rows) + "\n"


def test_io_does_not_join_two_names():
    with pytest.raises(InputError, match="“Ann Bo”: export BIO"):
        write_columns([LabelledText("Ann Bo", (Span(0, 3, "p"), Span(4, 6, "p")))], "io")


def test_suggestions_are_written_apart_and_do_not_come_back_as_labels():
    text = write_json_lines([replace(PASSAGE, suggestions=((Span(0, 4, "p"), 0.5),))], {})
    assert json.loads(text)["suggestions"] == [{"start": 0, "end": 4, "label": "p", "score": 0.5}]
    assert read_labels(text, "x").passages == (PASSAGE,)


def test_only_a_complete_sentence_teaches_that_other_words_are_no_entity():
    (_, first), (_, rest) = replace(PASSAGE, complete=((0, 10),)).examples()
    assert (first.text, first.spans, first.partial) == ("Rain fell.", (), False)
    assert (rest.spans, rest.partial) == (PASSAGE.spans, True)


def test_a_complete_stretch_grows_to_hold_a_label_that_crosses_its_edge():
    (_, first), _ = replace(PASSAGE, complete=((0, 14),)).examples()
    assert (first.text, first.spans) == ("Rain fell. Ann Lee", PASSAGE.spans[:1])


def test_a_name_is_taught_a_few_times_but_a_complete_example_stays_whole():
    (_, partial), (_, whole) = (
        *PASSAGE.examples(),
        *replace(PASSAGE, complete=((0, 26),)).examples(),
    )
    assert without_repeats([partial] * 9 + [whole]) == [partial] * MOST_REPEATS + [whole]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Yes.", "No!", "Who?"],
        ["Mr. Tull met J. Brandt.", "They sailed."],
        ["“Go!” she said.", "“Now.”", "He went…", "Rain"],
        ["It cost 3.50 or so."],
    ],
)
def test_sentences(sentences):
    text = f" {' '.join(sentences)}\n"
    assert [text[start:end] for start, end in find_sentences(text)] == sentences


def test_doccano_gets_its_own_offsets_and_label_studio_code_points():
    text = "😀😀 Hi\r\nMara Quinn is here"
    file = LabelFile(
        (LabelledText(text, (Span(7, 17, "p"),), suggestions=((Span(3, 5, "p"), 0.5),)),)
    )
    assert json.loads(write_labels(file, "doccano"))["label"] == [[8, 18, "p"]]
    [task] = json.loads(write_labels(file, "label-studio"))
    [label], [suggestion] = (task[key][0]["result"] for key in ("annotations", "predictions"))
    assert label["value"] == {"start": 7, "end": 17, "text": "Mara Quinn", "labels": ["p"]}
    assert (suggestion["value"]["text"], suggestion["score"]) == ("Hi", 0.5)


def test_columns_keep_words_whole():
    words = "O'Brien Jean-Luc St. Ives d’Arc U.S. 3.50 👩‍👩‍👧 1️⃣ 🏴󠁧󠁢󠁳󠁣󠁴󠁿 🇳🇴 Zoë".split()
    text = " ".join(words)
    for spans in ((), (Span(0, len(text), "p"),)):
        columns = write_columns([LabelledText(text, spans, complete=((0, len(text)),))], "bio")
        assert [row.split("\t")[0] for row in columns.split("\n") if row] == words


def test_spacy_reads_what_is_written_for_it():
    spans = (Span(0, 4, "sea creature"), Span(11, 14, "p"))
    passage = LabelledText("Eels fell. Ann’s-cat ran.", spans, complete=((0, 10),))
    expected = [("Eels", "sea_creature"), ("Ann", "p")]
    [doc] = conll_ner_to_docs(write_columns([passage], "bio"), no_print=True)
    assert [(entity.text, entity.label_) for entity in doc.ents] == expected
    [doc] = DocBin().from_bytes(write_labels(LabelFile((passage,)), "spacy")).get_docs(Vocab())
    assert doc.text == passage.text
    assert [token.ent_iob_ for token in doc][:5] == ["B", "O", "O", "B", ""]


def test_types_that_columns_would_spell_alike_are_refused():
    with pytest.raises(InputError, match="“a b” and “a_b”"):
        write_columns([LabelledText("Ann Bo", (Span(0, 3, "a b"), Span(4, 6, "a_b")))], "bio")
