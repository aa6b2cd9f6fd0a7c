"""Slots on other people's mentions, which stay as written but may now need the writer's eye."""

from collections.abc import Sequence
from dataclasses import replace

from pov_assistant.grammar.pronouns import THIRD
from pov_assistant.grammar.verbs import infinitives
from pov_assistant.grammar.wording import with_capitals
from pov_assistant.lexicon.mental_verbs import INFERABLE_VERBS, INNER_VERBS
from pov_assistant.records import Candidate, Flag, Meaning, Mention, Reading, Slot, Span, Verb
from pov_assistant.records.spans import starting_in
from pov_assistant.retelling.cast import CorrectedCast
from pov_assistant.retelling.viewpoint.phrases import phrase_of
from pov_assistant.retelling.viewpoint.wording import AS_WRITTEN

_INNER, _INFERABLE, _SECOND_TELLER = 0.5, 0.15, 0.5
_SAME_SENTENCE, _NEXT_SENTENCE, _LATER = 0.45, 0.38, 0.15
"""The risks of a repeated name, by where that person was last mentioned."""


def kept_slot(reading: Reading, span: Span, flag: Flag) -> Slot:
    """A slot that only carries a flag."""
    written = reading.text[span.start : span.end]
    kept = Candidate(written, 1.0, "words", meaning=AS_WRITTEN)
    return Slot(span.start, span.end, "someone else", (kept,), flag=flag)


def thought_flag(reading: Reading, mention: Mention, teller: str) -> Flag | None:
    """On another's mention, if a main clause says what goes on in their mind."""
    if mention.case != "subject" or mention.depth:
        return None
    verbs = starting_in(reading.verbs, mention.start - 20, mention.end + 200)
    lemmas = {word for v in verbs if v.subject == mention.start for word in _lemmas(reading, v)}
    if lemmas.isdisjoint(INNER_VERBS | INFERABLE_VERBS):
        return None
    risk = _INNER if lemmas & INNER_VERBS else _INFERABLE
    risk += (1 - risk) * mention.viewpoint
    who = " ".join(reading.text[mention.start : mention.end].split())
    reason = f"This tells what “{who}” thinks or feels, which {teller} may have no way to know."
    title = "Another’s thoughts"
    return Flag(mention.start, mention.end, reason, title, round(risk, 3), "other-mind")


def absence_flag(span: Span, teller: str) -> Flag:
    reason = (
        f"{teller[0].upper()}{teller[1:]} does not seem to be in this scene, and so could hardly "
        "tell it: give it another narrator, leave it as it is, or rework it."
    )
    return Flag(span.start, span.end, reason, "Who tells this scene?", 1.0, "absent")


def second_teller_flag(reading: Reading, mention: Mention, teller: str) -> Flag:
    """On an "I" that the narration had already."""
    written = reading.text[mention.start : mention.end]
    reason = f"“{written}” was in the narration before, and will now be read as {teller}."
    return Flag(mention.start, mention.end, reason, "Left as it was", _SECOND_TELLER, "left-as-is")


def repeat_slot(
    reading: Reading, cast: CorrectedCast, peers: Sequence[tuple[Mention, bool]]
) -> Slot | None:
    """A pronoun for a name that only told its bearer from the viewpoint character.

    `peers` are the paragraph's mentions with their pronouns, up to that name, each with whether it
    is the viewpoint character.
    """
    *before, (mention, _) = peers
    last = next((other for other, is_own in reversed(before) if not is_own), None)
    character, pronouns = cast.character_of(mention), cast.pronouns_of(mention)
    if last is None or character is None or pronouns is None or mention.coordinated:
        return None
    was_needed = any(is_own and other.sentence >= last.sentence for other, is_own in before)
    if not was_needed or cast.character_of(last) != character:
        return None
    phrase = phrase_of(reading, mention, False)
    if phrase.stays or phrase.awkward or phrase.ending:
        return None
    placed, apart = phrase.mention, mention.sentence - last.sentence
    risk = (_SAME_SENTENCE, _NEXT_SENTENCE, _LATER)[min(apart, 2)]
    risk = risk if last.form == "name" else _LATER
    name, written = (reading.text[placed.start : span.end] for span in (mention, placed))
    pronoun = with_capitals(THIRD[pronouns][placed.case], placed)
    candidates = (
        Candidate(written, 1 - risk, "name", meaning=replace(AS_WRITTEN, character=character.id)),
        Candidate(pronoun, risk, "pronoun", meaning=Meaning("pronoun", character.id)),
    )
    reason = f"“{pronoun}” could now mean only {name}, so the name may not be needed again."
    flag = Flag(placed.start, placed.end, reason, "Name or pronoun?", risk, "name-or-pronoun")
    return Slot(placed.start, placed.end, name, candidates, flag=flag)


def _lemmas(reading: Reading, verb: Verb) -> set[str]:
    if verb.main is None:
        return {verb.lemma}
    return set(infinitives(reading.text[verb.main.start : verb.main.end].lower()))
