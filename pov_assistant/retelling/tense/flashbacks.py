"""A run of earlier events is one question, which is asked on its first verb."""

from collections.abc import Sequence
from dataclasses import replace

from pov_assistant.records import Candidate, Flag, Meaning, Slot
from pov_assistant.records.reading import Tense

FEWEST_VERBS = 5

_ANSWERS: dict[Tense, list[tuple[Meaning, str]]] = {
    "past": [
        (Meaning("past perfect", which="ends"), "Past perfect at its start and end"),
        (Meaning("past perfect", which="throughout"), "Past perfect throughout"),
        (Meaning("past", which="throughout"), "Simple past throughout"),
    ],
    "present": [
        (Meaning("simple past", which="throughout"), "Simple past throughout"),
        (Meaning("present", which="throughout"), "Present throughout: it is no flashback"),
    ],
}
_AT_THE_START = 2


def asked(slots: Sequence[Slot], tense: Tense) -> list[Slot]:
    """The slots of a flashback, with all their doubts as one flag on the first."""
    first, *rest = slots
    risk = max((slot.flag.risk for slot in slots if slot.flag), default=0.0)
    reason = f"These {len(slots)} verbs tell of an earlier time. One choice here settles them all."
    flag = Flag(first.start, slots[-1].end, reason, "A flashback", risk, "flashback")
    shown = replace(first.candidates[0], note="The flashback as it is shown")
    answers = (Candidate("", 0.0, "verb", note, meaning) for meaning, note in _ANSWERS[tense])
    alone = (replace(other, note="This verb only") for other in first.candidates[1:])
    first = replace(first, candidates=(shown, *answers, *alone), flag=flag if risk else None)
    return [first, *(replace(slot, flag=None) for slot in rest)]


def answered(slot: Slot, answer: Meaning | None, place: int, length: int) -> Slot:
    """A later slot of the flashback, with that candidate first which the answer calls for."""
    if answer is None or answer.which not in ("ends", "throughout"):
        return slot
    is_inside = answer.which == "ends" and _AT_THE_START <= place < length - 1
    wanted = ("past" if is_inside else answer.form, "past")

    def rank(candidate: Candidate) -> int:
        form = candidate.meaning and candidate.meaning.form
        return wanted.index(form) if form in wanted else len(wanted)

    return replace(slot, candidates=tuple(sorted(slot.candidates, key=rank)))
