"""Few-shot named-entity recognition. Torch loads at the first prediction."""

from ner_lab.examples import Entity, Example, Span
from ner_lab.recognizer import Recognizer

__all__ = ["Entity", "Example", "Recognizer", "Span"]
