import json
import re

import pytest

from ner_lab.labels import read_labels
from pov_assistant.errors import InputError

BIO = "Ysolde\tB-person\nMarrow\tI-person\nleft\tO\nVell\tB-place\n.\tO\n\nRain\tO\nfell\tO\n"
NUMBERED = (
    "1,Ysolde,B-person\n1,Marrow,I-person\n1,left,O\n1,Vell,B-place\n1,.,O\n2,Rain,O\n2,fell,O\n"
)
EXPECTED = [
    ("Ysolde Marrow left Vell .", [("Ysolde Marrow", "person"), ("Vell", "place")]),
    ("Rain fell", []),
]


def read(text):
    passages = read_labels(text, "labels.txt").passages
    return [(p.text, [(p.text[s.start : s.end], s.label) for s in p.spans]) for p in passages]


def lines(*records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


@pytest.mark.parametrize(
    "text",
    [
        BIO,
        BIO.replace("\t", " "),
        BIO.replace("\t", "   "),
        BIO.replace("\t", "\t\t"),
        BIO.replace("\n", " \t\n"),
        BIO.replace("\n", "\r\n"),
        BIO.replace("\n", "\r\r\n"),
        BIO.replace("\n", "\r"),
        f"\ufeff{BIO}",
        BIO.rstrip(),
        "\n\n" + BIO.replace("\n\n", "\n\n\n \n") + "\n\n",
        "-DOCSTART- -X- -X- O\n\n" + BIO.replace("\n\n", "\n-DOCSTART-\n"),
        "# sent_id = 1\n" + BIO,
        "token\tlabel\n" + BIO,
        "My labels\n\n" + BIO,
        "My labels\n\n" + BIO.replace("\t", " "),
        "My labels\n\n" + BIO.replace("B-", "").replace("I-", ""),
        f"```tsv\n{BIO}```\n",
        BIO.replace("\t", ","),
        BIO.replace("\t", ";").replace("\n\n", "\n;\n"),
        re.sub(r"[^\t\n]+", r'"\g<0>"', BIO),
        re.sub(r"(.+)\t(.+)", r"\2\t\1", BIO),
        BIO.replace("\t", " NNP B-NP "),
        BIO.replace("\tO", "\to").replace("\tB-", "\tb-"),
        BIO.replace("I-person", "E-person").replace("B-place", "S-place"),
        BIO.replace("I-person", "L-person").replace("B-place", "U-place"),
        BIO.replace("B-", "I-"),
        BIO.replace("B-", "").replace("I-", ""),
        "".join(f"1\t{line}\t_\n" if line else "\n" for line in BIO.splitlines()),
        BIO.replace("\t", ", "),
        BIO.replace("\t", " , "),
        BIO.replace("\t", ",NNP,"),
        BIO.replace("\t", ",,"),
        re.sub(r"(.+)\t(.+)", r"\2,\1", BIO),
        re.sub(r"(.+)\t(.+)", r"\2 \1", BIO),
        "tag,word\n" + re.sub(r"(.+)\t(.+)", r"\2,\1", BIO),
        *(re.sub(r"(.+)\t(.+)", rf"\1{gap}\2,", BIO) for gap in ",\t "),
        BIO.replace("\t", ",").replace("\n", ",,\n"),
        re.sub(r"(.+)\t(.+)", r"\1\t\2\tO\tO\t", BIO),
        re.sub(r"[BI]-\w+", r"\g<0>,\g<0>", BIO),
        re.sub(r"[BI]-\w+", r"\g<0>,\g<0>", BIO).replace("\t", " "),
        NUMBERED,
        NUMBERED.replace(",", "\t"),
        "sentence_id,word,tag\n" + NUMBERED,
        "My labels\nSentence ID; Token; NER tag\n" + NUMBERED.replace(",", "; "),
        "word,tag,sentence\n" + re.sub(r"(\d),(.+)", r"\2,\1", NUMBERED),
        "Sentence #,Word,POS,Tag\n"
        + re.sub(
            r"(?m)^(\d),(?=Yso|Rain)|^\d,",
            lambda m: f"Sentence: {m[1]}," if m[1] else ",",
            NUMBERED,
        )
        .replace(",B-", ",NNP,B-")
        .replace(",I-", ",NNP,I-")
        .replace(",O", ",X,O"),
    ],
)
def test_columns_as_people_save_them(text):
    assert read(text) == EXPECTED


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a B-x\nb B-x\nc I-x\n", [("a", "x"), ("b c", "x")]),
        ("a I-x\nb B-x\nc I-y\n", [("a", "x"), ("b", "x"), ("c", "y")]),
        ("a B-x\nb E-x\nc I-x\n", [("a b", "x"), ("c", "x")]),
        ("a\tart-film\nb\tart-film\nc\tO\n", [("a b", "art-film")]),
        ("# O\n#tag B-x\n{ O\n[ O\n", [("#tag", "x")]),
        ("eel\tB-sea creature\n", [("eel", "sea creature")]),
        ('""""\tB-x\n","\tI-x\n"\tI-x\n', [('" , "', "x")]),
        ("\xa0\tO\n🦊\tB-x\n", [("🦊", "x")]),
        ("word\tB-label\n", [("word", "label")]),
        ("B-x U-boat\nO sank\nB-y O\n", [("U-boat", "x"), ("O", "y")]),
        ('a,B-x\n,,I-x\n",",I-x\n1,000,I-x\n",I-x\nb,O\nc,O\n', [('a , , 1,000 "', "x")]),
        ("a,DT,B-x\n,,,,I-x\nb,NN,O\n", [("a ,", "x")]),
        ("1984 CD B-x\nended VBD O\n", [("1984", "x")]),
        ("Ann NNP B-NP B-x\nran VBD B-VP O\n", [("Ann", "x")]),
        ("Ann NNP B-NP O\nran VBD B-VP O\n", []),
    ],
)
def test_tags(text, expected):
    assert read(text)[0][1] == expected


TEXT = "🦊 Ysolde left."
SPAN = {"start": 2, "end": 8, "label": "person"}


@pytest.mark.parametrize(
    "text",
    [
        lines({"text": TEXT, "spans": [SPAN | {"token_start": 1}], "answer": "accept"}),
        lines({"id": 1, "text": TEXT, "label": [[2, 8, "person"]], "Comments": []}),
        lines({"data": TEXT, "labels": [[1, 9, " person "]]}),
        lines(
            {"text": TEXT, "entities": [{"start_offset": 2, "end_offset": 8, "label": "person"}]}
        ),
        lines({"Text": TEXT, "Spans": [{"Start": "2", "End": 8.0, "Label": "person"}]}),
        lines({"text": TEXT, "label": "NAMES", "spans": [SPAN, SPAN]}),
        lines({"text": TEXT, "spans": [], "label": [[2, 8, "person"]]}),
        lines({"tokens": TEXT.split(), "spans": [[1, 2, "person"]]}),
        lines({"tokens": TEXT.split(), "ner_tags": ["O", "B-person", "O"]}),
        "\ufeff\r\n" + lines({"text": TEXT, "spans": [SPAN]}).replace("\n", "\r\n\r\n"),
        "My labels\n\n```json\n" + lines({"text": TEXT, "spans": [SPAN]}) + "```",
        json.dumps([{"text": TEXT, "spans": [SPAN]}], indent=2),
    ],
)
def test_json_as_tools_write_it(text):
    assert read(text) == [(TEXT, [("Ysolde", "person")])]


def test_what_prodigy_was_told_to_ignore_is_counted():
    answers = [{"text": TEXT, "spans": [SPAN], "answer": a} for a in ("accept", "reject", "ignore")]
    found = read_labels(lines(*answers), "x")
    assert (len(found.passages), found.skipped) == (1, 2)
    assert found.passages[0].is_complete


def test_yes_or_no_answers_about_one_text_are_one_partial_example():
    def answer(start, end, label, said):
        span = {"start": start, "end": end, "label": label}
        return {"text": TEXT, "spans": [span], "answer": said, "_view_id": "ner"}

    text = lines(
        answer(2, 8, "ship", "reject"),
        answer(2, 8, "person", "accept"),
        answer(9, 13, "ship", "reject"),
    )
    (example,) = read_labels(text, "x").examples()
    assert example.partial
    assert [span.label for span in example.spans] == ["person"]
    assert [(span.start, span.end) for span in example.rejected] == [(9, 13)]


GOOD = lines({"text": TEXT, "spans": [SPAN]})


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (BIO + "a\tB-person,B-place\n", 9, "tags that disagree"),
        (BIO.replace("\t", ",") + "a,NN,O\n", 9, "3 columns"),
        ("a B-x O\nb I-x B-y\nc O I-y\n", 1, "overlap"),
        (BIO + "alone\n", 9, "has only “alone”"),
        ("My labels\n" + BIO, 1, "“labels” for a tag"),
        (BIO + "a\tNN\tO\n", 9, "3 columns"),
        (BIO + "a\tB-\n", 9, "no type"),
        (BIO + "a\t0\n", 9, "“0” for a tag"),
        ("Call me Ishmael.\nSome years ago.\n", 1, "no tags"),
        ("#begin document\nd\t0\t0\tSir\t_\t(0\nd\t0\t1\tWalter\t_\t0)\n", 2, "coreference"),
        (GOOD + "\n" + GOOD[:-2] + "\n" + GOOD, 3, "not JSON"),
        (GOOD + "{'text': 'a'}", 2, "double quotes"),
        (lines({"text": TEXT, "spans": [SPAN], "answer": "yes"}), 1, "the answer “yes”"),
        (GOOD + "17\n", 2, "where a text should be"),
        (GOOD + '{"text": ' + "[" * 100_000, 2, "nested too deeply"),
        (GOOD + lines({"spans": []}), 2, 'no "text"'),
        (lines({"text": TEXT}), 1, 'no "spans"'),
        (lines({"text": TEXT, "spans": [SPAN | {"end": 99}]}), 1, "from 2 to 99"),
        (lines({"text": TEXT, "spans": [SPAN | {"end": None}]}), 1, "whole numbers"),
        (lines({"text": TEXT, "spans": [SPAN | {"label": " "}]}), 1, "no type"),
        (lines({"text": TEXT, "spans": [SPAN | {"label": 7}]}), 1, "the number 7"),
        (lines({"text": TEXT, "spans": [[1, 2, "x"]]}), 1, "no word"),
        (lines({"text": TEXT, "spans": [SPAN, [2, 13, "x"]]}), 1, "overlap"),
        (lines({"text": TEXT, "label": ["happy"]}), 1, "whole numbers"),
        (lines({"text": TEXT, "spans": [SPAN | {"start": 3, "text": "Ysolde"}]}), 1, "“solde”"),
        (lines({"text": "\ud83e", "spans": []}), 1, "half of an emoji"),
    ],
    ids=lambda value: str(value)[-24:].encode("ascii", "ignore").decode(),
)
def test_a_broken_file_is_refused_with_its_line_and_the_cause(text, line, cause):
    with pytest.raises(InputError, match=f"^Line {line} of labels.txt ") as refusal:
        read(text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize("text", ["", " \n\n", "-DOCSTART- O\n"])
def test_an_empty_file_is_refused(text):
    with pytest.raises(InputError, match="has no labelled text"):
        read(text)


@pytest.mark.parametrize(
    ("text", "expected", "note"),
    [
        (
            "Ann B-PER B-FAC O\n's O I-FAC O\ninn O I-FAC O\n",
            ("Ann 's inn", "FAC"),
            "1 label nested",
        ),
        ("Ann B-FAC B-PER\ninn I-FAC O\n", ("Ann inn", "FAC"), "1 label nested"),
        ("Ann B-gold B-guess\nran O O\n", ("Ann", "guess"), "the last of 2 columns"),
    ],
)
def test_several_columns_of_tags_are_one_set_of_labels_and_a_note(text, expected, note):
    assert read(text)[0][1] == [expected]
    [said] = read_labels(text, "x").notes
    assert note in said


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('B-person,Ysolde\nO,","\n', "Ysolde ,"),
        ('B-person;Ysolde\nO;";"\nO;,\n', "Ysolde ; ,"),
        ("B-person,Ysolde\nO,,\nO,;\n", "Ysolde , ;"),
        ('tag,word\nB-person,Ysolde,\nO,",",\n', "Ysolde ,"),
        ('B-person,NNP,Ysolde\nO,",",","\n', "Ysolde ,"),
        ("B-person NNP Ysolde\nO , ,\nO : ;\n", "Ysolde , ;"),
        ("Ysolde B-person ,\nrode O ,\n", "Ysolde rode"),
        ("B-person,NNP,Ysolde\nO,VBD,rode\n", "Ysolde rode"),
        ("NNP,Ysolde,B-person\n", "Ysolde"),
        ("1\tPROPN\tYsolde\tB-person\n2\tADP\tin\tO\n", "Ysolde in"),
        ("NNP B-NP Ysolde B-person\nVBD B-VP rode O\n", "Ysolde rode"),
        ("YSOLDE ysolde NNP B-person\nRODE ride VBD O\n", "YSOLDE RODE"),
    ],
)
def test_the_word_is_found_in_any_column(text, words):
    assert read(text) == [(words, [(words.split()[0], "person")])]


def test_a_word_that_cannot_be_told_from_its_part_of_speech_asks_for_a_header():
    text = "NE,Ysolde,B-person\nVVFIN,ritt,O\n"
    with pytest.raises(InputError, match="“NE” and “Ysolde”, and either could be the word"):
        read(text)
    assert read(f"pos,word,tag\n{text}") == [("Ysolde ritt", [("Ysolde", "person")])]
