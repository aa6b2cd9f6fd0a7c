"""The pass between the first and the second person, which needs no name."""

from collections.abc import Iterator, Sequence

from pov_assistant.records import Block, Candidate, Flag, Mention, Reading, Settings, Slot, Span
from pov_assistant.records.result import SlotKind
from pov_assistant.records.spans import bounds, overlapping, starting_in
from pov_assistant.retelling.thoughts import kept_thoughts
from pov_assistant.retelling.viewpoint.paragraphs import paragraphs_near, refilled
from pov_assistant.retelling.viewpoint.wording import (
    AS_WRITTEN,
    THEIR_GROUP,
    THEMSELVES,
    in_order,
    pronoun_for,
    ranked,
)
from pov_assistant.runtime import Progress

_LEAST_DOUBT = 0.1
_GENERIC_YOU = 0.3
"""The reader is not told that a story is in the second person, where "you" is seldom everyone."""
_SEVERAL = 0.02
"""The share of "we" among the wordings of a bare "you", which does not show its number."""


class BetweenPass:
    """Offers a slot for each mention of the narrator or their group."""

    kinds: tuple[SlotKind, ...] = ("mention",)

    def __init__(self, reading: Reading, settings: Settings, person: int) -> None:
        self._reading, self._person = reading, person
        self._thoughts = kept_thoughts(reading, settings)

    def offer(
        self, old: Sequence[Slot], changed: Sequence[Span], progress: Progress
    ) -> Iterator[Slot]:
        near = paragraphs_near(self._reading, changed, 0)
        return refilled(self._reading, old, near, self._fill, progress)

    def _fill(self, block: Block) -> Iterator[Slot]:
        for mention in starting_in(self._reading.mentions, *bounds(block)):
            if mention.referent == "other" or overlapping(self._thoughts, *bounds(mention)):
                continue
            written = self._reading.text[mention.start : mention.end]
            if self._person == 2 or written[0] in "yY":  # A "we" is first person already.
                yield in_order(self._reading, mention, self._slot(mention, written), self._person)

    def _slot(self, mention: Mention, written: str) -> Slot:
        is_group = mention.referent == "group"
        number = written[len(written.split()[0]) :]  # "you two"
        words = pronoun_for(mention, self._person, plural=is_group) + number
        stays = mention.generic * (_GENERIC_YOU if self._person == 1 else 1)
        stays = stays if stays >= _LEAST_DOUBT else 0.0
        several = _SEVERAL * (self._person == 1 and not is_group)
        meaning = THEIR_GROUP if is_group else THEMSELVES
        candidates = [Candidate(words, (1 - stays) * (1 - several), "pronoun", meaning=meaning)]
        if several:
            plural = pronoun_for(mention, 1, plural=True)
            candidates.append(Candidate(plural, (1 - stays) * several, "pronoun", "", THEIR_GROUP))
        flag = None
        if stays:
            candidates.append(Candidate(written, stays, "words", "It means everyone", AS_WRITTEN))
            reason = f"“{written}” was changed, but may mean people in general."
            if ranked(*candidates)[0].meaning == AS_WRITTEN:
                reason = f"“{written}” seems to mean people in general, so it was kept."
            risk = round(min(2 * min(stays, 1 - stays), 1.0), 3)
            flag = Flag(mention.start, mention.end, reason, "Everyone?", risk, "generic-we")
        entity = "we" if is_group else "the narrator"
        return Slot(mention.start, mention.end, entity, ranked(*candidates), flag=flag)
