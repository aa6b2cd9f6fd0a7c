"""The `rules` selector: a few weighted cues, and no model but the parser."""

from collections.abc import Sequence

from pov_assistant.selection.context import Context, Option
from pov_assistant.selection.cues import cues_of

_FOR_A_NAME = {
    "always": -2.2,
    "subject": 0.4,
    "same sentence": -1.0,
    "new paragraph": 1.5,
    "distance": 0.5,
    "distance from name": 0.3,
    "rival": 1.2,
    "rival subject": 0.8,
    "stranger subject": 1.2,
    "other subject": 0.3,
}
_DESCRIPTION = -3.5
_LESS_USUAL = -2.5


class Rules:
    def score(self, context: Context, options: Sequence[Option]) -> Sequence[float]:
        name = sum(_FOR_A_NAME.get(cue, 0.0) * value for cue, value in cues_of(context).items())
        by_kind = {"pronoun": 0.0, "name": name, "description": name + _DESCRIPTION}
        return [by_kind[option.kind] + _LESS_USUAL * bool(option.rank) for option in options]
