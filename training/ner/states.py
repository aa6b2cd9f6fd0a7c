"""The reader's states of every training sentence."""

from collections.abc import Iterable
from pathlib import Path

from torch import Tensor

from ner_lab.model.reader import Ids, Reader
from training.states import StateCache


class StateStore(StateCache):
    """Word embeddings are quicker to look up than to store, so only layers are kept."""

    def __init__(self, reader: Reader, folder: Path) -> None:
        super().__init__(reader.read, folder)
        self.reader = reader

    def __getitem__(self, ids: Ids) -> Tensor:
        return super().__getitem__(ids) if self.reader.layers else self.reader.read([ids])[0]

    def fill(self, rows: Iterable[Ids]) -> None:
        if self.reader.layers:
            super().fill(rows)
