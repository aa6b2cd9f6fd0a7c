"""What the History tab needs to know of any saved work."""

from dataclasses import dataclass
from typing import Protocol

from pov_assistant.errors import InputError
from pov_assistant.limits import LONGEST_TITLE


@dataclass(frozen=True, kw_only=True)
class Entry:
    tab: str
    """The tab that opens it, as `#TAB?id=ID`."""
    id: int
    title: str
    details: str
    """The line under the title: "Rachel Innes · 69,752 words"."""
    updated: float
    """Seconds since 1970."""
    status: str
    """How far the work has come: "286 left to check"."""
    progress: float | None = None
    """From 0 to 1."""
    opening: str = "Open"
    """The words on its link: "Resume at chapter 2"."""


class Shelf(Protocol):
    """One kind of saved work."""

    def entries(self, search: str = "") -> list[Entry]: ...

    def rename(self, id: int, title: str) -> None: ...

    def delete(self, id: int) -> None: ...


def clean_title(title: str) -> str:
    if not title.strip():
        raise InputError("The title is empty: type one.")
    if len(title) > LONGEST_TITLE:
        raise InputError(f"The title has {len(title):,} characters: use {LONGEST_TITLE} at most.")
    return " ".join(title.split())
