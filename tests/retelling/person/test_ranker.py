import json

import numpy as np
import pytest
from safetensors.numpy import save

from pov_assistant import ModelError, rewrite
from pov_assistant.retelling.person.ranker import WEIGHTS, load_ranker
from training.benchmarks.cases import CASES, accepts


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "missing"),
        (WEIGHTS.read_bytes()[:500], "cut off"),
        (save({"facts": np.zeros((3, 2)), "choices": np.zeros((3, 2))}), "another model"),
    ],
    ids=["missing", "cut off", "mismatched"],
)
def test_bad_weights_are_named(tmp_path, content, cause):
    path = tmp_path / "ranker.safetensors"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(ModelError, match=f"ranker.safetensors is .*{cause}"):
        load_ranker(path)


@pytest.mark.models
def test_it_is_the_default_and_reads_the_words_around_a_mention():
    texts = ("I sat by the fire.\n\nI was tired.", "I sat by the fire.\n\nI bought a boat.")
    results = [rewrite(text, name="Mara", pronouns="she") for text in texts]
    assert results[0].slots[1].candidates != results[1].slots[1].candidates
    assert load_ranker().fingerprint in results[0].reading.models


@pytest.mark.models
@pytest.mark.parametrize(
    "case", [*map(json.loads, CASES.read_bytes().splitlines())], ids=lambda case: case["id"]
)
def test_acceptance_case(case):
    told = {key: case[key] for key in ("name", "pronouns", "person")}
    output = rewrite(case["text"], **told).text
    assert accepts(case["expect"], output), output
