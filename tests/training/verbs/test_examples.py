import random

import pytest
import torch
from training.verbs.__main__ import SharedVerbNetwork
from training.verbs.examples import VerbExample, examples_of

from pov_assistant.reading.syntax.parse import parse
from pov_assistant.reading.verbs import shared_verbs
from pov_assistant.runtime.spacy_model import load_spacy
from pov_assistant.runtime.weights import load_weights

pytestmark = pytest.mark.models


def test_the_past_tense_labels_the_present():
    book = "She bought bread and butter and went home."
    examples = list(examples_of(load_spacy(), book, random.Random(0)))
    assert [(e.shown.split("[")[1].split("]")[0], e.is_verb) for e in examples] == [
        ("butter", False),
        ("go", True),
    ]


def test_the_product_computes_what_was_trained():
    [doc] = parse(load_spacy(), ["I sit and wait."])
    [suspect] = shared_verbs.find_suspects([shared_verbs.Clause(doc[0], doc[1])])
    facts, dense = shared_verbs.describe(suspect)
    network = SharedVerbNetwork().eval()
    load_weights(network, shared_verbs.WEIGHTS)
    trained = torch.sigmoid(
        network([VerbExample(facts, dense.astype("float16").tobytes(), 1, 1, "")])
    )
    assert shared_verbs.probability(suspect) == pytest.approx(trained.item(), abs=0.01)
