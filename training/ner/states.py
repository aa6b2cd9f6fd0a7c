"""Caches the frozen layers' states of every training sentence."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from torch import Tensor

from ner_lab.config import RecognizerConfig
from ner_lab.model.frozen import FrozenLayers, Ids
from training.states import StateCache


class StateStore(StateCache):
    """Only the layers of a backbone that training leaves as it is are kept."""

    def __init__(self, config: RecognizerConfig, states: Path) -> None:
        self.frozen = FrozenLayers(config)
        self._is_kept = bool(config.layers) and not config.rank
        name = "-".join([Path(config.backbone).name, *map(str, config.layers)])
        super().__init__(self.frozen.read, states / name)

    def __getitem__(self, ids: Ids) -> Tensor:
        return self.read([ids])[0]

    def read(self, rows: Sequence[Ids]) -> list[Tensor]:
        kept = super().__getitem__
        return [kept(ids) for ids in rows] if self._is_kept else self.frozen.read(rows)

    def fill(self, rows: Iterable[Ids]) -> None:
        if self._is_kept:
            super().fill(rows)
