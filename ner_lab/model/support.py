"""The support set: prototypes, a tagger and known spellings, computed from the examples."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional as F

from ner_lab.model.encodings import WindowBatch, WindowEncoding
from ner_lab.model.extractor import WIDEST, ahead
from ner_lab.model.network import RecognizerNetwork
from ner_lab.model.prototypes import SpanEmbedder, class_means, span_means
from ner_lab.model.tagger import END, INSIDE, START, Ridge, RidgeTagger
from ner_lab.model.tokens import JOINED, MIXED, NUMBER, PIECE, TITLE, YEAR

NO_ENTITY = -1
LOWEST, HIGHEST = -12.0, 6.0
"""The range in which the extractor's scores say something."""
_SPAN_PENALTY = 0.3


@dataclass(frozen=True, slots=True)
class Shot:
    """One window of an example. Spans are a first and a last token."""

    encoding: WindowEncoding
    spans: Sequence[tuple[int, int, int]]
    """The third number is the type."""
    rejected: Sequence[tuple[int, int]] = ()
    partial: bool = False


def surface(batch: WindowBatch, first: Tensor, last: Tensor) -> Tensor:
    """(spans, 4): the extractor's score, log length, and the shares of capitals and numbers."""
    shapes = batch.shapes % JOINED
    kinds = [
        shapes != PIECE,
        (shapes >= TITLE) & (shapes <= MIXED),
        (shapes >= NUMBER) & (shapes <= YEAR),
    ]
    words, capitals, numbers = span_means(torch.stack(kinds, 1).float(), first, last).T
    score = batch.scores[first, (last - first).clamp(max=WIDEST - 1)].clamp(LOWEST, HIGHEST)
    length = (words * (last - first + 1)).log()
    return torch.stack([score, length, capitals / words, numbers / words], 1)


class Support:
    def __init__(
        self, network: RecognizerNetwork, groups: Iterable[Sequence[Shot]], names: Tensor
    ) -> None:
        """`names` is the mean sense of each type's name, or zero. Every type needs a span."""
        self.types = len(names)
        typer, self.tagger = network.typer, RidgeTagger(network.tagger_shares)
        self.spellings: dict[tuple[int, ...], set[int]] = defaultdict(set)
        self.widths: dict[int, set[int]] = defaultdict(set)
        """By its first token, how far each labelled spelling reaches."""
        self.words: dict[tuple[int, ...], set[int]] = defaultdict(set)
        """The types of the labelled spans that each word is part of."""
        self._has_margins = network.version > 1
        self.plain_tokens = 0
        """How many tokens are known to be no entity."""
        self.proposed = self.confirmed = 0
        """The extractor's spans in complete examples, and how many of those are labelled."""
        parts = zip(*(self._learn(typer, shots) for shots in groups), strict=True)
        self.vectors, self.labels, seen, self.false_vectors = (torch.cat(part) for part in parts)
        self.tagger.fit()
        self.names = typer.names(names)
        self.shots = torch.bincount(self.labels, minlength=self.types)
        self.means = F.normalize(class_means(self.vectors, self.labels, self.types), dim=1)
        self.prototypes = F.normalize(
            typer.prototypes(self.vectors, self.labels, self.names), dim=1
        )
        self.surface = class_means(seen, self.labels, self.types)
        self.ridge = Ridge(_SPAN_PENALTY)
        """A last layer over spans' vectors, fitted to the labelled spans and the false ones."""
        wanted = F.pad(F.one_hot(self.labels, self.types), (0, 0, 0, len(self.false_vectors)))
        self.ridge.add(torch.cat([self.vectors, self.false_vectors]), wanted.float())
        self.ridge.fit()

    def _learn(self, typer: SpanEmbedder, shots: Sequence[Shot]) -> tuple[Tensor, ...]:
        batch = WindowBatch([shot.encoding for shot in shots])
        placed = list(zip(shots, batch.offsets, strict=True))
        spans = [(at + a, at + b, label) for shot, at in placed for a, b, label in shot.spans]
        rejected = [(at + a, at + b) for shot, at in placed for a, b in shot.rejected]
        complete = torch.tensor([not shot.partial for shot in shots])[batch.window]

        tags, known = torch.zeros(len(complete), self.types, 3), complete.clone()
        for a, b, label in spans:
            tags[a : b + 1, label, INSIDE] = tags[a, label, START] = tags[b, label, END] = 1
        labelled = tags.flatten(1).any(1)
        for a, b, *_ in (*spans, *rejected):
            known[a : b + 1] = True
        if self._has_margins:
            # A label also says where the entity stops: the tokens beside it are outside.
            joined = batch.window[1:] == batch.window[:-1]
            known[1:] |= labelled[:-1] & joined
            known[:-1] |= labelled[1:] & joined
        self.tagger.add(self.tagger.features(batch)[known], tags[known])
        self.plain_tokens += int((known & ~labelled).sum())

        first, last, labels = torch.tensor(spans, dtype=torch.long).view(-1, 3).T
        # A span that only has the wrong ends is too like the entity to be a false example.
        free = complete[:, None] & (ahead(labelled).cumsum(1) == 0)
        false = [(a, a + w) for a, w in (free & (batch.scores > -1)).nonzero().tolist()]
        self.proposed += int((complete[:, None] & (batch.scores > 0)).sum())
        seen = surface(batch, first, last)
        self.confirmed += int((complete[first] & (seen[:, 0] > 0)).sum())
        for spelling, label in zip(batch.spellings(first, last), labels.tolist(), strict=True):
            self.spellings[spelling].add(label)
            self.widths[spelling[0]].add(min(len(spelling), WIDEST) - 1)
        for a, b, label in spans:
            for word in batch.words(a, b):
                self.words[word].add(label)
        for a, b in false + rejected:
            self.spellings[batch.ids[a : b + 1]].add(NO_ENTITY)
        false += [(a, b) for a, b in rejected if not labelled[a : b + 1].any()]
        false_ends = torch.tensor(false, dtype=torch.long).view(-1, 2).T
        vectors = typer.spans(batch.h, batch.sense, first, last)
        return vectors, labels, seen, typer.spans(batch.h, batch.sense, *false_ends)
