"""The renaming pass, and what it does to the words that other passes offer."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from pov_assistant.records import Candidate, Edit, Reading, Slot, Span, apply_edits
from pov_assistant.records.reading import NARRATOR
from pov_assistant.records.result import SlotKind
from pov_assistant.records.spans import bounds, starting_in
from pov_assistant.retelling.passes import Pass
from pov_assistant.retelling.pinning import Pins
from pov_assistant.retelling.renaming.names import name_slots, whole_name_at
from pov_assistant.retelling.renaming.nicknames import open_nicknames
from pov_assistant.retelling.renaming.offers import flag_on, remark
from pov_assistant.retelling.renaming.pronouns import pronoun_slots
from pov_assistant.runtime import Progress


class RenamingPass:
    """Offers a slot for each name and pronoun that may be a renamed character's."""

    kinds: tuple[SlotKind, ...] = ("name",)

    def __init__(self, reading: Reading, pins: Pins) -> None:
        self.reading, self.renamed, self._pins = reading, pins.cast.renamed, pins

    def offer(
        self, old: Sequence[Slot], changed: Sequence[Span], progress: Progress
    ) -> Iterator[Slot]:
        """Who is on stage tells namesakes apart, so a change bears on its whole scene."""
        done = 0
        for scene in sorted(map(self._scenes_of, changed), key=bounds):
            if scene.end > done:
                yield from starting_in(old, done, scene.start)
                yield from self.slots_in(Span(max(done, scene.start), scene.end))
                done = scene.end
        yield from starting_in(old, done, len(self.reading.text))

    def slots_in(self, stretch: Span) -> list[Slot]:
        """Sorted. Where two renames want the same words, the likelier has them."""
        offered = list(starting_in(self._nicknames, *bounds(stretch)))
        for bearers in self.renamed:
            offered += name_slots(self.reading, bearers, stretch)
            offered += pronoun_slots(self.reading, bearers, self._pins, stretch)
        slots: list[Slot] = []
        for slot in sorted(offered, key=bounds):
            if not slots or not slots[-1].overlaps(slot):
                slots.append(slot)
            elif _chance(slot) > _chance(slots[-1]):
                slots[-1] = slot
        return slots

    @cached_property
    def _nicknames(self) -> list[Slot]:
        slots = []
        for bearers in self.renamed:
            for nickname, mention in open_nicknames(bearers).items():
                start = self.reading.text.index(nickname, mention.start)
                span = Span(start, start + len(nickname))
                reason = (
                    f"“{nickname}” may be another name for {bearers.rename.old}. It is kept "
                    "throughout, until you give it a new form among the nicknames."
                )
                flag = flag_on(span, "A nickname?", reason, 0.9)
                slots.append(remark(span, bearers.rename.new, nickname, flag))
        return sorted(slots, key=bounds)

    def _scenes_of(self, span: Span) -> Span:
        blocks, length = self.reading.layout.blocks, len(self.reading.text)
        if not blocks:
            return Span(0, length)
        first, last = (
            blocks[max(bisect_right(blocks, at, key=lambda block: block.start) - 1, 0)].scene
            for at in bounds(span)
        )
        opens = bisect_left(blocks, first, key=lambda block: block.scene)
        after = bisect_right(blocks, last, key=lambda block: block.scene)
        start = blocks[opens].start if opens else 0
        return Span(start, blocks[after].start if after < len(blocks) else length)


def _chance(slot: Slot) -> float:
    new = (c.probability for c in slot.candidates if c.meaning and c.meaning.which == "renamed")
    return next(new, 0.25)


class WithNewNames:
    """Another pass, with the new names and pronouns in all that it offers."""

    def __init__(self, other: Pass, renaming: RenamingPass) -> None:
        self._other, self._renaming = other, renaming
        self.kinds = other.kinds

    def offer(
        self, old: Sequence[Slot], changed: Sequence[Span], progress: Progress
    ) -> Iterator[Slot]:
        known = set(map(id, old))
        for slot in self._other.offer(old, changed, progress):
            yield slot if id(slot) in known or slot.kind == "verb" else self._renamed(slot)

    def _renamed(self, slot: Slot) -> Slot:
        text = self._renaming.reading.text
        written = text[slot.start : slot.end]
        inner = list(filter(slot.contains, self._renaming.slots_in(slot)))
        edits = (
            Edit(s.start - slot.start, s.end - slot.start, s.candidates[0].text) for s in inner
        )
        now = apply_edits(written, edits)

        def reworded(candidate: Candidate) -> Candidate:
            if inner and candidate.text.strip("*_") == written.strip("*_"):
                return replace(candidate, text=candidate.text.replace(written, now))
            character = candidate.meaning.character if candidate.meaning else None
            return replace(candidate, text=self._reworded(candidate.text, character, slot))

        flag = slot.flag and replace(slot.flag, reason=self._reworded(slot.flag.reason, None, slot))
        is_shown = written.strip("*_") == slot.candidates[0].text.strip("*_")
        flags = filter(None, [flag, *(each.flag for each in inner if is_shown)])
        return replace(
            slot,
            entity=self._reworded(slot.entity, None, slot),
            candidates=tuple(map(reworded, slot.candidates)),
            flag=max(flags, key=lambda each: each.risk, default=None),
        )

    def _reworded(self, phrase: str, character: int | None, at: Span) -> str:
        """Words such as "Helen’s" or "Helen’s mother", which a pass offers for this character."""
        edits: dict[int, Edit] = {}
        for bearers in self._renaming.renamed:
            for found in bearers.forms.find(phrase, 0, len(phrase)):
                name = whole_name_at(phrase, *found.span())
                if character == NARRATOR:
                    is_new = bearers.is_family or bearers.narrates(at)
                else:
                    person = bearers.people.person(character, name)
                    is_new = bearers.chance(name, person, at) >= 0.5
                is_free = not any(edit.overlaps(Span(*found.span())) for edit in edits.values())
                if is_new and is_free and not bearers.forms.is_lowered(found):
                    edits[found.start()] = Edit(*found.span(), bearers.forms.replacement(found))
        return apply_edits(phrase, sorted(edits.values(), key=bounds))
