"""The record of a writer's decision that is no longer in force."""

from dataclasses import dataclass

from pov_assistant.records import Choice, Rewrite, Span
from pov_assistant.records.result import SlotKind
from pov_assistant.review.excerpts import excerpt


@dataclass(frozen=True, slots=True)
class Decision:
    """A choice, with what it was made for."""

    choice: Choice
    kind: SlotKind | None
    """That of its slot; None for a stretch that is reworded or left alone."""
    aim: str
    """The person or tense that its slot was being put into."""


@dataclass(frozen=True, slots=True)
class Lost:
    """One line of the list of decisions not kept, which is saved with the story."""

    what: str
    why: str
    wrote: tuple[str, ...] = ()
    """The words before its place, at it and after it, in the draft that it was made in."""
    decision: Decision | None = None
    """Placed in the present draft, while other settings could bring it back."""
    has_substitute: bool = False
    """The nearest wording stands in its place, as a choice with the same meaning."""
    batch: int = 0
    """Counts the steps that have added to the list."""


def lost_at(result: Rewrite, span: Span, what: str, why: str) -> Lost:
    return Lost(what, why, tuple(excerpt(result, span, reach=50, original=True)))


def described(choice: Choice) -> str:
    if not choice.gives_words:
        return f"You said who is meant by “{choice.text}”"
    if choice.text is None:
        return "Kept as written"
    if not choice.text.strip():
        return "Deleted"
    return f"You chose “{choice.text}”"
