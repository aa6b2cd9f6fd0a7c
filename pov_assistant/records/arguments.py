"""Checks an argument of the library that takes any number of things."""

from collections.abc import Iterable
from typing import Any, TypeVar

from pov_assistant.errors import InputError

T = TypeVar("T")


def several(what: str, given: object, kind: type[T]) -> tuple[T, ...]:
    """None is none, and one by itself need not be in a list."""
    if given is None:
        return ()
    items: tuple[Any, ...] = (given,)
    if isinstance(given, Iterable) and not isinstance(given, kind):
        items = tuple(given)
    for item in items:
        if not isinstance(item, kind):
            raise InputError(
                f"There is a {type(item).__name__} in {what}: give a list of {kind.__name__}."
            )
    return items
