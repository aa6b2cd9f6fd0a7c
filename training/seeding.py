"""What makes two runs with one seed give the same weights."""

import torch


def seed_torch(seed: int) -> None:
    """A seed is not enough: threads add up the gradient of `tensor[places]` in any order.

    A GPU lacks a repeatable form of some operations. PyTorch then warns, and training goes on.
    """
    torch.manual_seed(seed)
    torch.use_deterministic_algorithms(True, warn_only=True)
