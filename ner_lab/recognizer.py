"""The public recognizer: a few labelled sentences in, scored entities out."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from ner_lab.config import SHIPPED, read_config
from ner_lab.examples import Entity, Example, check_examples
from ner_lab.pooling import LEAST_POOLED, pool_entities
from pov_assistant.runtime import InputError, Progress, as_progress, silent

if TYPE_CHECKING:
    from ner_lab.prediction import Predictor


class Recognizer:
    """Finds entities of the types that its examples show.

    `model` is the folder of a checkpoint; `descriptions` says in a few words what a type means.
    The model loads at the first prediction, once a process. It remembers the text it has read,
    so to add an example, make a new Recognizer.
    """

    def __init__(
        self,
        examples: Iterable[Example],
        model: str | os.PathLike[str] | None = None,
        descriptions: Mapping[str, str] | None = None,
    ) -> None:
        self._examples = (examples,) if isinstance(examples, Example) else tuple(examples)
        check_examples(self._examples)
        self._descriptions = {label: text or "" for label, text in (descriptions or {}).items()}
        self._folder = SHIPPED if model is None else Path(model).expanduser()
        self._config = read_config(self._folder)
        self._predictor: Predictor | None = None

    def predict(
        self,
        texts: Iterable[str],
        *,
        progress: Progress | None = silent,
        threshold: float | None = None,
        one_book: bool = False,
    ) -> list[list[Entity]]:
        """The entities of each text, in order and never overlapping.

        `threshold` is the least score kept, from 0 to 1; by default, the model's own.
        With `one_book`, a name is judged by all its occurrences in the texts.
        """
        if isinstance(texts, str):
            raise InputError("predict takes a list of texts: write predict([text]).")
        texts, progress = list(texts), as_progress(progress)
        for number, text in enumerate(texts, 1):
            if not isinstance(text, str):
                raise InputError(f"Text {number} is {type(text).__name__}: give a string.")
        threshold = self._config.threshold if threshold is None else threshold
        if not 0 <= threshold <= 1:
            raise InputError(f"The threshold is {threshold}: give a number from 0 to 1.")
        if not any(text.strip() for text in texts):
            return [[] for _ in texts]
        if self._predictor is None:
            from ner_lab.checkpoint import load_checkpoint
            from ner_lab.prediction import Predictor

            checkpoint = load_checkpoint(self._folder, progress)
            self._predictor = Predictor(checkpoint, self._examples, self._descriptions, progress)
        if not one_book:
            return self._predictor.find(texts, threshold, progress)
        found = self._predictor.find(texts, min(threshold, LEAST_POOLED), progress)
        return [[e for e in each if e.score >= threshold] for each in pool_entities(texts, found)]
