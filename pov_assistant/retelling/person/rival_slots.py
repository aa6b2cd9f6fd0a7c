"""Other characters' pronouns that would now be read as the narrator."""

from collections import Counter
from string import punctuation

from pov_assistant.grammar.pronouns import THIRD
from pov_assistant.grammar.wording import in_case, with_capitals
from pov_assistant.lexicon.narration_words import BODY, NAMELIKE_KIN
from pov_assistant.reading.cast import RENAME_THRESHOLD
from pov_assistant.records import Candidate, Character, Flag, Meaning, Mention
from pov_assistant.records.spans import FlagKind
from pov_assistant.retelling.person.context import Context
from pov_assistant.retelling.person.names import names_of

_UNCLEAR = 0.6
"""How likely a reader is to take the pronoun for the narrator, from which on it needs a name."""
_WORTH_A_LOOK = 0.3
_NAME_REACH = 300
"""Mentions back, within the scene, in which a character's name is looked for."""

Ranked = tuple[str, tuple[Candidate, ...], Flag | None]


def rank_other(context: Context, apostrophe: str, *, pinned: bool) -> Ranked | None:
    """The entity, candidates and flag of a slot, or None where the pronoun is safe as it is."""
    mention, risk = context.mention, _risk_of_misreading(context)
    if risk < _WORTH_A_LOOK and not pinned:
        return None
    written = context.reading.text[mention.start : mention.end]
    narrator = names_of(context.narrator)[0]
    character = context.cast.character_of(mention)
    names, who = _names_in_scene(context, character), character.id if character else None
    # A name comes first only when it is both needed and safe: a wrong one changes who did what.
    renames = bool(names) and risk >= _UNCLEAR and mention.confidence >= RENAME_THRESHOLD
    share = risk * mention.confidence
    shares = [max(share, 0.6) if renames else min(share, 0.4), 0.02, 0.01][: len(names)]
    worded = [with_capitals(in_case(name, mention.case, apostrophe), mention) for name in names]
    candidates = [
        Candidate(words, round(chance, 4), "name", meaning=Meaning("alias", who, name))
        for name, words, chance in zip(names, worded, shares, strict=True)
    ]
    note = f"Could mean {narrator}"
    kept = Candidate(written, round(1 - sum(shares), 4), "pronoun", note, Meaning("pronoun", who))
    if renames:
        reason = f"“{written}” would now be read as {narrator}. It was taken to mean {names[0]}."
        title, risk = "The right person?", 0.25 + 3 * (1 - mention.confidence)
    else:
        reason = f"“{written}” is someone else, but could now be read as {narrator}."
        title, risk = "Who is meant?", 0.8 * risk
    ranked = tuple(sorted([*candidates, kept], key=lambda candidate: -candidate.probability))
    kind: FlagKind = "right-person" if renames else "who-is-meant"
    flag = Flag(mention.start, mention.end, reason, title, round(risk, 4), kind)
    return names[0] if names else "someone else", ranked, flag


def _risk_of_misreading(context: Context) -> float:
    """A reader gives a pronoun to the last main subject that it fits."""
    mention, pronouns = context.mention, context.narrator.pronouns
    if mention.pronouns != pronouns or pronouns == "they" or mention.case == "reflexive":
        return 0.0
    if not context.own or mention.sentence - context.own[0].sentence > 2:
        return 0.0
    latest = context.own[0]
    leads = [m for m in context.own if m.sentence == latest.sentence and m.role == "subject"]
    leads = [m for m in leads if not m.coordinated]
    if context.rivals:
        return _risk_past_rival(context, leads)
    if not leads:
        return 0.2 if context.is_named(latest) else 0.45
    sentence = list(context.within(0))
    same_clause = any(m.depth == mention.depth for m in leads if m in sentence)
    if mention.case == "object":
        return 0.1 if same_clause else 0.5  # In "Mara envied her", Mara would be "herself".
    if mention.case == "determiner":
        # In "Daniel wiped his face" nothing shows whose it is, as "his routine" or "his job" may.
        following = context.reading.text[mention.end : mention.end + 20].split(maxsplit=1)
        is_next = latest.role == "subject" and not any(m.role == "subject" for m in context.since)
        is_body = bool(following) and following[0].strip(punctuation).removesuffix("s") in BODY
        return 0.7 if is_body and is_next and latest.block == mention.block else 0.55
    if any(context.is_rival(m) and m.role == "subject" for m in sentence):
        return 0.4  # Joe knew more than Ed did, and he said so.
    return 0.7 if mention.depth else 0.85


def _risk_past_rival(context: Context, leads: list[Mention]) -> float:
    """Daniel passed the ball to Sam. He tripped."""
    mention, [rival, *more] = context.mention, context.rivals
    are_main = mention.case == "subject" and not mention.depth and any(not m.depth for m in leads)
    if more or not are_main or (rival.role == "subject" and not rival.depth):
        return 0.0
    follows = mention.sentence - 1 == rival.sentence == leads[0].sentence
    return 0.7 if follows and rival.role in ("object", "other") else 0.55


def _names_in_scene(context: Context, character: Character | None) -> list[str]:
    """Only what the scene has already called them, so that no disguise is given away.

    The most used comes first, and a name before a noun phrase, unless it is one like "Mom".
    A whole name gives way to the part of it that the book usually calls them by.
    """
    if character is None:
        return []
    mentions, scene = context.reading.mentions, context.mention.scene
    used = Counter(
        (other.form == "name", _as_written(context, other))
        for other in reversed(mentions[max(0, context.index - _NAME_REACH) : context.index])
        if other.form != "pronoun" and other.scene == scene and other.end <= context.mention.start
        if context.cast.character_of(other) == character
    )
    ranked = sorted(used, key=lambda n: (not n[0] or n[1].lower() in NAMELIKE_KIN, -used[n]))
    names = [name for _, name in ranked if name]
    if names and character.names and set(character.names[0].split()) < set(names[0].split()):
        names.insert(0, character.names[0])  # "Mara saw Tom Reed. Tom was limping."
    names = [name for name in names if name not in names_of(context.narrator)]
    if context.cast.is_corrected(character):
        names = [name for name in names if name in character.names] or list(character.names)
    return list(dict.fromkeys(names))[:3]


def _as_written(context: Context, other: Mention) -> str:
    """A name, or a short noun phrase fit to be used again; else nothing."""
    words = context.reading.text[other.start : other.end].split()
    if other.form == "name":
        return " ".join(words)
    opener, noun = words[0].lower(), words[-1]
    if len(words) < 2 or not noun.isalpha() or noun in ("one", "other"):
        return ""
    if opener in ("my", "your"):
        return f"{THIRD[context.narrator.pronouns]['determiner']} {noun}"
    return f"the {noun}" if opener in ("the", "a", "an", "this", "that") else ""
