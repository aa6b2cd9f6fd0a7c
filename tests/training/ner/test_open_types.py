"""The committed open-type labels, and how they become sentences."""

import pytest
from safetensors import safe_open

from ner_lab.config import SHIPPED, WEIGHTS_FILE, read_config
from pov_assistant.errors import InputError
from training.ner.open_types import broad_kinds, cut_words, read_open_types, read_rows
from training.ner.trainer import inputs_fingerprint


def test_a_span_ends_a_word():
    sentence = cut_words("“Port Ellery’s quay", [(1, 12, "seaport")])
    assert sentence.words == ("“", "Port", "Ellery", "’s", "quay")
    assert sentence.spans == ((1, 3, "seaport"),)


def test_a_whole_name_outranks_its_last_word():
    kinds = broad_kinds(["cricket team", "star", "record label", "label", "tasting note"])
    assert kinds == {
        "cricket team": "organization",
        "star": "celestial body",
        "record label": "organization",
    }


def test_only_the_projects_own_text_is_stored():
    rows = read_rows()
    assert {row["source"] for row in rows if "text" in row} == {"written", "scenes"}
    for row in rows:
        ends = [end for span in row["spans"] for end in span[:2]]
        assert ends == sorted(ends)


def test_a_missing_source_is_named(tmp_path):
    with pytest.raises(InputError, match=r"train\.jsonl\.gz cannot be read"):
        read_open_types(tmp_path)


def test_the_shipped_recognizer_was_trained_on_these_labels():
    with safe_open(SHIPPED / WEIGHTS_FILE, "pt") as weights:
        recorded = weights.metadata()["inputs"]
    assert recorded == inputs_fingerprint(read_config(SHIPPED), open_types=True)
