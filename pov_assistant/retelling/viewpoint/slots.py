"""The pass from the third person, in which the viewpoint character becomes "I" or "you"."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pov_assistant.records import Block, Flag, Mention, Reading, Settings, Slot, Span
from pov_assistant.records.result import SlotKind
from pov_assistant.records.spans import bounds, overlapping, starting_in
from pov_assistant.retelling.cast import CorrectedCast
from pov_assistant.retelling.person.runs import along_run
from pov_assistant.retelling.pinning import Pins
from pov_assistant.retelling.thoughts import kept_thoughts
from pov_assistant.retelling.viewpoint.blend import load_blend
from pov_assistant.retelling.viewpoint.evidence import BEHIND
from pov_assistant.retelling.viewpoint.others import (
    absence_flag,
    kept_slot,
    repeat_slot,
    second_teller_flag,
    thought_flag,
)
from pov_assistant.retelling.viewpoint.own_slots import (
    LEAST_RISK,
    phrase_slot,
    pronoun_slot,
    risk_of,
)
from pov_assistant.retelling.viewpoint.paragraphs import paragraphs_near, refilled
from pov_assistant.retelling.viewpoint.phrases import is_said_of, phrase_of
from pov_assistant.retelling.viewpoint.teller import Teller
from pov_assistant.runtime import Progress

_WORD = re.compile(r"[^\W_]+")


class ViewpointPass:
    """Offers a slot for each name and description of theirs, and each pronoun that may be theirs.

    Some of other people's mentions get one too, to carry a flag or to offer a pronoun.
    """

    kinds: tuple[SlotKind, ...] = ("mention",)

    def __init__(self, reading: Reading, settings: Settings, pins: Pins, person: int) -> None:
        self._reading, self._settings, self._pins, self._person = reading, settings, pins, person
        self._cast = CorrectedCast(reading, settings)
        self._thoughts = kept_thoughts(reading, settings)
        self._tellers = {
            narrator: Teller(reading, self._cast, narrator, pins, load_blend())
            for narrator in settings.narrators
        }
        for teller in self._tellers.values():
            teller.identity.check()
        numbered = reversed([*enumerate(reading.layout.blocks)])
        self._openings = {block.scene: at for at, block in numbered if block.kind == "prose"}

    def offer(
        self, old: Sequence[Slot], changed: Sequence[Span], progress: Progress
    ) -> Iterator[Slot]:
        blocks = self._reading.layout.blocks
        near = paragraphs_near(self._reading, changed, BEHIND)
        # A scene's first mention, or else its first word, says whether they are in it at all.
        for scene in {blocks[number].scene for number in near}:
            starts = (self._reading.mentions[at].start for at in self._scene(scene)[:1])
            near.update(bisect_right(blocks, at, key=lambda b: b.start) - 1 for at in starts)
            near.update([self._openings[scene]] if scene in self._openings else [])
        return refilled(self._reading, old, near, self._fill, progress)

    def _fill(self, block: Block) -> list[Slot]:
        mentions = self._reading.mentions
        numbers = range(*(bisect_left(mentions, at, key=lambda m: m.start) for at in bounds(block)))
        told = [(at, teller) for at in numbers if (teller := self._teller_at(mentions[at]))]
        slots: list[Slot] = []
        # Of two that overlap the first holds, so "Mara's sister" gives way to "Mara's".
        offered = [self._own_slot(at, teller) for at, teller in told]
        offered.sort(key=lambda slot: not (slot and self._is_firm(slot)))
        offered += self._unread(block)
        offered += (self._repeat_slot(numbers.start, at, teller) for at, teller in told)
        for slot in filter(None, offered):
            self._add(slots, slot)
        flagged = ((at, self._flag_on_another(at, teller)) for at, teller in told)
        flags = [(mentions[at], flag) for at, flag in flagged if flag]
        if flags:  # One to a paragraph is enough to send the writer there.
            self._add_flag(slots, *max(flags, key=lambda pair: pair[1].risk))
        self._ask_once(slots, numbers)
        self._flag_empty_scene(slots, block)
        return slots

    def _flag_empty_scene(self, slots: list[Slot], block: Block) -> None:
        """On its first word, if its narration mentions nobody."""
        reading, opening = self._reading, self._openings.get(block.scene)
        if opening is None or reading.layout.blocks[opening] != block or self._scene(block.scene):
            return
        word, teller = _WORD.search(reading.text, *bounds(block)), self._teller_at(block)
        if word and teller:
            span = Span(*word.span())
            self._add_flag(slots, span, absence_flag(span, teller.narrator.name))

    def _ask_once(self, slots: list[Slot], numbers: range) -> None:
        """Of a run that is told alike, the first doubt in the paragraph stands for the others."""
        places = {slot.start: at for at, slot in enumerate(slots)}
        for index in numbers:
            mention = self._reading.mentions[index]
            first = places.get(mention.start)
            if first is None or mention.form != "pronoun" or not self._asks(slots[first]):
                continue
            for other in along_run(self._reading, self._cast, index, 1):
                later = places.get(other.start)
                if later is None or slots[later].entity != slots[first].entity:
                    break
                flag, repeat = slots[first].flag, slots[later].flag
                if flag and repeat and self._asks(slots[later]):
                    flag = replace(flag, risk=max(flag.risk, repeat.risk))
                    slots[first] = replace(slots[first], flag=flag)
                    slots[later] = replace(slots[later], flag=None)

    def _asks(self, slot: Slot) -> bool:
        return bool(slot.flag and slot.flag.kind == "who-is-meant") and not self._is_chosen(slot)

    def _teller_at(self, span: Span) -> Teller | None:
        narrator = self._settings.narrator_at(span)
        return self._tellers[narrator] if narrator else None

    def _own_slot(self, index: int, teller: Teller) -> Slot | None:
        reading, mention = self._reading, self._reading.mentions[index]
        chances = teller.chances(index)
        if mention.form == "pronoun":
            is_open = teller.is_open(mention)
            return (
                pronoun_slot(reading, mention, chances, teller, self._person) if is_open else None
            )
        if not chances.own:
            return None
        is_said = index > 0 and is_said_of(reading.text, reading.mentions[index - 1], mention)
        phrase = phrase_of(reading, mention, is_said and teller.is_theirs(index - 1))
        if not phrase.stays and overlapping(self._thoughts, *bounds(mention)):
            phrase = replace(phrase, stays="This seems to be a thought, so the name was kept.")
        if mention.form == "noun" and not self._is_chosen(phrase.mention):
            is_unlikely = chances.own < 0.5 and risk_of(chances.own) < LEAST_RISK
            is_typed = teller.identity.is_typed(mention)
            if is_unlikely or (phrase.stays and not is_typed) or self._is_owned(index, teller):
                return None
        return phrase_slot(reading, mention, phrase, chances.own, teller, self._person)

    def _is_owned(self, index: int, teller: Teller) -> bool:
        """Whether they are the owner in a phrase, and so not the phrase itself: "her mother"."""
        outer, *inner = self._reading.mentions[index : index + 2]
        return any(map(outer.contains, inner)) and teller.is_theirs(index + 1)

    def _is_chosen(self, span: Span) -> bool:
        return bool(self._pins.within(span)) and not self._pins.hides(span)

    def _is_firm(self, slot: Slot) -> bool:
        """Whether it changes its words, or the writer has decided on it."""
        is_changed = slot.candidates[0].text != self._reading.text[slot.start : slot.end]
        return is_changed or self._is_chosen(slot)

    def _unread(self, block: Block) -> Iterator[Slot]:
        """Their name where the reader took it for no person, or for part of another name."""
        reading, teller = self._reading, self._teller_at(block)
        if teller is None or block.kind != "prose":
            return
        for match in teller.identity.pattern.finditer(reading.text, *bounds(block)):
            if match[0].islower() or overlapping(reading.layout.quoted, *match.span()):
                continue
            owns = reading.text[match.end() : match.end() + 2] in ("'s", "’s")
            acts = bool(starting_in(reading.verbs, match.end(), match.end() + 2))
            mention = Mention(
                *match.span(),
                referent="other",
                form="name",
                case="subject" if acts else "determiner" if owns else "object",
                role="other",
            )
            reason = f"“{match[0]}” does not seem to stand for {teller.narrator.name} here."
            phrase = replace(phrase_of(reading, mention, False), stays=reason)
            yield phrase_slot(reading, mention, phrase, 1.0, teller, self._person)

    def _repeat_slot(self, first: int, index: int, teller: Teller) -> Slot | None:
        mentions, pronouns = self._reading.mentions, teller.narrator.pronouns
        if (
            mentions[index].form != "name"
            or self._cast.pronouns_as_written(mentions[index]) != pronouns
        ):
            return None
        peers = [
            (mentions[at], teller.is_theirs(at))
            for at in range(max(first, index - BEHIND), index + 1)
            if self._cast.pronouns_as_written(mentions[at]) == pronouns
        ]
        return repeat_slot(self._reading, self._cast, peers)

    def _flag_on_another(self, index: int, teller: Teller) -> Flag | None:
        mentions, name = self._reading.mentions, teller.narrator.name
        mention = mentions[index]
        opens = index == 0 or mentions[index - 1].scene != mention.scene
        if opens and not any(map(self._is_on_stage, self._scene(mention.scene))):
            return absence_flag(mention, name)
        if mention.referent == "narrator" and not overlapping(self._thoughts, *bounds(mention)):
            return second_teller_flag(self._reading, mention, name) if self._person == 1 else None
        if mention.referent != "other" or mention.coordinated or teller.is_theirs(index):
            return None
        return thought_flag(self._reading, mention, name)

    def _is_on_stage(self, index: int) -> bool:
        """Whether it is its own passage's viewpoint character, and not only thought of."""
        mention = self._reading.mentions[index]
        teller = self._teller_at(mention)
        return teller is not None and mention.absent < 0.5 and teller.chances(index).own >= 0.5

    def _scene(self, scene: int) -> range:
        """The numbers of its mentions."""
        mentions = self._reading.mentions
        return range(*(bisect_left(mentions, n, key=lambda m: m.scene) for n in (scene, scene + 1)))

    def _add(self, slots: list[Slot], slot: Slot) -> None:
        if not overlapping(slots, *bounds(slot)) and not self._pins.hides(slot):
            slots.insert(bisect_left(slots, slot.start, key=lambda other: other.start), slot)

    def _add_flag(self, slots: list[Slot], span: Span, flag: Flag) -> None:
        """On the slot that is there, unless that has a graver doubt, or else on a new one."""
        for slot in overlapping(slots, *bounds(span))[:1]:
            if slot.flag is None or slot.flag.risk <= flag.risk:
                moved = replace(flag, start=slot.start, end=slot.end)
                slots[slots.index(slot)] = replace(slot, flag=moved)
        self._add(slots, kept_slot(self._reading, span, flag))
