import json
import re

import numpy as np
import pytest

from pov_assistant.records import Span
from training.coref import evaluate
from training.coref.gold import gold_entities
from training.coref.scores import are_right, surest
from training.corpora import Document, GoldMention


def test_a_phrase_matches_the_labelled_one_that_shares_its_head():
    text = "the man in her hat met poor Tom near Leeds"
    gold = [(0, 18, 1), (11, 14, 2), (23, 31, 3)]
    document = Document("a", text, tuple(GoldMention(*mention) for mention in gold))
    found = [Span(*re.search(p, text).span()) for p in ("the man", "her", "Tom", "Leeds")]
    assert gold_entities(document, found).tolist() == [1, 2, 3, -1]


def test_a_pronoun_is_right_only_if_the_name_would_be():
    forms = ["name", "noun", "pronoun", "pronoun", "pronoun", "pronoun"]
    entities, characters = np.array([1, 2, 1, 2, -1, 1]), np.array([0, 0, 0, 0, 0, -1])
    assert are_right(entities, characters, forms)[2:].tolist() == [True, False, False, False]


def test_the_surest_are_as_many_as_the_precision_allows():
    confidence = np.repeat([0.9, 0.7, 0.6], 100)
    assert surest(confidence, np.arange(300) < 195, 0.95).sum() == 200


@pytest.fixture
def corpus(tmp_path):
    def document(name):
        text = f"{name} met Tom. She gave him her hand. He bowed."
        words = re.finditer(rf"({name}|She|her)|Tom|him|He", text)
        mentions = [{"start": w.start(), "end": w.end(), "entity": int(not w[1])} for w in words]
        return json.dumps({"id": name, "text": text, "mentions": mentions})

    (tmp_path / "dev.jsonl").write_text(document("Ruth"))
    return tmp_path


@pytest.mark.models
def test_evaluation_reports_the_model_beside_the_baseline(corpus, capsys):
    assert evaluate.main([str(corpus)]) == 0
    printed = capsys.readouterr().out
    assert "at any confidence:  4 of 4 (100.0%), 100.0% right" in printed
    assert "nearest name:  4 of 4 (100.0%), 100.0% right" in printed


def test_a_folder_without_data_is_named(tmp_path, capsys):
    assert evaluate.main([str(tmp_path)]) == 1
    assert f"{tmp_path} has no" in capsys.readouterr().err
