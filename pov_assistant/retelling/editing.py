"""The one place where slots become edits, a paragraph at a time.

A verb is inflected once, from what its subject and its own slot have become. So when one pass
takes "I" and another "'m", the result is the single edit "Mara was".
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import cast, get_args

from pov_assistant.grammar.inflection import Surroundings, Variant, inflect
from pov_assistant.grammar.number import number_of
from pov_assistant.grammar.verbs import is_participle
from pov_assistant.grammar.wording import agreement_of
from pov_assistant.records import (
    Candidate,
    Edit,
    Flag,
    Meaning,
    Reading,
    Slot,
    Span,
    Verb,
    apply_edits,
)
from pov_assistant.records.result import NameForm, VerbForm
from pov_assistant.records.shifting import moved
from pov_assistant.records.spans import bounds, overlapping, starting_in
from pov_assistant.retelling.pinning import Pins
from pov_assistant.retelling.tense.echoes import echoed, repeated_by

_ARTICLES = ("the", "a", "an", "my", "your", "his", "her", "our", "their")


def with_edits(reading: Reading, paragraph: Span, slots: Sequence[Slot], pins: Pins) -> list[Slot]:
    """A paragraph's pinned slots, each with its edits, and a verb's with its candidates' words."""
    return _Editor(reading, paragraph, slots, pins).finish() if slots else []


class _Editor:
    """Gathers the edits of a paragraph's slots. Its tables are keyed by the slots' starts."""

    def __init__(
        self, reading: Reading, paragraph: Span, slots: Sequence[Slot], pins: Pins
    ) -> None:
        self._reading, self._source, self._slots, self._pins = reading, reading.text, slots, pins
        self._verbs = starting_in(reading.verbs, *bounds(paragraph))
        self._mentions = starting_in(reading.mentions, *bounds(paragraph))
        self._end = paragraph.end
        self._by_start = {slot.start: slot for slot in slots}
        self._edits: dict[int, list[Edit]] = {slot.start: [] for slot in slots}
        self._endings: set[int] = set()
        """Where a contracted verb starts that is one word with its new subject."""

    def finish(self) -> list[Slot]:
        changed = {
            slot.start: slot
            for slot in self._slots
            if slot.kind != "verb" and (slot.chosen != self._written(slot) or self._partner(slot))
        }
        for slot in changed.values():
            self._edits[slot.start].append(Edit(slot.start, slot.end, slot.chosen))
        # A mention's slot may start before it: "Poor Mara".
        subjects = {
            mention.start: (slot, mention.case == "subject")
            for mention in self._mentions
            for slot in overlapping(self._slots, mention.start, mention.start + 1)
            if mention.case != "determiner" and slot.start in changed and slot.contains(mention)
            if slot.start == mention.start or slot.kind == "mention"
            if not _is_new_name(slot)
        }
        for verb in self._verbs:
            if verb.subject is not None and verb.subject in subjects:
                self._inflect(verb, *subjects[verb.subject])
            elif verb.start in self._by_start or self._echo(verb):
                self._inflect(verb, None, False)
        for slot in changed.values():
            if partner := self._partner(slot):
                self._swap(slot, partner)
        return [replace(self._by_start[at], edits=self._joined(at)) for at in self._edits]

    def _inflect(self, verb: Verb, subject: Slot | None, follows: bool) -> None:
        """`subject` is the slot in which its subject has changed."""
        own = next(iter(overlapping(self._slots, verb.start, verb.end)), None)
        if own and (own.kind != "verb" or bounds(own) != bounds(verb)):
            return  # That slot's words take the verb's place too.
        person, plural, host = verb.person, verb.plural, None
        if subject and follows and not (verb.plural and _is_in_a_pair(subject, verb)):
            person, plural = self._agreement(subject, verb)
        if subject and verb.contracted and self._leans_on(verb, subject):
            partner = self._partner(subject)
            host = self._written(partner) if partner else subject.chosen
        around = self._surroundings(verb) if own else None

        def edits_for(meaning: Meaning | None) -> list[Edit]:
            form, variant = _form(meaning, verb), cast(Variant, meaning.which if meaning else "")
            edits = inflect(self._source, verb, person, plural, form, host, variant, around)
            if all(bounds(edit) == bounds(verb) or self._is_free(verb, edit) for edit in edits):
                return edits
            # A form of several words gives way where one of them is the writer's own.
            plain: VerbForm = "present" if form == "present" else "past"
            return inflect(self._source, verb, person, plural, plain, host)

        leader, echo = (None if own else self._echo(verb)) or (None, None)
        edits = edits_for(own.meaning if own else echo)
        if own:
            candidates = _distinct(
                replace(c, text=self._words(verb, edits_for(c.meaning))) for c in own.candidates
            )
            if own.meaning is None and own.chosen != self._written(own):  # typed words
                space = " " * (verb.contracted and own.chosen[:1].isalpha())
                edits, chosen = [Edit(verb.start, verb.end, space + own.chosen)], own.chosen
            else:
                chosen = self._words(verb, edits) if own.meaning else own.chosen
            self._by_start[own.start] = replace(own, candidates=candidates, chosen=chosen)
        if subject and host is not None and subject.end == verb.start:
            if not edits or edits[0].start != verb.start:
                edits = [Edit(verb.start, verb.end, self._written(verb)), *edits]
            self._endings.add(verb.start)
            self._edits[subject.start].append(edits.pop(0))
        if owner := own or leader or subject:
            self._edits[owner.start] += edits

    def _echo(self, verb: Verb) -> tuple[Slot, Meaning] | None:
        """For a tag, the slot of the verb that it repeats, and the form that goes with that."""
        repeated = repeated_by(self._reading, verb)
        slot = self._by_start.get(repeated.start) if repeated else None
        if not repeated or not slot or slot.kind != "verb" or self._pins.within(verb):
            return None
        meaning = slot.meaning or slot.candidates[0].meaning
        return (slot, echoed(self._source, repeated, meaning)) if meaning else None

    def _surroundings(self, verb: Verb) -> Surroundings:
        before = overlapping(self._slots, max(verb.start - 2, 0), verb.start)
        is_new = before and before[0].kind != "verb" and before[0].end == verb.start - 1
        later = (v for v in starting_in(self._verbs, verb.end, self._end) if not self._may_share(v))
        subject = (before[0].chosen if not self._partner(before[0]) else "?") if is_new else None
        return Surroundings(subject, next((other.start for other in later), self._end))

    def _may_share(self, verb: Verb) -> bool:
        """Whether it could as well be a participle in a list: "had built it, painted it and"."""
        is_listed = self._source.endswith(", ", 0, verb.start) and not verb.auxiliary
        return is_listed and verb.tense == "past" and is_participle(self._written(verb))

    def _is_free(self, verb: Verb, edit: Edit) -> bool:
        """Whether an edit beside a verb touches no other slot, and no rewording."""
        others = (*overlapping(self._slots, *bounds(edit)), *self._pins.within(edit))
        return all(bounds(other) == bounds(verb) for other in others)

    def _agreement(self, subject: Slot, verb: Verb) -> tuple[int, bool]:
        """A changed subject's person and number. Where typed words leave that open, it asks."""
        words, choice = subject.chosen, next(iter(self._pins.within(subject)), None)
        if choice and choice.plural is not None:
            return 3, choice.plural
        is_name = any(c.text == words and c.kind == "name" for c in subject.candidates)
        is_name |= subject.meaning is not None and subject.meaning.form == "description"
        if choice and subject.meaning is None and not is_name and not number_of(words).is_sure:
            own = self._by_start.get(verb.start)
            form = _form(own.meaning if own and own.kind == "verb" else None, verb)
            one, several = (inflect(self._source, verb, 3, many, form) for many in (False, True))
            if one != several:
                reason = f"“{words}” could be singular or plural, and its verb depends on that."
                flag = Flag(subject.start, subject.end, reason, "One or several?", 0.9, "number")
                self._by_start[subject.start] = replace(subject, flag=flag)
        return agreement_of(words, is_name=is_name)

    def _partner(self, slot: Slot) -> Span | None:
        """What the slot's words change places with, unless the writer has reworded part of it."""
        if slot.partner is None or slot.meaning is None or not slot.meaning.swaps:
            return None
        inner = set(map(bounds, overlapping(self._slots, *bounds(slot.partner))))
        is_free = all(bounds(choice) in inner for choice in self._pins.within(slot.partner))
        return slot.partner if is_free else None

    def _swap(self, slot: Slot, partner: Span) -> None:
        """The partner takes its own edits along: "My brothers and I", "Mara and her brothers"."""
        inner: list[Edit] = []
        for at in {slot.start, *(s.start for s in overlapping(self._slots, *bounds(partner)))}:
            inner += filter(partner.contains, self._edits[at])
            self._edits[at] = [edit for edit in self._edits[at] if not partner.contains(edit)]
        words = {slot.start: slot.chosen, partner.start: self._rendered(partner, inner)}
        first, second = sorted([slot, partner], key=bounds)
        front, back = words[second.start], words[first.start]
        if self._reading.opens_sentence(first.start):
            front = front[:1].upper() + front[1:]
            back = back if self._keeps_capital(first.start, back) else back[:1].lower() + back[1:]
        rest = [edit for edit in self._edits[slot.start] if edit.start != slot.start]
        self._edits[slot.start] = [Edit(*bounds(first), front), Edit(*bounds(second), back), *rest]

    def _keeps_capital(self, at: int, words: str) -> bool:
        """Whether the words that stood at an offset have their capital anywhere in a sentence."""
        word = words.split(" ")[0]
        if word.isupper() or word.lower() in _ARTICLES:
            return word.isupper() and word != "A"
        if slot := self._by_start.get(at):
            return slot.meaning is None or slot.meaning.form in get_args(NameForm)
        return any(mention.form == "name" for mention in starting_in(self._mentions, at, at + 1))

    def _joined(self, at: int) -> tuple[Edit, ...]:
        edits: list[Edit] = []
        for edit in sorted(self._edits[at], key=bounds):
            if edit.start in self._endings and edits:
                host = edits.pop()
                edit = Edit(host.start, edit.end, host.replacement + edit.replacement)
            edits.append(edit)
        return tuple(edits)

    def _leans_on(self, verb: Verb, subject: Slot) -> bool:
        """Whether nothing but markup lies between the two: *I*'m."""
        between = self._source[subject.end : verb.start]
        return subject.end <= verb.start and not any(c.isalnum() or c.isspace() for c in between)

    def _words(self, verb: Verb, edits: Sequence[Edit]) -> str:
        start, end = min(s.start for s in (verb, *edits)), max(s.end for s in (verb, *edits))
        words = self._rendered(Span(start, end), edits).strip()
        return words or self._rendered(Span(start, (verb.main or verb).end), edits).strip()

    def _rendered(self, span: Span, edits: Sequence[Edit]) -> str:
        inside = (moved(edit, -span.start) for edit in sorted(edits, key=bounds))
        return apply_edits(self._written(span), inside)

    def _written(self, span: Span) -> str:
        return self._source[span.start : span.end]


def _is_in_a_pair(subject: Slot, verb: Verb) -> bool:
    return subject.partner is not None and not subject.partner.overlaps(verb)


def _is_new_name(slot: Slot) -> bool:
    """Whether one name takes another's place, which leaves its verbs as they are."""
    return slot.kind == "name" and slot.meaning is not None and slot.meaning.form == "alias"


def _distinct(candidates: Iterable[Candidate]) -> tuple[Candidate, ...]:
    """Those that come out alike as one, as do the present and the past of "I put"."""
    found: dict[tuple[str, str], Candidate] = {}
    for candidate in candidates:
        # With a note, it stands for more than its own words.
        first = found.setdefault((candidate.text, candidate.note), candidate)
        if first is not candidate:
            chance = round(first.probability + candidate.probability, 3)
            found[first.text, first.note] = replace(first, probability=min(chance, 1.0))
    return tuple(found.values())


def _form(meaning: Meaning | None, verb: Verb) -> VerbForm:
    return cast(VerbForm, meaning.form) if meaning else verb.tense
