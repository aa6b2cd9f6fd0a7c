"""Slots for the pronouns of a character who gets others, and for words such as "Mrs." and "son"."""

import re
from collections.abc import Iterator

from pov_assistant.grammar.pronouns import SINGULAR_THEY_REFLEXIVE, THIRD
from pov_assistant.grammar.spelling import apostrophe_in, plainly
from pov_assistant.grammar.verbs import (
    agreeing_forms,
    in_case_of,
    infinitives,
    is_known,
    is_modifier,
    is_participle,
    shape,
)
from pov_assistant.reading.mentions.names import fold, noun_pronouns, parse_name
from pov_assistant.records import Mention, Reading, Slot, Span
from pov_assistant.records.reading import NARRATOR, Pronouns
from pov_assistant.records.spans import bounds, starting_in
from pov_assistant.retelling.pinning import Pins
from pov_assistant.retelling.renaming.bearers import Bearers
from pov_assistant.retelling.renaming.offers import doubt, flag_on, offer, remark

_SINGULAR = ("she", "he")
_LEAST_CHANCE = 0.02
_RISK_IN_SPEECH, _RISK_OF_CASE, _RISK_OF_WORD = 0.4, 0.4, 0.6
_HER_AND_WORD = re.compile(r"her\s+(\w+)", re.IGNORECASE)
_VERB_AFTER = re.compile(
    r"(?P<ending>['’](?:s|re|ve))\b"
    r"|(?P<gap>(?: (?:\w+ly|never|always|just|still|also|even|often|already))* )"
    r"(?P<verb>[^\W\d_]+?)(?P<not>n['’]t)?\b(?!['’])",
    re.IGNORECASE,
)
_VERB_BEFORE = re.compile(r"\b(is|are|was|were|has|have|does|do)(n['’]t)? \Z", re.IGNORECASE)
_ASKS = re.compile(r"(?:\A|[^\w ]|\b(?:wh\w+|how|and|but|so)) ?\Z", re.IGNORECASE)
"""What stands before the verb of a question: "Where is she?", but not "The trouble is she left"."""
_PLURALS = {"is": "are", "was": "were", "has": "have", "does": "do"}


def pronoun_slots(reading: Reading, bearers: Bearers, pins: Pins, stretch: Span) -> Iterator[Slot]:
    if (new := bearers.rename.pronouns) is None:
        return
    for mentions, is_spoken in ((reading.mentions, False), (reading.spoken, True)):
        for mention in starting_in(mentions, *bounds(stretch)):
            if mention.referent != "other" or mention.members:
                continue
            if (chance := _chance(bearers, pins, mention)) < _LEAST_CHANCE:
                continue
            if mention.form != "pronoun":
                yield from _gendered(reading.text, bearers, mention, new, chance)
            elif mention.pronouns not in (new, "they" if bearers.pronouns in _SINGULAR else None):
                yield _pronoun(reading.text, bearers, mention, new, chance, is_spoken)


def _chance(bearers: Bearers, pins: Pins, mention: Mention) -> float:
    """The probability that a mention is of the character. The writer may have said who it is."""

    def share(character: int | None) -> float:
        if character == NARRATOR:
            return float(bearers.narrates(mention))
        return (
            0.0 if character is None else bearers.share(bearers.people.person(character), mention)
        )

    for choice in pins.within(mention):
        said = choice.meaning.character if choice.meaning else None
        if said is not None and bounds(choice) == bounds(mention):
            return share(said)
    linked = ((mention.character, mention.confidence), *mention.others)
    return min(sum(chance * share(character) for character, chance in linked), 1.0)


def _pronoun(
    text: str, bearers: Bearers, mention: Mention, new: Pronouns, chance: float, is_spoken: bool
) -> Slot:
    written, name = text[mention.start : mention.end], bearers.rename.new or bearers.rename.old
    is_themself = (new, mention.case) == ("they", "reflexive")
    word = SINGULAR_THEY_REFLEXIVE if is_themself else THIRD[new][mention.case]
    words, span = in_case_of(written, word), Span(*bounds(mention))
    outcome = "so it was changed" if chance >= 0.5 else "but it was kept"
    reason, risk = f"“{written}” may mean {name}, {outcome}.", doubt(chance)
    if is_spoken and chance >= 0.5:
        reason = (
            f"“{written}” seems to mean {name}. It is in speech: would the speaker say “{word}”?"
        )
        risk = max(risk, _RISK_IN_SPEECH)
    if is_spoken and mention.case == "subject" and "they" in (new, mention.pronouns):
        words, span = _with_verb(text, mention, words, plural=new == "they")
        reason += " See that its verbs agree."
    flag = flag_on(span, "Who is meant?", reason, risk)
    if chance >= 0.5 and risk < _RISK_OF_CASE and _may_own(text, mention):
        reason = f"“{written}” became “{word}”, but may need “{THIRD[new]['determiner']}”."
        flag = flag_on(span, "Which form?", reason, _RISK_OF_CASE)
    return offer(span, name, "pronoun", (words, text[span.start : span.end]), chance, flag)


def _may_own(text: str, mention: Mention) -> bool:
    """Whether a "her" that was read as an object stands before a noun: "gave her flowers"."""
    following = _HER_AND_WORD.match(text, mention.start)
    if mention.case != "object" or following is None:
        return False
    return is_known(word := following[1].lower()) and not is_modifier(word)


def _with_verb(text: str, mention: Mention, pronoun: str, *, plural: bool) -> tuple[str, Span]:
    """A subject with the verb beside it. A reading has no verbs of speech to follow it."""
    start, end = bounds(mention)
    if before := _VERB_BEFORE.search(text, max(start - 10, 0), start):
        opening = text[max(before.start() - 12, 0) : before.start()]
        if _ASKS.search(opening):
            verb = _agreeing(before[1], plural)
            return f"{verb}{before[2] or ''} {pronoun}", Span(before.start(), end)
    after = _VERB_AFTER.match(text, end)
    if after is None:
        return pronoun, mention
    if written := after["ending"]:
        following = text[after.end() : after.end() + 30].lower().split()[:1]
        is_perfect = bool(following) and following[0].strip('.,!?”"') in ("been", "got", "had")
        is_perfect |= bool(following) and is_participle(following[0]) and following[0][-1] != "d"
        ending = "s" if not plural else "ve" if is_perfect else "re"
        ending = ending.upper() if plainly(written).isupper() else ending
        return pronoun + apostrophe_in(written) + ending, Span(start, after.end())
    if (verb := _agreeing(after["verb"], plural)) == after["verb"]:
        return pronoun, mention
    return f"{pronoun}{after['gap']}{verb}{after['not'] or ''}", Span(start, after.end())


def _agreeing(verb: str, plural: bool) -> str:
    lower = verb.lower()
    if not plural:
        return agreeing_forms(verb)[0] if shape(lower) == "present" or lower == "were" else verb
    bases = [base for base in infinitives(lower) if agreeing_forms(base)[0] == lower]
    return in_case_of(verb, _PLURALS.get(lower) or next(iter(bases), lower))


def _gendered(
    text: str, bearers: Bearers, mention: Mention, new: Pronouns, chance: float
) -> Iterator[Slot]:
    """The title of "Mrs. Marsh" or the noun of "my sister", if it says other pronouns."""
    words = list(re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*\.?").finditer(text, *bounds(mention)))
    name = parse_name(text[mention.start : mention.end])
    if not words or chance < 0.5:
        return
    if mention.form == "name" and name.titles:
        word, says = words[0], name.pronouns
    else:
        word, says = words[-1], noun_pronouns(fold(words[-1][0]))
    is_given_name = mention.form == "name" and not name.titles and len(words) > 1
    if says in _SINGULAR and says != new and not is_given_name:
        span, called = Span(*word.span()), bearers.rename.new or bearers.rename.old
        reason = f"“{word[0]}” is said of {called}, who is now “{new}”."
        yield remark(span, called, word[0], flag_on(span, "Still fitting?", reason, _RISK_OF_WORD))
