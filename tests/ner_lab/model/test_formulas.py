"""Each formula of prediction, on numbers small enough to work by hand."""

from math import exp, log, sqrt

import pytest
import torch
from torch import tensor

from ner_lab.model.extractor import boundary_scores, whole_words
from ner_lab.model.prototypes import (
    SpanEmbedder,
    boundary_vectors,
    class_loss,
    class_means,
    span_means,
    spell_out,
)
from ner_lab.model.tagger import PENALTY, Ridge, RidgeTagger
from ner_lab.model.tokens import LOWER, PIECE
from ner_lab.model.top import SmallTop
from training.ner.episode_losses import span_loss

H = tensor([[1.0, 0.0], [0.0, 2.0], [5.0, 4.0]])


def test_the_score_of_a_span():
    q, k, v = tensor([[1.0, 2.0], [3.0, 0.0]]), tensor([[1.0, 1.0], [2.0, -1.0]]), tensor([0.5, 1])
    f = boundary_scores(q, k, v)
    assert f[0, 0] == (1 + 2) + 0.5 + 0.5
    assert f[0, 1] == (2 - 2) + 0.5 + 1
    assert f[1, 0] == (6 - 0) + 1 + 1


def test_formula_5_counts_one_token_spans():
    # Two tokens: f(0, 0) = 2 is an entity; f(0, 1) = -1 and f(1, 1) = 0.5 are not.
    scores = tensor([[2.0, -1.0], [0.5, 99.0]])
    entities, allowed = tensor([[True, False], [False, False]]), scores < 99
    loss = span_loss(scores, entities, allowed, [2])
    assert loss == pytest.approx(log(1 + exp(-2) + exp(-1) + exp(0.5)))


def test_spans_keep_to_whole_words_and_to_their_row():
    allowed = whole_words(tensor([LOWER, PIECE, LOWER, LOWER]), [3, 1])
    assert allowed.nonzero().tolist() == [[0, 1], [0, 2], [2, 0], [3, 0]]


def test_formula_6_adds_the_ends():
    assert boundary_vectors(H, tensor([0, 1]), tensor([2, 1])).tolist() == [[6, 4], [0, 4]]


def test_formula_7_is_the_mean_of_all_tokens():
    assert span_means(H, tensor([0, 1]), tensor([2, 2])).tolist() == [[2, 2], [2.5, 3]]


def test_formula_8_is_the_mean_of_each_type():
    assert class_means(H, tensor([1, 0, 1]), 2).tolist() == [[0, 2], [3, 2]]


def test_formulas_9_and_10_make_the_nearer_prototype_likelier():
    prototypes = tensor([[3.0, 0.0], [1.0, 1.0]])  # cosines with u: 1 and 1 / sqrt(2)
    loss = class_loss(tensor([[2.0, 0.0]]), prototypes, tensor([0]), 2)
    assert loss == pytest.approx(-log(exp(2) / (exp(2) + exp(sqrt(2)))))


def test_a_name_counts_for_less_as_examples_come():
    u, names = tensor([[1.0, 0.0]] * 5), tensor([[0.0, 1.0]] * 2)
    prototypes = SpanEmbedder(2, 2).prototypes(u, tensor([0, 1, 1, 1, 1]), names)
    assert prototypes.tolist() == [[1, 1], [1, 0.5]]


@pytest.mark.parametrize(
    ("label", "words"),
    [("MagicItem", "magic item"), ("RATINGS_AVERAGE", "ratings average"), ("B", ""), ("7", "")],
)
def test_type_names_are_read_as_words(label, words):
    assert spell_out(label) == words


def test_the_tagger_is_ridge_regression_over_all_it_was_given():
    tagger = RidgeTagger((1, 1))
    tagger.add(tensor([[1.0, 0.0], [0.0, 1.0]]), tensor([[[1.0, 1, 0]], [[0.0, 0, 0]]]))
    tagger.add(tensor([[1.0, 0.0]]), tensor([[[1.0, 0, 0]]]))
    tagger.fit()
    found = tagger(torch.eye(2)).flatten().tolist()
    assert found == pytest.approx([2 / (2 + PENALTY), 1 / (2 + PENALTY), 0, 0, 0, 0])


def test_rows_laid_end_to_end_do_not_see_each_other():
    torch.manual_seed(0)
    top, x = SmallTop(8, 8).eval(), torch.randn(6, 8)
    apart = torch.cat([top(x[:2], [2]), top(x[2:3], [1]), top(x[3:], [3])])
    assert torch.allclose(top(x, [2, 1, 3]), apart, atol=1e-5)


@pytest.mark.parametrize("rows", [3, 12], ids=["fewer rows than features", "more"])
def test_ridge_regression_has_one_answer_in_either_form(rows):
    x, y = torch.randn(rows, 7, generator=torch.Generator().manual_seed(0)).split([5, 2], 1)
    ridge = Ridge(0.5)
    for part in zip(x.split(2), y.split(2), strict=True):
        ridge.add(*part)
    ridge.fit()
    wanted = torch.linalg.solve(x.T @ x + 0.5 * torch.eye(5), x.T @ y)
    assert torch.allclose(ridge.weights, wanted, atol=1e-4)
