"""Slots for words such as "yesterday", which change only where they would be wrong."""

from pov_assistant.grammar.times import shifted
from pov_assistant.records import Candidate, Flag, Meaning, Slot
from pov_assistant.records.reading import Tense, TimeWord
from pov_assistant.retelling.tense.doubts import LEAST, ranked

_USUAL = 0.85
"""The first replacement's share, where there are two."""


def time_slot(text: str, word: TimeWord, tense: Tense, change: float) -> Slot | None:
    """`change` is the probability that an editor changes the phrase that starts with the word."""
    if (found := shifted(text, word.start, tense)) is None:
        return None
    end, (usual, *others) = found
    written = text[word.start : end]
    if written.lower() == "here" and change < LEAST:
        return None
    kept = Candidate(written, 1 - change, "words", "As it was", Meaning("words"))
    shares = [(usual, _USUAL if others else 1.0), *((each, 1 - _USUAL) for each in others)]
    new = [
        Candidate(words, change * share, "words", "", Meaning("words", which=words.lower()))
        for words, share in shares
    ]
    candidates = ranked([kept, *new])
    risk = round(change if candidates[0].text == written else 1 - change, 3)
    reason = (
        f"“{written}” counts from the story’s own day, which may be wrong in the {tense} tense."
    )
    flag = Flag(word.start, end, reason, "A word of time", risk, "time-word")
    return Slot(
        word.start,
        end,
        "A word of time",
        candidates,
        flag=flag if risk >= LEAST else None,
        kind="time",
    )
