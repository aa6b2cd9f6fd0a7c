"""The actions of the History tab."""

from collections.abc import Mapping

from pov_assistant.errors import InputError
from pov_assistant.history.backups import backup_bytes, backup_name
from pov_assistant.history.database import Database
from pov_assistant.history.entries import Shelf
from pov_assistant.web.bridge import Action, download


class HistoryTab:
    def __init__(self, database: Database, shelves: Mapping[str, Shelf]) -> None:
        """`shelves` has each kind of saved work under the name of the tab that opens it."""
        self._database = database
        self._shelves = shelves

    def actions(self) -> list[Action]:
        return [self.entries, self.rename, self.delete, self.finish_erasing, self.backup]

    def entries(self, search: str = "") -> dict[str, object]:
        found = [e for shelf in self._shelves.values() for e in shelf.entries(search.strip())]
        return {
            "entries": sorted(found, key=lambda e: -e.updated),
            "path": str(self._database.path),
            "unerased": self._database.needs_scrub(),
        }

    def rename(self, tab: str, id: int, title: str) -> None:
        self._shelf(tab).rename(id, title)

    def delete(self, tab: str, id: int) -> None:
        self._shelf(tab).delete(id)

    def finish_erasing(self) -> None:
        self._database.scrub()
        self._database.look_after()

    def backup(self) -> dict[str, str]:
        return download(backup_name(), backup_bytes(self._database.path))

    def _shelf(self, tab: str) -> Shelf:
        if tab not in self._shelves:
            raise InputError(f"The history holds nothing of the kind {tab!r}: reload the page.")
        return self._shelves[tab]
