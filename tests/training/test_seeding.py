import torch

from training.seeding import seed_torch


def gradient_of_indexing():
    seed_torch(0)
    table = torch.randn(7, 32, requires_grad=True)
    (table[torch.randint(7, (8, 200))] * torch.randn(8, 200, 32)).sum().backward()
    return table.grad.numpy().tobytes()


def test_two_threads_give_the_same_gradient_every_time():
    threads = torch.get_num_threads()
    torch.set_num_threads(2)
    try:
        assert len({gradient_of_indexing() for _ in range(50)}) == 1
    finally:
        torch.set_num_threads(threads)
