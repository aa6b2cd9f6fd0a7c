"""The slots of whatever may stand for the viewpoint character, each with its doubt."""

import re
from dataclasses import replace

from pov_assistant.records import Candidate, Flag, Mention, Reading, Slot, Span
from pov_assistant.records.spans import FlagKind, starting_in
from pov_assistant.retelling.viewpoint.identity import SURE
from pov_assistant.retelling.viewpoint.phrases import Phrase
from pov_assistant.retelling.viewpoint.teller import Chances, Teller
from pov_assistant.retelling.viewpoint.wording import (
    AS_WRITTEN,
    THEIR_GROUP,
    THEMSELVES,
    in_order,
    pronoun_for,
    ranked,
    rewording_flag,
)

LEAST_RISK = 0.15
"""No step of thoroughness shows a flag with less."""
_COST = 2.5
"""A wrong person changes who did what, so its risk is this many times its probability."""
_JOINS = re.compile(r"(?:,|\b(?:and|but|or|then))\s+\Z")
_LOOSE_VERB = 0.5
_AS_A_NAME, _AWKWARD, _ASKED_BEFORE = 0.2, 0.6, 0.15


def risk_of(chance: float) -> float:
    """For a mention that is theirs with this probability, and is told as the likelier has it."""
    return round(min(_COST * min(chance, 1 - chance), 1.0), 4)


def pronoun_slot(
    reading: Reading, mention: Mention, chances: Chances, teller: Teller, person: int
) -> Slot:
    """For "she", "he" or "they"."""
    name, written = teller.narrator.name, reading.text[mention.start : mention.end]
    is_shared = mention.pronouns == teller.narrator.pronouns
    candidates = [Candidate(written, 1 - chances.either, "pronoun", "Someone else", AS_WRITTEN)]
    if is_shared:
        candidates.append(
            Candidate(pronoun_for(mention, person), chances.own, "pronoun", "", THEMSELVES)
        )
    if mention.pronouns == "they":
        words, note = pronoun_for(mention, person, plural=True), f"With {name}"
        candidates.append(Candidate(words, chances.group, "pronoun", note, THEIR_GROUP))
    best, *_ = ordered = ranked(*candidates)
    is_kept = best.meaning == AS_WRITTEN
    if not is_shared:
        reason = f"was kept, but may include {name}" if is_kept else f"may not include {name}"
    elif is_kept:
        reason = f"was taken for someone else, but may be {name}"
    else:
        others = " and others" if best.meaning == THEIR_GROUP else ""
        reason = f"was taken for {name}{others}, but may be someone else"
    kind: FlagKind = "who-is-meant" if is_shared else "group"
    title = "Who is meant?" if is_shared else "Who is in the group?"
    risk = risk_of(max(best.probability, 0.5)) * (1 if is_shared else 2 / _COST)
    flag = _flag(mention, f"“{written}” {reason}.", title, risk, kind)
    entity = "someone else" if is_kept else "we" if best.meaning == THEIR_GROUP else name
    slot = Slot(mention.start, mention.end, entity, ordered, flag=flag)
    return in_order(reading, mention, _with_verb_doubt(reading, mention, slot), person)


def phrase_slot(
    reading: Reading, mention: Mention, phrase: Phrase, chance: float, teller: Teller, person: int
) -> Slot:
    """For a name or a description."""
    placed, name = phrase.mention, teller.narrator.name
    words = " ".join(reading.text[mention.start : mention.end].split())
    changes = min(chance, _AS_A_NAME) if phrase.stays else chance
    candidates = ranked(
        Candidate(pronoun_for(placed, person) + phrase.ending, changes, "pronoun", "", THEMSELVES),
        Candidate(reading.text[placed.start : placed.end], 1 - changes, "words", "", AS_WRITTEN),
    )
    is_kept, flag = candidates[0].meaning == AS_WRITTEN, None
    if phrase.stays and chance >= 0.5:
        flag = _flag(placed, phrase.stays, "Left as it was", risk_of(changes), "left-as-is")
    elif phrase.awkward and not is_kept:
        flag = rewording_flag(placed, phrase.awkward, _AWKWARD)
    elif chance < SURE:
        risk = risk_of(changes)
        reason = f"“{words}” was kept, but may be" if is_kept else f"“{words}” was taken for"
        reason += f" {name}."
        if mention.form == "name":
            reason += (
                " If so, add it to their other names."
                if is_kept
                else " If not, correct the names in the cast."
            )
            risk = 0.9 if teller.identity.is_first_use(mention) else _ASKED_BEFORE
        flag = _flag(placed, reason, "The right person?", risk, "right-person")
    slot = Slot(placed.start, placed.end, name, candidates, flag=flag)
    return in_order(reading, placed, _with_verb_doubt(reading, mention, slot), person)


def _with_verb_doubt(reading: Reading, mention: Mention, slot: Slot) -> Slot:
    """The slot of a changed subject, flagged if a verb after it found no subject and so stays."""
    meaning = slot.candidates[0].meaning
    if mention.case != "subject" or meaning != THEMSELVES:
        return slot
    after = reading.sentences[mention.sentence + 1 : mention.sentence + 2]
    for verb in starting_in(reading.verbs, mention.end, after[0] if after else len(reading.text)):
        if verb.subject not in (None, mention.start):
            break
        written = reading.text[verb.start : verb.end]
        is_joined = _JOINS.search(reading.text, max(verb.start - 8, 0), verb.start)
        if verb.subject is None and verb.tense == "present" and written[-1] == "s" and is_joined:
            reason = f"“{written}” was kept, but may have this subject too."
            flag = _flag(slot, reason, "Does this verb agree?", _LOOSE_VERB, "agreement")
            return slot if slot.flag and slot.flag.risk >= _LOOSE_VERB else replace(slot, flag=flag)
    return slot


def _flag(span: Span, reason: str, title: str, risk: float, kind: FlagKind) -> Flag | None:
    return Flag(span.start, span.end, reason, title, risk, kind) if risk >= LEAST_RISK else None
