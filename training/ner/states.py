"""The reader's states of every training sentence, computed once and kept on disk."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from tqdm import tqdm

from ner_lab.model.reader import Ids, Reader

_SHARD = 500


class StateStore:
    """Shards are named by their content, so a run that is stopped loses at most one."""

    def __init__(self, reader: Reader, folder: Path) -> None:
        self.reader, self.folder = reader, folder
        self._states: dict[Ids, Tensor] = {}
        self._opened: set[Path] = set()

    def __getitem__(self, ids: Ids) -> Tensor:
        if not self.reader.layers:  # Word embeddings are quicker to look up than to store.
            return self.reader.read([ids])[0]
        if ids not in self._states:
            self._states[ids] = self.reader.read([ids])[0]
        return self._states[ids]

    def fill(self, rows: Iterable[Ids]) -> None:
        if not self.reader.layers:
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        for path in sorted(set(self.folder.glob("*.safetensors")) - self._opened):
            self._open(path)
        missing = sorted(
            {row for row in rows if row not in self._states}, key=lambda r: (len(r), r)
        )
        for at in tqdm(range(0, len(missing), _SHARD), "Caching states", disable=not missing):
            shard = missing[at : at + _SHARD]
            tensors = {
                "ids": torch.tensor([token for row in shard for token in row]),
                "lengths": torch.tensor([len(row) for row in shard]),
                "states": torch.cat(self.reader.read(shard)),
            }
            path = self.folder / hashlib.sha256(repr(shard).encode()).hexdigest()[:16]
            save_file(tensors, path)
            self._open(path.replace(path.with_suffix(".safetensors")))

    def _open(self, path: Path) -> None:
        tensors = load_file(path)
        lengths = tensors["lengths"].tolist()
        rows = (tuple(row.tolist()) for row in tensors["ids"].split(lengths))
        self._states.update(zip(rows, tensors["states"].split(lengths), strict=True))
        self._opened.add(path)
