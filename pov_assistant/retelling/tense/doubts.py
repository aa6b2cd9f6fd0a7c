"""Ranks a slot's candidates, and says what is in doubt about it."""

from collections.abc import Iterable
from dataclasses import replace

from pov_assistant.grammar.verbs import shape
from pov_assistant.records import Candidate, Flag, Verb
from pov_assistant.records.reading import Tense

LEAST = 0.05
"""A mistake less likely than this gets no flag at any step."""

_LAY = ("lie", "lay")
_EARLIER = "Is this an earlier event?"
_STAYS = "Does this stay as it is?"
_REASONS = {
    ("past", "past perfect"): (
        _EARLIER,
        "This happened before the scene. A reader may need the past perfect to see that.",
    ),
    ("past", "present"): (
        _STAYS,
        "A general truth or a thought can stay in the present, and a command or a noun must.",
    ),
    ("past",): ("Which past?", "This can be put in the past in two ways, which differ in sense."),
    ("present", "simple past"): (
        "Just now, or back then?",
        "An earlier event takes “has” if it bears on the moment, and else the simple past.",
    ),
}
_TO_PRESENT = (_STAYS, "What happened before the scene, or is only imagined, stays in the past.")


def ranked(candidates: Iterable[Candidate]) -> tuple[Candidate, ...]:
    """Best first, with probabilities that add up to 1."""
    ordered = sorted(candidates, key=lambda candidate: -candidate.probability)
    total = sum(candidate.probability for candidate in ordered) or 1.0
    return tuple(replace(c, probability=round(c.probability / total, 3)) for c in ordered)


def doubt(text: str, verb: Verb, tense: Tense, candidates: tuple[Candidate, ...]) -> Flag | None:
    """The flag for a verb whose best candidate may be wrong."""
    risk = round(1 - candidates[0].probability, 3)
    forms = tuple(sorted({c.meaning.form for c in candidates[:2] if c.meaning}))
    if risk < LEAST:
        return None
    is_both = shape(text[verb.start : verb.end].lower()) == "either" and verb.lemma not in _LAY
    if forms == ("past", "present") and is_both and (verb.person != 3 or verb.plural):
        return None  # I put
    is_usual = tense == "past" or forms == ("present", "simple past")
    title, reason = _REASONS[forms] if is_usual and forms in _REASONS else _TO_PRESENT
    return Flag(verb.start, verb.end, reason, title, risk, "tense")
