"""Spans as vectors, and the prototypes of their types."""

import re

import torch
from torch import Tensor, nn
from torch.nn import functional as F


def boundary_vectors(h: Tensor, first: Tensor, last: Tensor) -> Tensor:
    """Formula 6: u = h_start + h_end."""
    return h[first] + h[last]


def span_means(values: Tensor, first: Tensor, last: Tensor) -> Tensor:
    """The mean of each span's rows. Over a whole masked sentence, this is formula 7."""
    if values.is_mps:  # Before torch 2.9, Apple's backend has no embedding_bag.
        return span_means(values.cpu().float(), first.cpu(), last.cpu()).to(values)
    sizes = last - first + 1
    offsets = sizes.cumsum(0) - sizes
    steps = torch.arange(int(sizes.sum()), device=values.device)
    rows = steps + (first - offsets).repeat_interleave(sizes)
    return F.embedding_bag(rows, values, offsets, mode="mean")


def class_means(u: Tensor, labels: Tensor, types: int) -> Tensor:
    """Formula 8: c_t is the mean of the support's vectors of type t."""
    members = F.one_hot(labels, types).to(u.dtype).T
    return members @ u / members.sum(1, keepdim=True).clamp(min=1)


def cosines(a: Tensor, b: Tensor) -> Tensor:
    return F.normalize(a, dim=1) @ F.normalize(b, dim=1).T


def class_loss(u: Tensor, prototypes: Tensor, labels: Tensor, scale: Tensor | float) -> Tensor:
    """Formulas 9 and 10: the mean of -log softmax(scale * cos(u, c))[y]. Nearer is likelier."""
    return F.cross_entropy(scale * cosines(u, prototypes), labels)


def spell_out(label: str) -> str:
    """A type's name as words: "magic item" for MagicItem. "A" and "2" say nothing."""
    words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label))
    return " ".join(words).lower() if any(len(w) > 1 and w.isalpha() for w in words) else ""


class SpanEmbedder(nn.Module):
    """Joins the trained states of a span to the frozen ones, which know types never trained on."""

    def __init__(self, width: int, sense: int) -> None:
        super().__init__()
        self.lift = nn.Linear(width, sense, bias=False)
        nn.init.normal_(self.lift.weight, std=0.1 / width**0.5)
        self.log_gains = nn.Parameter(torch.tensor([[0.0, -0.5], [-1.5, 0.0]]))
        self.log_scale = nn.Parameter(torch.tensor(3.0))
        self.log_name_worth = nn.Parameter(torch.tensor(0.0))

    def forward(self, trained: Tensor, sense: Tensor) -> Tensor:
        """Unit vectors, from formula 6 or 7 and from the mean sense of the same tokens."""
        return F.normalize(self.lift(trained) + self._weigh(sense, 0), dim=1)

    def spans(self, h: Tensor, sense: Tensor, first: Tensor, last: Tensor) -> Tensor:
        return self(boundary_vectors(h, first, last), span_means(sense, first, last))

    def names(self, sense: Tensor) -> Tensor:
        """Unit vectors of types' names; zero where `sense` is, for a type with no name."""
        return F.normalize(self._weigh(sense, 1), dim=1)

    def prototypes(self, u: Tensor, labels: Tensor, names: Tensor) -> Tensor:
        """Formula 8, with the type's name as one more example, of a learned weight."""
        shots = F.one_hot(labels, len(names)).sum(0)[:, None]
        return class_means(u, labels, len(names)) + self.log_name_worth.exp() * names / shots.sqrt()

    def _weigh(self, sense: Tensor, kind: int) -> Tensor:
        return (sense.unflatten(1, (2, -1)) * self.log_gains[kind, :, None].exp()).flatten(1)
