"""The linker's inputs, a few hundred mentions at a time, so that a book is never held whole."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pov_assistant.reading.cast.features import REACH, FeatureTable
from pov_assistant.reading.encoder.frozen import HEADS, EncodedWindow, encode_windows
from pov_assistant.runtime import Progress, silent

_ROWS = 256


@dataclass(frozen=True, slots=True)
class Batch:
    """Consecutive mentions, and before them those of earlier batches that they may refer to."""

    members: np.ndarray
    """(members,): places in the table, in order. The last `len(earlier)` are the batch's own."""
    states: np.ndarray
    """(members, 2, WIDTH): at each one's first and last token."""
    earlier: np.ndarray
    """(rows, REACH): places among the members, or -1."""
    attention: np.ndarray
    """(rows, REACH, 2 * HEADS): to and from each earlier one; 0 if no window holds both."""

    @property
    def rows(self) -> slice:
        return slice(int(self.members[-len(self.earlier)]), int(self.members[-1]) + 1)


def read_batches(
    text: str,
    table: FeatureTable,
    others: Sequence[int] = (),
    on_others: Callable[[np.ndarray, np.ndarray], None] | None = None,
    progress: Progress = silent,
) -> Iterator[Batch]:
    """Encode the text once.

    `on_others` is given the states at the offsets `others`, a window at a time, with their places.
    """
    count = len(table.start)
    firsts, lasts = table.start.tolist(), (table.end - 1).tolist()
    offsets, places = np.unique([*firsts, *lasts, *others], return_inverse=True)
    first, last, other = np.split(places, [count, 2 * count])
    last_use = np.arange(count)
    rows, ranks = np.nonzero(table.earlier >= 0)
    np.maximum.at(last_use, table.earlier[rows, ranks], rows)
    needed_until = np.full(len(offsets), -1)
    np.maximum.at(needed_until, places[: 2 * count], np.tile(last_use, 2))
    read_by = np.maximum.accumulate(last)

    states: dict[int, np.ndarray] = {}
    attention: dict[int, np.ndarray] = {}
    done = 0
    spans = list(zip(table.head_start.tolist(), table.end.tolist(), strict=True))
    for encoded in encode_windows(text, offsets.tolist(), spans, progress):
        low, high = encoded.offsets[0], encoded.offsets[-1] + 1
        if on_others and len(here := np.arange(*np.searchsorted(other, [low, high]))):
            on_others(here, encoded.states[other[here] - low])
        states.update(zip(encoded.offsets.tolist(), encoded.states, strict=True))
        attention.update(_attention_rows(encoded, table.earlier, last[encoded.spans] >= low))
        ready = int(np.searchsorted(read_by, high))
        while ready - done >= _ROWS or done < ready == count:
            own = range(done, min(done + _ROWS, ready))
            earlier = table.earlier[own.start : own.stop]
            members = np.union1d(earlier[earlier >= 0], own)
            nothing = np.zeros((REACH, 2 * HEADS), dtype=np.uint8)
            yield Batch(
                members,
                np.array([(states[first[i]], states[last[i]]) for i in members]),
                np.where(earlier < 0, -1, np.searchsorted(members, earlier)),
                np.array([attention.pop(i, nothing) for i in own]),
            )
            done = own.stop
        states = {place: state for place, state in states.items() if needed_until[place] >= done}


def _attention_rows(
    encoded: EncodedWindow, earlier: np.ndarray, is_own: np.ndarray
) -> Iterator[tuple[int, np.ndarray]]:
    """For each mention that ends in this window, (REACH, 2 * HEADS)."""
    if not is_own.any():
        return
    i = np.flatnonzero(is_own)[:, None]
    matches = earlier[encoded.spans[is_own]][:, :, None] == encoded.spans
    j = matches.argmax(2)
    both = np.concatenate([encoded.attention[i, j], encoded.attention[j, i]], axis=2)
    yield from zip(encoded.spans[is_own].tolist(), both * matches.any(2)[..., None], strict=True)
