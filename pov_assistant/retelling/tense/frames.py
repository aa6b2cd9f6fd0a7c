"""The tense that the story is told in around each verb."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import accumulate

from pov_assistant.records import Reading
from pov_assistant.records.reading import Tense
from pov_assistant.records.spans import overlapping

REACH = 100
"""Nothing here looks further than this many verbs to either side."""
_AROUND = {"present": 30, "past": REACH}
_LEAST_SHARE = {"present": 0.3, "past": 0.4}


class Frames:
    """Goes by a verb's number in `Reading.verbs`, and never looks beyond its scene."""

    def __init__(self, reading: Reading) -> None:
        self._reading, self._verbs = reading, reading.verbs
        self._past = list(accumulate([verb.tense == "past" for verb in self._verbs], initial=0))

    def number_at(self, offset: int) -> int:
        """That of the first verb from there on."""
        return bisect_left(self._verbs, offset, key=lambda verb: verb.start)

    def number_near(self, offset: int) -> int:
        """That of a verb of the same paragraph, if it has one."""
        number = self.number_at(offset)
        blocks = overlapping(self._reading.layout.blocks, offset, offset + 1)
        has_earlier = number and blocks and self._verbs[number - 1].start >= blocks[0].start
        return number - bool(has_earlier)

    def past_share(self, number: int) -> float:
        """How many of the verbs near this one are in the past, from 0 to 1."""
        near = self._near(number, _AROUND["present"])
        return (self._past[near.stop] - self._past[near.start]) / len(near)

    def is_told_in(self, tense: Tense, number: int) -> bool:
        """Whether enough verbs around this one have that tense for it to be the story's own.

        In a short or mixed stretch both can hold, and the reader's judgement decides.
        """
        near = self._near(number, _AROUND[tense])
        past = self._past[near.stop] - self._past[near.start]
        own = past if tense == "past" else len(near) - past
        return own > 0 and own >= _LEAST_SHARE[tense] * len(near)

    def scene(self, number: int) -> range:
        after = bisect_right(self._scenes, min(number, len(self._verbs) - 1))
        return range(self._scenes[after - 1], self._scenes[after]) if self._verbs else range(0)

    def _near(self, number: int, reach: int) -> range:
        scene = self.scene(number)
        return range(max(number - reach, scene.start), min(number + reach + 1, scene.stop))

    @cached_property
    def _scenes(self) -> list[int]:
        """The number of each scene's first verb, and the number of verbs."""
        starts = {block.scene: block.start for block in reversed(self._reading.layout.blocks)}
        return sorted({0, len(self._verbs), *map(self.number_at, starts.values())})
