"""Caches the frozen layers' states of every training sentence."""

from collections.abc import Iterable
from pathlib import Path

from torch import Tensor

from ner_lab.model.frozen import FrozenLayers, Ids
from training.states import StateCache


class StateStore(StateCache):
    """Word embeddings are quicker to look up than to store, so only layers are kept."""

    def __init__(self, frozen: FrozenLayers, folder: Path) -> None:
        super().__init__(frozen.read, folder)
        self.frozen = frozen

    def __getitem__(self, ids: Ids) -> Tensor:
        return super().__getitem__(ids) if self.frozen.layers else self.frozen.read([ids])[0]

    def fill(self, rows: Iterable[Ids]) -> None:
        if self.frozen.layers:
            super().fill(rows)
