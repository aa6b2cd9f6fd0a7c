"""The words of the first and second person, and where they stand: "Tom and I", "I said"."""

import re
from dataclasses import replace

from pov_assistant.grammar.pronouns import FIRST, FIRST_PLURAL, SECOND
from pov_assistant.grammar.wording import with_capitals
from pov_assistant.lexicon.narration_words import SPEECH_VERBS
from pov_assistant.records import Candidate, Flag, Meaning, Mention, Reading, Slot, Span, Verb
from pov_assistant.records.reading import NARRATOR
from pov_assistant.records.spans import bounds, starting_in

THEMSELVES = Meaning("pronoun", NARRATOR)
THEIR_GROUP = Meaning("pronoun", which="group")
AS_WRITTEN = Meaning("words", which="as written")

_OTHER_ORDER = 0.05
_REACH = 120
"""Characters in which the rest of a pair or list is looked for."""
_AND = re.compile(r",?\s+(?:and|or|nor|&)\s+", re.IGNORECASE)
_COMMA = re.compile(r",\s+")
_OWNS = re.compile(r"(?:\W{1,8}s)?\s+")
_THING = re.compile(r"(?:the|a|an|his|her|their|my|your)\s+[\w-]+", re.IGNORECASE)
_AFTER_SPEECH = re.compile(r"[\"”’'»*_]\s*\Z")


def pronoun_for(mention: Mention, person: int, *, plural: bool = False) -> str:
    """In the mention's case and capitals."""
    forms = SECOND if person == 2 else FIRST_PLURAL if plural else FIRST
    word = forms[mention.case]
    word = "yourselves" if plural and word == "yourself" else "I" if word == "i" else word
    return with_capitals(word, mention)


def in_order(reading: Reading, mention: Mention, slot: Slot, person: int) -> Slot:
    """The slot, with "I" after its partner, "you" before it, and either before "said"."""
    own = next((c for c in slot.candidates if c.meaning == THEMSELVES), None)
    if own is None:
        return slot
    partner: Span | None = None
    if verb := _verb_before(reading, mention):
        before = _before(reading, verb, 3).rstrip()
        is_set_off = verb.lemma in SPEECH_VERBS and not before[-1:].isalnum()
        if is_set_off or _AFTER_SPEECH.search(before):
            partner = Span(*bounds(verb))
        elif slot.flag is None and slot.candidates[0] is own:
            reason = f"“{reading.text[verb.start : verb.end]} {own.text}” may sound stilted."
            slot = replace(slot, flag=rewording_flag(slot, reason, 0.6))
    elif mention.coordinated and mention.case in ("subject", "object"):
        partner = _last_partner(reading, slot) if person == 1 else _first_partner(reading, slot)
    elif mention.case == "subject" and person == 1 and _AND.match(reading.text, slot.end):
        partner = _last_partner(reading, slot)  # Before its verb, "and" can only make a pair.
    if partner is None:
        return slot
    swapped = replace(
        own,
        probability=round(own.probability * (1 - _OTHER_ORDER), 4),
        meaning=replace(THEMSELVES, swaps=True),
    )
    unmoved = replace(
        own, probability=round(own.probability * _OTHER_ORDER, 4), note="In the order you wrote"
    )
    candidates = [swapped if candidate is own else candidate for candidate in slot.candidates]
    candidates[1:] = sorted([*candidates[1:], unmoved], key=lambda c: -c.probability)
    return replace(slot, candidates=tuple(candidates), partner=partner)


def ranked(*candidates: Candidate) -> tuple[Candidate, ...]:
    rounded = (replace(c, probability=round(c.probability, 4)) for c in candidates)
    return tuple(sorted(rounded, key=lambda candidate: -candidate.probability))


def rewording_flag(span: Span, reason: str, risk: float) -> Flag:
    return Flag(span.start, span.end, reason, "Does it read well?", risk, "awkward")


def _before(reading: Reading, span: Span, length: int) -> str:
    return reading.text[max(span.start - length, 0) : span.start]


def _verb_before(reading: Reading, mention: Mention) -> Verb | None:
    """Its own verb, as in "said Mara", but not that of a question: "was Mara late?"."""
    for verb in starting_in(reading.verbs, mention.start - 30, mention.start)[-1:]:
        is_own = verb.subject is not None and mention.start <= verb.subject < mention.end
        if is_own and reading.text[verb.end : mention.start].isspace() and not verb.auxiliary:
            return None if verb.lemma in ("be", "do", "have") or mention.coordinated else verb
    return None


def _last_partner(reading: Reading, span: Span) -> Span | None:
    """Whoever ends the pair or list that goes on after this stretch."""
    text, at = reading.text, span.end
    while (gap := _COMMA.match(text, at)) and not _AND.match(text, at):
        if (listed := _phrase_at(reading, gap.end())) is None:
            return None
        at = listed.end
    gap = _AND.match(text, at)
    if gap is None or (at == span.end and gap[0].startswith(",")):
        return None
    partner = _phrase_at(reading, gap.end())
    return None if partner is None or _goes_on(text, partner) else partner


def _goes_on(text: str, phrase: Span) -> bool:
    """Whether more belongs to it: "Tom's house", "the man from the bank", "Tom, who"."""
    return re.match(r"['’-]|,?\s+(?:of|from|who|whose|whom)\b", text[phrase.end :][:9]) is not None


def _first_partner(reading: Reading, span: Span) -> Span | None:
    """Whoever stands before this stretch in its pair."""
    for other in starting_in(reading.mentions, span.start - _REACH, span.start):
        phrase = _phrase_at(reading, other.start)
        if phrase and _AND.fullmatch(reading.text, phrase.end, span.start):
            return phrase
    return None


def _phrase_at(reading: Reading, start: int) -> Span | None:
    """ "Tom", "Tom's sister", "her brother Tom" and "the dog" are one phrase each."""
    text, last = reading.text, None
    for other in starting_in(reading.mentions, start, start + _REACH):
        if last is None and other.start > start:
            break
        if last is None:
            last = other
        elif other.start >= last.end:
            is_owned = last.case == "determiner" and _OWNS.fullmatch(text, last.end, other.start)
            is_named = (last.form, other.form) == ("noun", "name")
            if not (is_owned or (is_named and text[last.end : other.start].isspace())):
                break
            last = other
    if last is not None and last.case != "determiner":
        return Span(start, last.end)
    thing = _THING.match(text, start)
    if thing is None:
        return None
    # With no mention to go by, a phrase is known to end only before a verb or a stop.
    is_whole = starting_in(reading.verbs, thing.end(), thing.end() + 2)
    return Span(*thing.span()) if is_whole or text[thing.end() :][:1] in ".,;" else None
