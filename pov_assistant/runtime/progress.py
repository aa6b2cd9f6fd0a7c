"""How long work reports on itself."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with the step in plain words, the amount done and the total. Raise in it to cancel."""


def silent(step: str, done: int, total: int) -> None:
    """The `Progress` that reports nothing."""
