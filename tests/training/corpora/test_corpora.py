import gzip
import json

import pytest

from pov_assistant.errors import InputError
from training.corpora import read_conll, read_jsonl, read_split

TOKENS = [("``", ""), ("Ann", "(1|(2)"), ("'s", ""), ("son", "1)"), ("?", ""), ("''", "")]
TOKENS += [("she", "(2)"), ("said", ""), (".", "")]


def litbank(tokens=TOKENS):
    rows = [f"tale\t0\t{i}\t{word}\t_\t_\t{chain}" for i, (word, chain) in enumerate(tokens)]
    return "\n".join(["#begin document (tale); part 0", *rows, "", "#end document", ""])


def ontonotes():
    rows = [f"tale  0  {i}  {w}  NN  (NP*)  -  {c or '-'}" for i, (w, c) in enumerate(TOKENS)]
    return "\n".join(["#begin document (tale); part 000", *rows, "", "#end document", ""])


@pytest.mark.parametrize(
    "content", [litbank(), ontonotes(), "\ufeff" + litbank().replace("\n", "\r\n")]
)
def test_conll_gives_ordinary_text_and_nested_mentions(tmp_path, content):
    (tmp_path / "a.conll").write_bytes(content.encode())
    [document] = read_conll(tmp_path / "a.conll")
    assert (document.id, document.text) == ("tale/0", "“Ann's son?” she said.")
    found = [(document.text[m.start : m.end], m.entity) for m in document.mentions]
    assert found == [("Ann's son", 1), ("Ann", 2), ("she", 2)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (litbank([("Ann", "(1")]), "never closed"),
        (litbank([("Ann", "1)")]), "never opened"),
        (litbank([("[WORD]", "")]), "skeleton"),
        (litbank().replace("#end document", ""), "whole file"),
        ("Ann B-PER\n", "Line 1"),
        ("", "whole file"),
    ],
)
def test_bad_conll_names_the_cause(tmp_path, content, cause):
    (tmp_path / "a.conll").write_text(content)
    with pytest.raises(InputError, match=cause):
        read_conll(tmp_path / "a.conll")


def test_a_split_is_found_in_either_format(tmp_path):
    row = {"id": "a", "text": "Ann ran.", "mentions": [{"start": 0, "end": 3, "entity": 7}]}
    (tmp_path / "train.jsonl.gz").write_bytes(gzip.compress(f"{json.dumps(row)}\n\n".encode()))
    (tmp_path / "development/nw").mkdir(parents=True)
    (tmp_path / "development/nw/a.v4_gold_conll").write_text(ontonotes() * 2)
    assert read_split(tmp_path, "train")[0].mentions[0].entity == 7
    assert len(read_split(tmp_path, "dev")) == 2
    with pytest.raises(InputError, match="no test split"):
        read_split(tmp_path, "test")


def test_bad_json_lines_name_the_line(tmp_path):
    (tmp_path / "a.jsonl").write_text('\n{"id": "a"}\n')
    with pytest.raises(InputError, match="Line 2"):
        read_jsonl(tmp_path / "a.jsonl")
