"""The recognizer as a spaCy component: `nlp.add_pipe("ner_lab", config={"examples": FILE})`.

spaCy imports this module whenever it makes any pipeline, so nothing here loads a model early.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Self

from spacy.language import Language
from spacy.tokens import Doc, SpanGroup
from spacy.util import minibatch

from ner_lab.examples import Entity
from ner_lab.labels import LabelFile, open_labels, write_json_lines
from ner_lab.labels.repeats import without_repeats
from ner_lab.recognizer import Recognizer
from pov_assistant.runtime import InputError

SAVED_FILE = "examples.jsonl"


@Language.factory(
    "ner_lab",
    default_config={"examples": None, "model": None, "threshold": None},
    assigns=["doc.ents", "doc.spans", "token.ent_type", "token.ent_iob"],
)
def make_component(
    nlp: Language, name: str, examples: str | None, model: str | None, threshold: float | None
) -> "Component":
    return Component(name, examples, model, threshold)


class Component:
    """Entities that earlier components set are kept, except where they overlap one found here.

    `doc.spans[name]` has the entities found here, and `doc.spans[name].attrs["scores"]` theirs.
    """

    def __init__(
        self, name: str, examples: str | None, model: str | None, threshold: float | None
    ) -> None:
        self.name = name
        self._examples, self._model, self._threshold = examples, model, threshold

    # Read when first needed: a saved pipeline brings its own copy, and the file may be gone.
    @cached_property
    def _file(self) -> LabelFile:
        if self._examples is None:
            raise InputError('There are no examples: add config={"examples": "labels.jsonl"}.')
        return open_labels(self._examples)

    @cached_property
    def _recognizer(self) -> Recognizer:
        return Recognizer(without_repeats(self._file.examples()), self._model, self._file.types)

    @property
    def labels(self) -> tuple[str, ...]:
        # spaCy asks while it loads a saved pipeline, before it has handed over the copy.
        if "_file" not in vars(self) and not Path(self._examples or "").expanduser().is_file():
            return ()
        return tuple(sorted({s.label for passage in self._file.passages for s in passage.spans}))

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 64) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            found = self._recognizer.predict([doc.text for doc in batch], threshold=self._threshold)
            for doc, entities in zip(batch, found, strict=True):
                self._annotate(doc, entities)
                yield doc

    def _annotate(self, doc: Doc, entities: list[Entity]) -> None:
        # spaCy's tokens can be wider than the recognizer's words, so two entities can share one.
        scored, taken = [], set[int]()
        for entity in sorted(entities, key=lambda entity: -entity.score):
            span = doc.char_span(entity.start, entity.end, entity.label, alignment_mode="expand")
            if span is not None and taken.isdisjoint(tokens := range(span.start, span.end)):
                taken.update(tokens)
                scored.append((span, entity.score))
        scored.sort(key=lambda pair: pair[0].start)
        spans, scores = [span for span, _ in scored], [score for _, score in scored]
        earlier = [span for span in doc.ents if taken.isdisjoint(range(span.start, span.end))]
        doc.set_ents([*earlier, *spans])
        doc.spans[self.name] = SpanGroup(doc, name=self.name, attrs={"scores": scores}, spans=spans)

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        text = write_json_lines(self._file.passages, self._file.types)
        (Path(path) / SAVED_FILE).write_text(text, encoding="utf-8")

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        self._file = open_labels(Path(path) / SAVED_FILE)
        vars(self).pop("_recognizer", None)
        return self
