import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest
import spacy

from ner_lab import spacy_component
from pov_assistant.errors import InputError

COLUMNS = "Ysolde B-person\nrode O\nto O\nKessary B-town\n. O\n"
TEXT = "🦊 On Monday, Ysolde rode to Kessary."


@pytest.fixture
def nlp(tmp_path):
    (tmp_path / "labels.conll").write_text(COLUMNS, encoding="utf-16")
    nlp = spacy.blank("en")
    nlp.add_pipe("ner_lab", config={"examples": str(tmp_path / "labels.conll")})
    return nlp


def entities(doc):
    return [(span.text, span.label_) for span in doc.ents]


def test_spacy_can_find_it_without_an_import():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    target = project["project"]["entry-points"]["spacy_factories"]["ner_lab"]
    assert EntryPoint("ner_lab", target, "").load() is spacy_component.make_component


@pytest.mark.models
def test_it_fills_the_entities_and_keeps_earlier_ones_that_do_not_overlap(nlp):
    patterns = [{"label": "old", "pattern": words} for words in ("🦊", "Kessary")]
    nlp.add_pipe("entity_ruler", first=True).add_patterns(patterns)
    doc, empty = nlp.pipe([TEXT, ""])
    assert {("🦊", "old"), ("Ysolde", "person"), ("Kessary", "town")} <= set(entities(doc))
    assert len(doc.spans["ner_lab"].attrs["scores"]) == len(doc.ents) - 1
    assert entities(empty) == []


@pytest.mark.models
def test_a_saved_pipeline_carries_its_examples(nlp, tmp_path):
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "labels.conll").unlink()
    assert ("Ysolde", "person") in entities(spacy.load(tmp_path / "saved")(TEXT))


@pytest.mark.parametrize(
    ("config", "cause"), [({}, "no examples"), ({"examples": "missing.jsonl"}, "missing.jsonl")]
)
def test_missing_examples_are_named(config, cause):
    nlp = spacy.blank("en")
    nlp.add_pipe("ner_lab", config=config)
    with pytest.raises(InputError, match=cause):
        nlp(TEXT)
