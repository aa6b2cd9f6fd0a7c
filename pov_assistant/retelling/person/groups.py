"""What stands for the narrator's group: "they", "Mara and Tom" or "the two of them"."""

import re

from pov_assistant.grammar.pronouns import THIRD
from pov_assistant.grammar.wording import in_case, with_capitals
from pov_assistant.records import Candidate, Flag, Meaning, Mention, Narrator, Reading, Slot
from pov_assistant.retelling.cast import CorrectedCast

_NUMBERS = ("two", "three", "four", "five", "six")
_MOST_NAMED = 3
_REACH = 40
"""Mentions back in which the group's other members are looked for."""
_LEAST_DOUBT = 0.1
_SHARES = (0.9, 0.06, 0.04)
"""Of the wordings in their order. Nothing is learned here: an editor nearly always takes "they"."""
_PART_OF = re.compile(
    r"\b(?:all|any|both|each|either|few|many|most|n?one|neither|rest|several|some|"
    rf"{'|'.join(_NUMBERS)})\s+of\W+\Z",
    re.IGNORECASE,
)
_WHOLE = re.compile(r"\s+(?:all|both|each)\b", re.IGNORECASE)


def group_slot(
    reading: Reading, index: int, narrator: Narrator, cast: CorrectedCast, apostrophe: str
) -> Slot:
    """The slot of a "we", not yet pinned. One that means everyone stays as it is written."""
    mention = reading.mentions[index]
    written = reading.text[mention.start : mention.end]
    wordings = _wordings(reading, index, narrator, cast, apostrophe)
    shares = _SHARES[: len(wordings)]
    stays = mention.generic if mention.generic >= _LEAST_DOUBT else 0.0
    candidates = [
        Candidate(
            with_capitals(words, mention),
            round((1 - stays) * share / sum(shares), 4),
            "pronoun" if meaning.form == "pronoun" else "words",
            meaning=meaning,
        )
        for (words, meaning), share in zip(wordings, shares, strict=True)
    ]
    if stays:
        kept = Candidate(written, stays, "words", "It means everyone", Meaning("words", which="we"))
        candidates.insert(0 if stays >= 0.5 else len(candidates), kept)
    return Slot(mention.start, mention.end, "we", tuple(candidates), flag=_flag(mention, written))


def _wordings(
    reading: Reading, index: int, narrator: Narrator, cast: CorrectedCast, apostrophe: str
) -> list[tuple[str, Meaning]]:
    mention, text = reading.mentions[index], reading.text
    wordings = [(THIRD["they"][mention.case], Meaning("pronoun"))]
    # "None of us" and "we both" take only a pronoun.
    is_counted = _PART_OF.search(text[max(0, mention.start - 15) : mention.start])
    if mention.case == "reflexive" or is_counted or _WHOLE.match(text, mention.end):
        return wordings
    number = text[mention.start : mention.end].split()[-1].lower()
    members = [*dict.fromkeys(who.id for who in map(cast.character, mention.members) if who)]
    called = _called(reading, index, narrator, cast)
    members = members or [*called][-1:]
    others = [called[id] for id in members if id in called]
    count = _NUMBERS.index(number) + 2 if number in _NUMBERS else len(members) + 1
    if 1 < count == len(others) + 1 <= _MOST_NAMED:
        *first, last = cast.namesakes(narrator).names_at(mention)[0], *others
        names = in_case(f"{', '.join(first)} and {last}", mention.case, apostrophe)
        wordings.append((names, Meaning("words", which="members")))
    if mention.case in ("subject", "object") and count - 2 < len(_NUMBERS):
        counted = f"the {_NUMBERS[max(count - 2, 0)]} of them", Meaning("words", which="number")
        wordings.insert(0 if number in _NUMBERS else len(wordings), counted)
    return wordings


def _called(
    reading: Reading, index: int, narrator: Narrator, cast: CorrectedCast
) -> dict[int, str]:
    """What the scene has last called each person before a mention, the latest mentioned last."""
    mention = reading.mentions[index]
    called: dict[int, str] = {}
    for other in reading.mentions[max(0, index - _REACH) : index]:
        who = cast.character_of(other)
        if who is None or other.scene != mention.scene or other.end > mention.start:
            continue
        known = called.pop(who.id, "")
        words = " ".join(reading.text[other.start : other.end].split())
        if other.form == "name":
            usual = next(iter(who.names), words)
            known = usual if cast.is_corrected(who) or usual in words.split() else words
            known = cast.called(known, narrator)
        elif not known and (noun := re.fullmatch(r"(?i:(the)|my|your) (\w+)", words)):
            phrase = f"{'the' if noun[1] else THIRD[narrator.pronouns]['determiner']} {noun[2]}"
            known = phrase if cast.may_stand(phrase) else ""
        if known and who.pronouns != "they":
            called[who.id] = known
    return called


def _flag(mention: Mention, written: str) -> Flag | None:
    risk = min(mention.generic, 1 - mention.generic)
    if risk < _LEAST_DOUBT:
        return None
    if mention.generic >= 0.5:
        reason = f"“{written}” seems to mean people in general, so it was kept."
    else:
        reason = f"“{written}” was changed, but may mean people in general."
    return Flag(mention.start, mention.end, reason, "Everyone?", round(risk, 3), "generic-we")
