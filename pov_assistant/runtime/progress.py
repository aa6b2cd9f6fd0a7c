"""How long work reports on itself."""

from collections.abc import Callable

from pov_assistant.errors import InputError

Progress = Callable[[str, int, int], None]
"""Called with the step in plain words, the amount done and the total. Raise in it to cancel."""


def silent(step: str, done: int, total: int) -> None:
    """The `Progress` that reports nothing."""


def as_progress(given: Progress | None) -> Progress:
    """What a caller of the library gave for `progress`."""
    if given is not None and not callable(given):
        raise InputError(
            f"progress is {given!r}: give a function of step, done and total, or None."
        )
    return silent if given is None else given
