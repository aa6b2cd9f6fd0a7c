"""An array that is gathered a few rows at a time."""

import numpy as np


class Pile:
    """Keeps its rows in one piece of memory.

    Many small arrays, kept between a model's large temporary ones, leave holes that the next
    temporaries do not fit. Over a long book those holes come to several times what is kept.
    """

    def __init__(self, like: np.ndarray) -> None:
        self._bytes, self._dtype, self._row = bytearray(), like.dtype, like.shape[1:]

    def add(self, rows: np.ndarray) -> None:
        self._bytes += rows.tobytes()

    def array(self) -> np.ndarray:
        """All rows, without a copy. None can be added after this."""
        return np.frombuffer(self._bytes, self._dtype).reshape(-1, *self._row)
