"""Flags for words that are tied to the narrator, which a change of viewpoint leaves stranded."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate

from pov_assistant.grammar.relations import KIN_NAMES
from pov_assistant.lexicon import narration_words as known
from pov_assistant.reading.answers import Answers
from pov_assistant.reading.encoder.words import NARRATION
from pov_assistant.records import Flag, Reading
from pov_assistant.records.spans import overlapping, starting_in

_VERBS_AROUND = 40
_MOSTLY = 0.6
_FIRST_PERSON_LEFT = 0.4
"""However sure a thought is, its "I" shows at the usual thoroughness."""


class Tenses:
    """Says in which tense the story around a place is told."""

    def __init__(self, reading: Reading) -> None:
        self._verbs = reading.verbs
        self._past = list(accumulate((verb.tense == "past" for verb in reading.verbs), initial=0))

    def is_past(self, at: int) -> bool:
        before = bisect_left(self._verbs, at, key=lambda verb: verb.start)
        first, last = max(before - _VERBS_AROUND, 0), min(before + _VERBS_AROUND, len(self._verbs))
        return self._past[last] - self._past[first] > _MOSTLY * (last - first)


def stranded_flags(reading: Reading, answers: Answers) -> Iterator[Flag]:
    tenses = Tenses(reading)
    yield from _on_words(answers, tenses)
    yield from _looking_back(reading, tenses)
    yield from thought_flags(reading)
    for aside in reading.asides:
        reason = "The narrator steps out of the story here, which may need rewording."
        yield Flag(aside.start, aside.end, reason, "To the reader", aside.probability, "aside")
    for mention in reading.mentions:
        written = reading.text[mention.start : mention.end]
        if mention.form == "name" and written.lower() in KIN_NAMES:
            reason = f"“{written}” is what the narrator calls them. It stays until you replace it."
            yield Flag(mention.start, mention.end, reason, "Tied to the narrator", 0.6, "kin-name")


def thought_flags(reading: Reading) -> Iterator[Flag]:
    """Those that have the narrator in them, and so come out differently if they are misjudged."""
    for thought in reading.thoughts:
        inside = starting_in(reading.mentions, thought.start, thought.end)
        if all(mention.referent == "other" for mention in inside):
            continue
        if thought.probability >= 0.5:
            reason = "This was taken for a direct thought, so it stays in the narrator's own words."
            risk = round(max(1 - thought.probability, _FIRST_PERSON_LEFT), 3)
        else:
            reason, risk = "This was retold, but may be a direct thought.", thought.probability
        yield Flag(thought.start, thought.end, reason, "A thought?", risk, "thought")


def _looking_back(reading: Reading, tenses: Tenses) -> Iterator[Flag]:
    """The narrator's present verbs in a story that is told in the past, one to a paragraph."""
    blocks = set()
    for verb in reading.verbs:
        if verb.tense == "past" or verb.subject is None or not tenses.is_past(verb.start):
            continue
        subject = starting_in(reading.mentions, verb.subject, verb.subject + 1)[-1]
        thoughts = overlapping(reading.thoughts, verb.start, verb.end)
        is_thought = any(thought.probability >= 0.5 for thought in thoughts)
        if subject.referent == "narrator" and subject.block not in blocks and not is_thought:
            blocks.add(subject.block)
            reason = "The narrator speaks in the present here, in a story told in the past."
            title = "Present tense in a past-tense story"
            yield Flag(subject.start, subject.end, reason, title, 0.46, "looking-back")


def _on_words(answers: Answers, tenses: Tenses) -> Iterator[Flag]:
    words, tied = answers.words, "Tied to the narrator"
    for at, word in enumerate(words):
        if word.kind != NARRATION:
            continue
        lower = word.text.lower()
        if lower == "let" and answers.lower(at + 1) == "'s":
            reason = "“Let's” includes the narrator and has no third-person form, so it was kept."
            yield Flag(word.start, words[at + 1].end, reason, "Left as it was", 1.0, "left-as-is")
        elif lower in known.NARRATORS_DAYS and answers.lower(at - 1) not in ("the", "a"):
            if tenses.is_past(word.start):
                reason = f"“{word.text}” counts from the narrator's own day."
                yield Flag(word.start, word.end, reason, tied, 0.42, "time-word")
        elif lower in known.TELLINGS and answers.lower(at - 1) in ("this", "these"):
            reason = "This may be the narrator speaking of their own telling."
            yield Flag(words[at - 1].start, word.end, reason, tied, 0.5, "own-telling")


def without_repeats(text: str, flags: Iterable[Flag]) -> tuple[Flag, ...]:
    """In reading order. A name such as "Mom" is flagged only where it first stands."""
    kept: dict[object, Flag] = {}
    for at, flag in enumerate(sorted(flags, key=lambda flag: flag.start)):
        kept.setdefault(text[flag.start : flag.end] if flag.kind == "kin-name" else at, flag)
    return tuple(kept.values())
