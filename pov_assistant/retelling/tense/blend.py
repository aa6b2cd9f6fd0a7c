"""Calibrates the reader's view of a verb with its view of the verbs around it.

The reader judges each word alone, while an editor treats a flashback or a general truth as a
whole. One small logistic regression for each question mends that; `training.tense` fits them.
"""

import json
import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from math import exp, log
from typing import Literal

from pov_assistant.grammar.inflection import PAST_MODALS
from pov_assistant.records import Likely, Reading, Span, Verb
from pov_assistant.records.reading import Tense, TimeWord
from pov_assistant.records.spans import bounds, overlapping
from pov_assistant.retelling.tense.forms import is_perfect, may_share_a_perfect
from pov_assistant.retelling.tense.frames import Frames

Question = Literal["to past", "to past perfect", "to present", "to present perfect", "time"]
"""Whether a present verb takes the past, a past one the past perfect or the present, a past
perfect the present perfect, and whether a word of time changes."""
Cues = dict[str, float]

_AROUND = 4
_BACK = 12
_AS_PARTICIPLE = -1.0
"""The most log odds of a change in a verb that may share the "has" or "had" before it."""
_NEXT = re.compile(r"the (?:next|following)", re.IGNORECASE)
_VAGUE = ("now", "here", "this", "these", "that", "today", "tonight")


@cache
def load_blend() -> Mapping[Question, Cues]:
    content = json.loads((files("pov_assistant") / "weights/tense.json").read_bytes())
    return dict(content["weights"])


def question_of(verb: Verb, tense: Tense) -> Question | None:
    """What is asked of a verb on the way to this tense."""
    if verb.tense == "present":
        return "to past" if tense == "past" else None
    if tense == "past":
        return None if is_perfect(verb) else "to past perfect"
    return "to present perfect" if is_perfect(verb) else "to present"


class Blend:
    """Gives the probability of each change. With no `weights` it is the reading's own."""

    def __init__(
        self, reading: Reading, frames: Frames, weights: Mapping[Question, Cues] | None
    ) -> None:
        self._reading, self._verbs, self._frames = reading, reading.verbs, frames
        self._weights = weights
        self._known: dict[tuple[int, Tense], float] = {}
        self._views: dict[tuple[int, Tense], tuple[Question | None, float]] = {}

    def of_verb(self, number: int, tense: Tense) -> float:
        """The probability that the answer to its question is yes."""
        if (number, tense) not in self._known:
            question, lean = self._view(number, tense)
            if question and self._weights:
                lean = _dot(self._weights[question], self.verb_cues(number, tense))
            if may_share_a_perfect(self._reading.text, self._verbs, number):
                lean = min(lean, _AS_PARTICIPLE) if self._verbs[number].tense == "past" else lean
            self._known[number, tense] = _chance(lean) if self._weights else float(lean > 0)
        return self._known[number, tense]

    def of_time(self, word: TimeWord, tense: Tense) -> float:
        if self._weights is None:
            return word.to_past if tense == "past" else word.to_present
        return _chance(_dot(self._weights["time"], self.time_cues(word, tense)))

    def verb_cues(self, number: int, tense: Tense) -> Cues:
        verb, scene = self._verbs[number], self._frames.scene(number)
        question, lean = self._view(number, tense)
        near = range(max(number - _AROUND, scene.start), min(number + _AROUND + 1, scene.stop))
        views = {other: self._view(other, tense) for other in near if other != number}
        alike = {other: own for other, (asked, own) in views.items() if asked == question}
        sentence = self._sentence(verb)
        beside = [own for n, own in alike.items() if self._sentence(self._verbs[n]) == sentence]
        others = [self._verbs[other] for other in views]
        written = self._reading.text[verb.start : verb.end]
        cues = {
            "any": 1.0,
            "lean": lean,
            "before": alike.get(number - 1, lean),
            "after": alike.get(number + 1, lean),
            "sentence": _mean(beside, lean),
            "around": _mean([*alike.values()], lean),
            "follows its like": number - 1 in alike,
            "precedes its like": number + 1 in alike,
            "alone in its sentence": not beside,
            "its like around": len(alike) / _AROUND,
            "perfects around": sum(is_perfect(v) and v.tense == "past" for v in others) / _AROUND,
            "after a perfect": self._closeness_to_a_perfect(number, scene),
            "short scene": 2 / (1 + len(scene)),
            "past share": self._frames.past_share(number),
            "modal": verb.auxiliary and verb.lemma in PAST_MODALS,
            "negative": written[-1] in "tT" and verb.auxiliary,
            "be": verb.lemma == "be",
            "have": verb.lemma == "have",
            "first person": verb.person == 1,
            "may be no verb": 3 * (1 - verb.confidence),
            "thought": _likelihood(self._reading.thoughts, verb),
            "aside": _likelihood(self._reading.asides, verb),
        }
        return {key: float(value) for key, value in cues.items()}

    def time_cues(self, word: TimeWord, tense: Tense) -> Cues:
        first = self._reading.text[word.start : word.end].lower()
        kind = "vague" if first in _VAGUE else "exact"
        if _NEXT.match(self._reading.text, word.start):
            kind = "next"
        lean = _odds(word.to_past if tense == "past" else word.to_present)
        return {f"{kind} to {tense}": 1.0, f"lean to {tense}": lean}

    def _view(self, number: int, tense: Tense) -> tuple[Question | None, float]:
        """A verb's question, and the reader's log odds for yes."""
        if (number, tense) not in self._views:
            verb = self._verbs[number]
            question = question_of(verb, tense)
            keep, _, perfect = verb.to_past or (verb.tense == "past", 0.0, 0.0)
            present = verb.to_present[1] if verb.to_present else 1.0
            own = present if tense == "present" else perfect if verb.tense == "past" else 1 - keep
            self._views[number, tense] = question, _odds(own)
        return self._views[number, tense]

    def _closeness_to_a_perfect(self, number: int, scene: range) -> float:
        """From 1 just after a past perfect, which may open a flashback, down to 0."""
        for back, other in enumerate(range(number - 1, max(number - _BACK, scene.start) - 1, -1)):
            if self._verbs[other].tense == "past" and is_perfect(self._verbs[other]):
                return 1 - back / _BACK
        return 0.0

    def _sentence(self, span: Span) -> int:
        return bisect_right(self._reading.sentences, span.start)


def _likelihood(spans: Sequence[Likely], verb: Verb) -> float:
    return max((span.probability for span in overlapping(spans, *bounds(verb))), default=0.0)


def _mean(values: Sequence[float], otherwise: float) -> float:
    return sum(values) / len(values) if values else otherwise


def _dot(weights: Cues, cues: Cues) -> float:
    return sum(weights.get(key, 0.0) * value for key, value in cues.items())


def _odds(chance: float) -> float:
    return log((chance + 0.002) / (1.002 - chance))


def _chance(odds: float) -> float:
    return 1 / (1 + exp(-odds))
