"""The paper's rewritten inputs and pre-training losses, worked by hand."""

import random
from math import exp, log

import pytest
from torch import tensor

from training.ner import views
from training.ner.pretraining import contrastive_loss, joint_loss, masked_loss

WORDS = "[MASK] [SEP] Mike goes to Elm School on Sunday is person place day O Ann".split()
SENTENCE = views.TokenView(
    [2, 3, 4, 5, 6, 7, 8], ((0, 0, "person"), (3, 4, "place"), (6, 6, "day"))
)


def rows(text):
    return [WORDS.index(word) for word in text.split()]


def text(rows):
    return " ".join(WORDS[row] for row in rows)


def test_class_oriented_masking_hides_the_other_types():
    view = views.class_oriented(SENTENCE, "person")
    assert text(view.rows) == "Mike goes to [MASK] [MASK] on [MASK]"
    assert view.spans == ((0, 0, "person"),)


def test_contextual_masking_hides_every_entity():
    assert text(views.contextual(SENTENCE).rows) == "[MASK] goes to [MASK] [MASK] on [MASK]"


def test_a_positive_sample_puts_a_name_in_an_entitys_place():
    view = views.substitute(SENTENCE, {1: rows("place")})
    assert text(view.rows) == "Mike goes to place on Sunday"
    assert [text(words) for words, _ in view.pairs()] == ["Mike", "place", "Sunday"]


@pytest.mark.parametrize("seed", range(5))
def test_formula_1_with_four_entities_or_labels_masked_whole(seed):
    pairs = [("Elm School", "place"), ("Ann", "person"), ("to Elm", "O")]
    pairs = [(rows(entity), rows(label)) for entity, label in pairs]
    masked, hidden = views.demonstrate(SENTENCE.rows, pairs, rows("is"), random.Random(seed))
    assert text(hidden.get(i, row) for i, row in enumerate(masked)) == (
        "Mike goes to Elm School on Sunday"
        " [SEP] Elm School is place [SEP] Ann is person [SEP] to Elm is O"
    )
    parts = [part.split(" is ") for part in text(masked).split(" [SEP] ")[1:]]
    masks = [set(side.split()) for part in parts for side in part if "[MASK]" in side]
    assert masks == [{"[MASK]"}] * 4
    assert masked[:7] == SENTENCE.rows


def test_negative_demonstrations_are_near_misses_and_never_entities():
    rngs = map(random.Random, range(30))
    found = {text(words) for rng in rngs for words in views.confusable(SENTENCE, [0, 3], rng)}
    assert found == {"Mike goes", "to Elm School", "Elm School on", "School", "on Sunday"}


def test_formula_2():
    logits = tensor([[0.5, 0.25, 0.25], [0.1, 0.1, 0.8]]).log()
    assert masked_loss(logits, tensor([0, 1])) == pytest.approx(-(log(0.5) + log(0.1)) / 2)


def test_formula_3_adds_the_hard_negative_to_the_denominator():
    # Every cosine is 1 or 0, so at a temperature of 0.5 every term is e^2 or 1.
    x, y = [1.0, 0.0], [0.0, 1.0]
    original, positive, hard = tensor([x, x, y]), tensor([x, y, y]), tensor([x, y, x])
    e = exp(2)
    first = -(log(e / (e + 1 + 1 + e)) + log(1 / (e + 1 + 1 + e))) / 2
    second = -(log(e / (e + 1 + 1 + 1)) + log(1 / (e + 1 + 1 + 1))) / 2
    third = -log(e / (1 + e + e + 1))
    loss = contrastive_loss(original, positive, hard, tensor([0, 0, 1]))
    assert loss == pytest.approx((first + second + third) / 3)


def test_formula_4():
    assert joint_loss(tensor(10.0), tensor(5.0)) == pytest.approx(0.6 * 10 + 0.4 * 5)
