"""What a model says of each word of a text. The reading's records are made from this alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pov_assistant.reading.encoder.questions import QUESTIONS
from pov_assistant.reading.encoder.words import GLUED, Word


@dataclass(frozen=True, slots=True)
class LinkChances:
    """Who each mention may be, as probabilities. The columns are those of `heads.Links`."""

    antecedent: np.ndarray
    naming: np.ndarray
    member: np.ndarray


@dataclass(frozen=True)
class Answers:
    """Probabilities. Words are numbered through the text."""

    words: Sequence[Word]
    chances: dict[str, np.ndarray]
    """For each of `QUESTIONS`, (words, answers)."""
    verbs: np.ndarray
    """The words that may be finite verbs of the narration."""
    subjects: np.ndarray
    """(verbs, a few): the likeliest words to be each one's subject, likeliest first."""
    subject_chances: np.ndarray
    first: np.ndarray
    last: np.ndarray
    """The words of each third-person pronoun, "we", name, noun phrase and line's speaker."""
    links: LinkChances | None = None
    short: np.ndarray | None = None
    """For each of `verbs`, that the writer would make an ending of it in the present."""

    def chance(self, question: str, answer: str, at: int) -> float:
        return float(self.chances[question][at, QUESTIONS[question].index(answer)])

    def row(self, question: str, at: int) -> tuple[float, ...]:
        return tuple(round(chance, 3) for chance in self.chances[question][at].tolist())

    def best(self, question: str, at: int) -> str:
        return QUESTIONS[question][self._best[question][at]]

    def lower(self, at: int) -> str:
        """The word in lower case; empty outside the text."""
        return self.words[at].text.lower() if 0 <= at < len(self.words) else ""

    def is_glued(self, at: int) -> bool:
        return 0 <= at < len(self.words) and self.words[at].gap == GLUED

    @cached_property
    def _best(self) -> dict[str, bytes]:
        return {key: own.argmax(1).astype(np.uint8).tobytes() for key, own in self.chances.items()}
