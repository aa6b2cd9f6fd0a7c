"""The slot of one mention of the narrator, and what is doubtful about its first candidate."""

from collections.abc import Sequence
from math import exp, log

from pov_assistant.records import Candidate, Flag, Mention, Slot
from pov_assistant.retelling.person.constraints import Required
from pov_assistant.retelling.person.context import Context, Option, scores_for
from pov_assistant.retelling.person.names import names_of
from pov_assistant.retelling.person.rival_slots import LEAST_RISK

_MOST_RULED_OUT = 0.4
"""The probability that the options which a constraint rules out can keep between them."""


def scores_from(need: float, options: Sequence[Option]) -> list[float]:
    """The options' scores, from the probability that an editor would put a name here."""
    need = min(max(need, 0.002), 0.998)
    return scores_for(options, log(need / (1 - need)))


def narrator_slot(
    context: Context, options: Sequence[Option], scores: Sequence[float], required: Required
) -> Slot:
    chances = _constrained(options, [exp(score - max(scores)) for score in scores], required)
    rival = None if required == "pronoun" else next(iter(context.rivals), context.leader)
    who = None if rival is None else _called(context, rival)
    candidates = [
        Candidate(
            o.text,
            round(chance, 4),
            o.kind,
            f"Could mean {who}" if who and o.kind == "pronoun" else "",
            o.meaning,
        )
        for o, chance in zip(options, chances, strict=True)
    ]
    candidates.sort(key=lambda candidate: -candidate.probability)
    flag = _named_twice(context) or (None if required else _flag(context, candidates, who))
    mention = context.mention
    return Slot(mention.start, mention.end, context.narrator.name, tuple(candidates), flag=flag)


def _named_twice(context: Context) -> Flag | None:
    """My name is Mara."""
    text, mention, names = context.reading.text, context.mention, names_of(context.narrator)
    following = next(context.later(), None)
    if following is None or text[following.start : following.end] not in names:
        return None
    reason = "The narrator's own name stands in this sentence, so it may need rewording."
    return Flag(mention.start, mention.end, reason, "Named twice", 0.8, "named-twice")


def _constrained(
    options: Sequence[Option], weights: list[float], required: Required
) -> list[float]:
    """Probabilities. What is ruled out is still offered to the writer, but never comes first."""
    allowed = [
        required is None or (o.kind == "pronoun") == (required == "pronoun") for o in options
    ]
    kept = sum(weight for weight, ok in zip(weights, allowed, strict=True) if ok)
    rest = sum(weights) - kept
    best = max(weight for weight, ok in zip(weights, allowed, strict=True) if ok) / kept
    share = min(rest / (kept + rest), _MOST_RULED_OUT, 0.95 * best / (1 + best))
    return [
        weight / kept * (1 - share) if ok else weight / rest * share if share else 0.0
        for weight, ok in zip(weights, allowed, strict=True)
    ]


def _called(context: Context, rival: Mention) -> str:
    """A rival in the writer's own words."""
    character = context.cast.character_of(rival)
    if character is not None and character.names and rival.form != "name":
        return character.names[0]
    named = (m for m in context.earlier if m.form != "pronoun" and context.is_rival(m))
    shown = rival if rival.form != "pronoun" else next(named, None)
    if shown is None:
        return "someone else"
    words = " ".join(context.reading.text[shown.start : shown.end].split())
    return words if shown.form == "name" else f"“{words}”"


def _flag(context: Context, candidates: list[Candidate], who: str | None) -> Flag | None:
    first, mention = candidates[0], context.mention
    risk = sum(
        c.probability for c in candidates if (c.kind == "pronoun") != (first.kind == "pronoun")
    )
    pronoun = next(c.text for c in candidates if c.kind == "pronoun").lower()
    if first.kind == "pronoun" and who:
        reason = f"“{pronoun.capitalize()}” could mean {who}."
    elif who:
        reason = f"The name was used because “{pronoun}” could mean {who}."
    elif first.kind == "pronoun":
        reason = "The narrator has not been named for a while, so the name may read better."
    else:
        reason = f"Nobody else could be meant, so “{pronoun}” may read better than the name."
    if risk < LEAST_RISK:
        return None
    return Flag(
        mention.start, mention.end, reason, "Name or pronoun?", round(risk, 4), "name-or-pronoun"
    )
