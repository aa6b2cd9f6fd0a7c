"""The `rules` selector: a few weighted cues, and no model but the parser."""

from collections.abc import Sequence

from pov_assistant.retelling.person.context import Context, Option
from pov_assistant.retelling.person.cues import weigh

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
_DESCRIPTION = -1.0


class Rules:
    fingerprint = "rules"

    def score(self, context: Context, options: Sequence[Option]) -> Sequence[float]:
        return weigh(context, options, _FOR_A_NAME, _DESCRIPTION)
