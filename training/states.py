"""A frozen encoder's states for rows of tokens, computed once and kept on disk."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from tqdm import tqdm

Ids = tuple[int, ...]
_SHARD = 500


class StateCache:
    """Shards are named by their content, so a run that is stopped loses at most one."""

    def __init__(self, read: Callable[[Sequence[Ids]], list[Tensor]], folder: Path) -> None:
        """`read` gives a state for each token of each row."""
        self._read, self.folder = read, folder
        self._states: dict[Ids, Tensor] = {}
        self._opened: set[Path] = set()

    def __getitem__(self, ids: Ids) -> Tensor:
        if ids not in self._states:
            self._states[ids] = self._read([ids])[0]
        return self._states[ids]

    def fill(self, rows: Iterable[Ids]) -> None:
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
                "states": torch.cat(self._read(shard)),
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
