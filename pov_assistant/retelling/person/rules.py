"""The `rules` selector: a few weighted cues, and no model but the parser."""

from collections.abc import Sequence
from math import log1p

from pov_assistant.retelling.person.context import Context, Option, scores_for

_FAR = 3000
"""Characters."""


class Rules:
    fingerprint = "rules"

    def score(self, context: Context, options: Sequence[Option]) -> Sequence[float]:
        return scores_for(options, _for_a_name(context))


def _for_a_name(context: Context) -> float:
    mention, rivals = context.mention, context.rivals
    odds = -2.2 + 0.4 * (mention.case == "subject")
    if not context.own:
        return odds
    previous = context.own[0]
    named = next((m for m in context.own if context.is_named(m)), None)
    others = (m for m in context.since if m.referent == "other" and not context.is_rival(m))
    subjects = {context.pronouns_of(m) for m in others if m.role == "subject"}
    cues = [
        (-1.0, mention.sentence == previous.sentence),
        (1.5, mention.block != previous.block),
        (0.5, log1p(min(_FAR, mention.start - previous.end) / 100)),
        (0.3, log1p(min(_FAR, mention.start - named.end if named else _FAR) / 100)),
        (1.2, bool(rivals)),
        (0.8, any(m.role == "subject" for m in rivals)),
        (1.2, None in subjects),
        (0.3, not subjects.isdisjoint(("she", "he"))),
    ]
    return odds + sum(weight * value for weight, value in cues)
