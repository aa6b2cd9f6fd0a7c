"""The paper's ranking loss, and the line that turns a selector's scores into probabilities."""

from math import exp

import torch
from torch import Tensor

from pov_assistant.retelling.person.neural.network import MARGIN


def ranking_loss(scores: Tensor, observed: Tensor) -> Tensor:
    """max(0, margin - score(observed) + score(other)), summed over the other candidates.

    `scores` is (mentions, candidates) and `observed` is (mentions,).
    """
    gaps = (MARGIN - scores.gather(1, observed[:, None]) + scores).clamp(min=0)
    return (gaps.sum(1) - MARGIN).mean()


def fit_line(scores: Tensor, named: Tensor) -> tuple[float, float]:
    """The scale and shift that best turn scores into the log-odds of a name."""
    spread = float(scores.std(correction=0)) or 1.0
    # The scale is kept above 0, so that it never turns a ranking upside down.
    line = torch.zeros(2, requires_grad=True)
    optimizer = torch.optim.LBFGS([line], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimizer.zero_grad()
        logits = scores / spread * line[0].exp() + line[1]
        value = torch.nn.functional.binary_cross_entropy_with_logits(logits, named.float())
        value = value + 0.1 * line[0].square() / len(scores)
        value.backward()
        return value

    optimizer.step(loss)
    log_scale, shift = line.tolist()
    return exp(log_scale) / spread, shift
