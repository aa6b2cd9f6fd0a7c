"""The actions of the History tab."""

from collections.abc import Mapping
from pathlib import Path

from pov_assistant.errors import InputError
from pov_assistant.history.entries import Shelf
from pov_assistant.web.bridge import Action


class HistoryTab:
    def __init__(self, path: Path, shelves: Mapping[str, Shelf]) -> None:
        """`shelves` has each kind of saved work under the name of the tab that opens it."""
        self._path = path
        self._shelves = shelves

    def actions(self) -> list[Action]:
        return [self.entries, self.rename, self.delete]

    def entries(self, search: str = "") -> dict[str, object]:
        found = [e for shelf in self._shelves.values() for e in shelf.entries(search.strip())]
        return {"entries": sorted(found, key=lambda e: -e.updated), "path": str(self._path)}

    def rename(self, tab: str, id: int, title: str) -> None:
        self._shelf(tab).rename(id, title)

    def delete(self, tab: str, id: int) -> None:
        self._shelf(tab).delete(id)

    def _shelf(self, tab: str) -> Shelf:
        if tab not in self._shelves:
            raise InputError(f"The history holds nothing of the kind {tab!r}: reload the page.")
        return self._shelves[tab]
