"""The word, which is what the reader answers questions about."""

from collections.abc import Callable
from dataclasses import dataclass

NARRATION, SPEECH, THOUGHT, OTHER = range(4)
GLUED, SPACED, NEW_PARAGRAPH = range(3)

WordProgress = Callable[[int, str], None]
"""Takes the number of words read so far, and any remark to add to the step's name."""


@dataclass(slots=True)
class Word:
    """A word, a punctuation mark or the ending of a contraction: "don't" is "do" and "n't"."""

    text: str
    """With plain punctuation, and with the apostrophe that "Im" or "dont" lacks."""
    gap: int
    """What stands before it: GLUED, SPACED or NEW_PARAGRAPH."""
    kind: int
    """NARRATION, SPEECH, THOUGHT or OTHER."""
    opens_speech: bool = False
    scene: int = 0
    start: int = 0
    end: int = 0
    block: int = 0
