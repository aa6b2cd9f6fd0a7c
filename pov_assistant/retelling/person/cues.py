"""The facts about a mention's place in the story that tell for a name or for a pronoun."""

from collections.abc import Mapping, Sequence
from math import log1p

from pov_assistant.retelling.person.context import Context, Option

_LESS_USUAL = -3.0
"""For anything but the pronoun and the everyday name: a writer who wants it will choose it."""
_FAR = 3000
"""Characters."""


def weigh(
    context: Context, options: Sequence[Option], weights: Mapping[str, float], description: float
) -> list[float]:
    """Scores in which the pronoun has 0, and the name the weighted sum of the cues."""
    name = sum(weights.get(cue, 0.0) * value for cue, value in cues_of(context).items())
    by_kind = {"pronoun": 0.0, "name": name, "description": name + description}
    unusual = [bool(option.rank) or option.kind == "description" for option in options]
    return [by_kind[o.kind] + _LESS_USUAL * rare for o, rare in zip(options, unusual, strict=True)]


def cues_of(context: Context) -> dict[str, float]:
    """By name. A cue that does not apply is absent."""
    mention = context.mention
    cues = {"always": 1.0, mention.case: 1.0, "lean": mention.lean}
    facts = {
        "subordinate clause": mention.depth > 0,
        "speech tag": mention.speech_tag,
        "opens sentence": mention.capital == "first",
        "coordinated": mention.coordinated,
        "first of scene": not context.own,
        "rival follows": any(context.is_rival(m) and m.form == "pronoun" for m in context.later()),
    }
    if context.own:
        facts |= _about_the_narrator(context) | _about_others(context)
        named = next((m for m in context.own if context.is_named(m)), None)
        cues["distance"] = log1p(min(_FAR, mention.start - context.own[0].end) / 100)
        unnamed = _FAR if named is None else min(_FAR, mention.start - named.end)
        cues["distance from name"] = log1p(unnamed / 100)
    return cues | {name: 1.0 for name, holds in facts.items() if holds}


def _about_the_narrator(context: Context) -> dict[str, bool]:
    mention, previous = context.mention, context.own[0]
    sentences = mention.sentence - previous.sentence
    in_block = [m for m in context.own if m.block == mention.block]
    last_sentence = [m for m in context.own if m.sentence == previous.sentence]
    return {
        "same sentence": sentences == 0,
        "next sentence": sentences == 1,
        "new paragraph": not in_block,
        "paragraph between": mention.block - previous.block > 1,
        "new paragraph, speech tag": not in_block and mention.speech_tag,
        "new paragraph, subject": not in_block and mention.role == "subject",
        "was subject": any(m.role == "subject" and not m.depth for m in last_sentence),
        "was named": context.is_named(previous),
        "named in last sentence": any(context.is_named(m) for m in last_sentence),
        "named in paragraph": any(context.is_named(m) for m in in_block),
    }


def _about_others(context: Context) -> dict[str, bool]:
    mention, rivals = context.mention, context.rivals
    others = [m for m in context.since if m.referent == "other" and not context.is_rival(m)]
    unknown = [m for m in others if context.pronouns_of(m) is None]
    known = [m for m in others if context.pronouns_of(m) in ("she", "he")]
    lately = [m for m in context.within(3) if context.is_rival(m)]
    return {
        "rival": bool(rivals),
        "rival leads": context.leader is not None,
        "rival subject": any(m.role == "subject" for m in rivals),
        "rival pronoun": any(not context.is_named(m) for m in rivals),
        "rival in sentence": any(m.sentence == mention.sentence for m in rivals),
        "rival lately": bool(lately),
        "rival pronoun lately": any(m.form == "pronoun" for m in lately),
        "stranger": bool(unknown),
        "stranger subject": any(m.role == "subject" for m in unknown),
        "other person": bool(known),
        "other subject": any(m.role == "subject" for m in known),
        "other named": any(m.form == "name" for m in context.since),
        "group": any(context.pronouns_of(m) == "they" for m in context.since),
    }
