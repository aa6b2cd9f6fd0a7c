"""Finds entities in raw text: cuts it into windows, scores spans, and maps them to offsets."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import TypeVar

import torch

from ner_lab.checkpoint import LoadedRecognizer
from ner_lab.examples import Entity, Example, Nearest, Span
from ner_lab.model.encodings import WindowBatch, WindowEncoding
from ner_lab.model.features import propose_spans
from ner_lab.model.prototypes import spell_out
from ner_lab.model.support import Shot, Support
from ner_lab.windows import TextWindow, cut_windows
from pov_assistant.runtime import Progress

T = TypeVar("T")

_GROUP = 8000
"""Characters that are encoded and classified at once."""
_PARAGRAPH = 10_000
_cut_again = lru_cache(maxsize=256)(cut_windows)
"""Each new label makes a new predictor, whose other examples are the last one's."""


class Predictor:
    @torch.no_grad()
    def __init__(
        self,
        checkpoint: LoadedRecognizer,
        examples: Sequence[Example],
        descriptions: Mapping[str, str],
        progress: Progress,
    ) -> None:
        self.checkpoint = checkpoint
        self.labels = sorted({span.label for example in examples for span in example.spans})
        self._sources: list[Nearest] = []
        self._rejected: dict[str, set[tuple[int, int]]] = defaultdict(set)
        # Words that are rejected and never labelled are not suggested anywhere.
        self._unwanted = {e.text[s.start : s.end] for e in examples for s in e.rejected}
        self._unwanted -= {e.text[s.start : s.end] for e in examples for s in e.spans}
        names = [
            [
                w.text
                for t in (spell_out(label), descriptions.get(label, ""))
                for w in cut_windows(t)
            ]
            for label in self.labels
        ]
        checkpoint.read([text for texts in names for text in texts])
        senses = torch.stack([checkpoint.sense_of(texts) for texts in names])
        self.support = Support(checkpoint.network, self._shots(examples, progress), senses)

    @torch.no_grad()
    def find(
        self, texts: Sequence[str], threshold: float, progress: Progress
    ) -> list[list[Entity]]:
        found: list[list[Entity]] = [[] for _ in texts]
        windows = [(window, i) for i, text in enumerate(texts) for window in cut_windows(text)]
        for group, encodings in self._groups(windows, "Finding entities", progress):
            for w, entity in self._classify([window for window, _ in group], encodings, threshold):
                found[group[w][1]].append(entity)
        return [without_overlaps(entities) for entities in found]

    def _shots(self, examples: Sequence[Example], progress: Progress) -> Iterator[list[Shot]]:
        windows = []
        for e, example in enumerate(examples):
            cut = (_cut_again if len(example.text) <= _PARAGRAPH else cut_windows)(example.text)
            spans, rejected = _by_window(cut, example.spans), _by_window(cut, example.rejected)
            for w, window in enumerate(cut):
                if spans[w] or rejected[w] or not example.partial:
                    windows.append((window, (e, spans[w], rejected[w])))
        index = {label: i for i, label in enumerate(self.labels)}
        for group, encodings in self._groups(windows, "Reading the examples", progress):
            shots = []
            for (window, (e, inside, refused)), encoding in zip(group, encodings, strict=True):
                at, cover = window.start, encoding.tokens.cover
                labelled = [(*cover(s.start - at, s.end - at), index[s.label]) for s in inside]
                wrong = [cover(s.start - at, s.end - at) for s in refused]
                self._sources += [Nearest(e, span) for span in inside]
                self._rejected[window.text].update((s.start - at, s.end - at) for s in refused)
                shots.append(Shot(encoding, labelled, wrong, examples[e].partial))
            yield shots

    def _classify(
        self, windows: Sequence[TextWindow], encodings: Sequence[WindowEncoding], threshold: float
    ) -> Iterator[tuple[int, Entity]]:
        network = self.checkpoint.network
        batch = WindowBatch(encodings)
        spans = propose_spans(network.typer, self.support, batch)
        ranked = network.classifier(spans.features).sort(dim=1, descending=True, stable=True)
        for c in (ranked.values[:, 0] >= threshold).nonzero()[:, 0].tolist():
            w = int(batch.window[spans.first[c]])
            tokens, at = encodings[w].tokens, windows[w].start
            start = tokens.starts[int(spans.first[c]) - batch.offsets[w]]
            end = tokens.ends[int(spans.last[c]) - batch.offsets[w]]
            rejected_here = self._rejected.get(tokens.text, ())
            if (start, end) in rejected_here or tokens.text[start:end] in self._unwanted:
                continue
            order, scores = ranked.indices[c].tolist(), ranked.values[c].tolist()
            types = tuple((self.labels[t], score) for t, score in zip(order, scores, strict=True))
            nearest = self._sources[int(spans.nearest[c, order[0]])]
            yield w, Entity(at + start, at + end, *types[0], types, nearest)

    def _groups(
        self, windows: Sequence[tuple[TextWindow, T]], step: str, progress: Progress
    ) -> Iterator[tuple[Sequence[tuple[TextWindow, T]], list[WindowEncoding]]]:
        """Each group, with its encodings. Progress, and so a chance to cancel, comes often."""
        done = [0, *accumulate(len(window.text) for window, _ in windows)]
        at = 0
        while at < len(windows):
            progress(step, at, len(windows))
            group = windows[at : bisect_right(done, done[at] + _GROUP)]

            def report(_: str, read: int, __: int, at: int = at) -> None:
                progress(step, at + read, len(windows))

            yield group, self.checkpoint.read([window.text for window, _ in group], report)
            at += len(group)
        if windows:
            progress(step, len(windows), len(windows))


def without_overlaps(entities: Iterable[Entity]) -> list[Entity]:
    """Keep the likeliest of entities that overlap, in the order of the text."""
    kept, taken = [], set[int]()
    for entity in sorted(entities, key=lambda entity: (-entity.score, entity.start)):
        if taken.isdisjoint(places := range(entity.start, entity.end)):
            taken.update(places)
            kept.append(entity)
    return sorted(kept, key=lambda entity: entity.start)


def _by_window(windows: Sequence[TextWindow], spans: Iterable[Span]) -> dict[int, list[Span]]:
    """The spans that reach into each window."""
    ends = [window.end for window in windows]
    placed = defaultdict(list)
    for span in spans:
        w = bisect_right(ends, span.start)
        while w < len(windows) and windows[w].start < span.end:
            placed[w].append(span)
            w += 1
    return placed
