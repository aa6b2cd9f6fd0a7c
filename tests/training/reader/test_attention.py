import torch

from training.reader.attention import Packed, attend_in_turn


def test_windows_that_share_a_row_do_not_see_each_other():
    lengths = [5, 300, 512, 7, 100, 509]
    parts = list(torch.randn(3, sum(lengths), 2, 8, generator=torch.Generator().manual_seed(0)))
    packed = Packed(lengths, torch.device("cpu"))(parts)
    assert torch.allclose(packed, attend_in_turn(lengths, parts), atol=1e-5)
