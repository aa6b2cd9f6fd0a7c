"""The pass to the third person, which fills its slots a paragraph at a time."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence

from pov_assistant.grammar.wording import apostrophe_of
from pov_assistant.records import Narrator, Reading, Settings, Slot, Span
from pov_assistant.records.reading import NARRATOR
from pov_assistant.records.result import SlotKind
from pov_assistant.retelling.person.candidates import narrator_options
from pov_assistant.retelling.person.constraints import required_by_form, required_kind
from pov_assistant.retelling.person.contenders import Paragraphs
from pov_assistant.retelling.person.context import REACH, Context, Selector
from pov_assistant.retelling.person.groups import group_slot
from pov_assistant.retelling.person.narrator_slots import narrator_slot, scores_from
from pov_assistant.retelling.person.pairs import with_partner
from pov_assistant.retelling.person.ranker import Ranker
from pov_assistant.retelling.person.rival_slots import rival_slot
from pov_assistant.retelling.person.scene_names import SceneNames
from pov_assistant.retelling.person.search import weigh_paragraph
from pov_assistant.retelling.pinning import Pins
from pov_assistant.runtime import Progress

_STEP = "Choosing names and pronouns"
_NAME_RATES = {"less": -1.2, "usual": 0.0, "more": 1.2}

Slots = dict[int, Slot]


class PersonPass:
    """Offers a slot for each mention of the narrator or their group, and each rival's pronoun.

    The ranker weighs the narrator and the rivals together. Any other `selector` first settles the
    narrator's mentions by itself, from left to right.
    """

    kinds: tuple[SlotKind, ...] = ("mention",)

    def __init__(
        self,
        reading: Reading,
        settings: Settings,
        pins: Pins,
        ranker: Ranker,
        selector: Selector | None = None,
    ) -> None:
        self._reading, self._pins = reading, pins
        self._ranker, self._selector = ranker, selector
        self._shift = _NAME_RATES[settings.name_rate]
        self._apostrophe = apostrophe_of(reading.text)
        self._paragraphs = Paragraphs(reading, settings, pins)

    def offer(
        self, old: Sequence[Slot], changed: Sequence[Span], progress: Progress
    ) -> tuple[Slot, ...]:
        """Rank again from each changed stretch on, until nothing more comes out differently.

        It stops at the scene's end, so a story ranked by older weights keeps its other scenes.
        """
        mentions = self._reading.mentions
        if all(mention.referent == "other" for mention in mentions):
            return ()
        slots = {slot.start: slot for slot in old}
        index = 0
        for span in sorted(changed, key=lambda span: span.start):
            first = bisect_left(mentions, span.start, key=lambda m: m.start)
            index = max(index, first - (first > 0 and mentions[first - 1].overlaps(span)))
            after = bisect_left(mentions, span.end, key=lambda m: m.start)
            last = after + REACH
            while index < min(last, len(mentions)):
                if index >= after and mentions[index].scene != mentions[index - 1].scene:
                    break
                progress(_STEP, index, len(mentions))
                paragraph = self._paragraphs.around(index)
                if self._update(slots, paragraph):
                    last = max(last, paragraph.stop + REACH)
                index = paragraph.stop
        progress(_STEP, len(mentions), len(mentions))
        return tuple(slots[start] for start in sorted(slots))

    def _update(self, slots: Slots, paragraph: range) -> bool:
        """Whether any words in the paragraph have changed."""
        mentions = self._reading.mentions
        starts = [mentions[at].start for at in paragraph if mentions[at].form == "pronoun"]
        old = {start: slots.pop(start).chosen for start in starts if start in slots}
        if narrator := self._paragraphs.narrator_of(paragraph):
            self._fill(slots, paragraph, narrator)
        return old != {start: slots[start].chosen for start in starts if start in slots}

    def _fill(self, slots: Slots, paragraph: range, narrator: Narrator) -> None:
        reading, pins = self._reading, self._pins
        floor = self._paragraphs.floor_of(paragraph)
        open_places = [
            at
            for at in paragraph
            if reading.mentions[at].form == "pronoun" and not pins.hides(reading.mentions[at])
            if not self._paragraphs.is_thought(reading.mentions[at])
        ]
        if not open_places:
            return

        def context(index: int) -> Context:
            return Context(reading, index, narrator, pins.cast, slots, floor)

        if self._selector:
            for index in open_places:
                if reading.mentions[index].referent == "narrator":
                    self._put(
                        slots, index, self._selected(context(index), self._selector), narrator
                    )
        contenders, first = self._paragraphs.contenders(slots, paragraph, narrator)
        needs = weigh_paragraph(
            self._ranker, reading.mentions, contenders, first, narrator.pronouns, self._shift
        )
        weighed = {c.index: (c, need) for c, need in zip(contenders[first:], needs, strict=True)}
        is_near = any(contender.who == NARRATOR for contender in contenders)
        scene = None
        for index in open_places:
            mention, (contender, need) = reading.mentions[index], weighed.get(index, (None, 0.0))
            if mention.referent == "group":
                slot = group_slot(reading, index, narrator, pins.cast, self._apostrophe)
            elif mention.referent == "narrator" and not self._selector:
                slot = self._ranked(context(index), need)
            elif mention.referent == "other" and contender and mention.case != "reflexive":
                scene = scene or SceneNames(reading, pins.cast, narrator, paragraph)
                slot = rival_slot(
                    context(index), contender, need * is_near, scene, self._apostrophe
                )
            else:
                continue
            self._put(slots, index, slot, narrator)

    def _ranked(self, context: Context, need: float) -> Slot:
        options = narrator_options(context, self._apostrophe)
        required = required_by_form(context.mention, is_introduced=bool(context.own))
        return narrator_slot(context, options, scores_from(need, options), required)

    def _selected(self, context: Context, selector: Selector) -> Slot:
        options = narrator_options(context, self._apostrophe)
        scores = [
            score + (option.kind != "pronoun") * self._shift
            for option, score in zip(options, selector.score(context, options), strict=True)
        ]
        return narrator_slot(context, options, scores, required_kind(context))

    def _put(self, slots: Slots, index: int, slot: Slot, narrator: Narrator) -> None:
        mention, cast = self._reading.mentions[index], self._pins.cast
        if mention.referent == "narrator":
            slot = with_partner(self._reading, index, slot, cast)
            slot = cast.namesakes(narrator).explained(index, slot)
        slots[slot.start] = self._pins.pin(slot)
