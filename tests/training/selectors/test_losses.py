import pytest
import torch

from training.selectors.losses import ranking_loss


def test_the_ranking_loss_by_hand():
    scores = torch.tensor([[0.5, 0.2, 0.48], [0.0, 0.3, -1.0]])
    # The first row is 0.03 short of the margin against its third score; the second, 0.35.
    assert ranking_loss(scores, torch.tensor([0, 0])).item() == pytest.approx((0.03 + 0.35) / 2)
