"""The protocol of whatever annotates a text with a model, and how several are run in turn."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Protocol

from pov_assistant.records import Reading
from pov_assistant.runtime import Progress


class Annotator(Protocol):
    """Adds to a reading, or corrects what the annotators before it have found."""

    @property
    def fingerprint(self) -> str:
        """The name of its model, and a mark of the weights."""

    def annotate(self, reading: Reading, progress: Progress) -> Reading:
        """A new reading, or the very same one if it had nothing to do."""


def annotated(reading: Reading, annotators: Iterable[Annotator], progress: Progress) -> Reading:
    """The reading after each annotator, with the fingerprints of those that worked on it."""
    for annotator in annotators:
        new = annotator.annotate(reading, progress)
        if new is not reading:
            reading = replace(new, models=(*new.models, annotator.fingerprint))
    return reading
