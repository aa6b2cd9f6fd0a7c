"""Flags on the narrator's verbs that may have been misread."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from pov_assistant.grammar.verbs import shape
from pov_assistant.records import Flag, Mention, Verb

_NEXT_WORD = re.compile(r" (\w+?)(?:n\Wt)?\b")
_LEAST = 0.12
"""A mistake less likely than this is not worth a flag at any step."""


def verb_flags(
    text: str, verbs: Sequence[Verb], doubtful: Sequence[Verb], mentions: Iterable[Mention]
) -> Iterator[Flag]:
    """`doubtful` are the words that were taken for no verb, and so are left as they are."""
    narrated = {m.start: m for m in mentions if (m.referent, m.case) == ("narrator", "subject")}
    for verb in verbs:
        written = text[verb.start : verb.end]
        if verb.subject is None and verb.person == 1 and _would_change(verb):
            reason = f"“{written}” seems to be the narrator's, but has no subject, and was kept."
            yield _agreement_flag(verb, reason, verb.confidence)
        elif _is_narrators(verb, narrated) and shape(written.lower()) == "either":
            reason = f"“{written}” can be past or present. It was read as {verb.tense}."
            if (risk := min(verb.past, 1 - verb.past)) >= _LEAST:
                yield Flag(
                    verb.start, verb.end, reason, "Past or present?", risk, "past-or-present"
                )
        elif _would_change(verb) and verb.confidence <= 1 - _LEAST:
            taken = "taken for" if _is_narrators(verb, narrated) else "not taken for"
            if _is_narrators(verb, narrated) or (verb.subject is None and verb.plural):
                reason = f"“{written}” was {taken} something that the narrator does."
                yield _agreement_flag(verb, reason, 1 - verb.confidence)
    yield from _without_verbs(text, narrated, {verb.subject for verb in (*verbs, *doubtful)})
    for verb in doubtful:
        if _is_narrators(verb, narrated) and _would_change(verb) and verb.confidence >= _LEAST:
            reason = f"“{text[verb.start : verb.end]}” was kept, but may be the narrator's verb."
            yield _agreement_flag(verb, reason, verb.confidence)


def _without_verbs(
    text: str, narrated: Mapping[int, Mention], served: Container[int | None]
) -> Iterator[Flag]:
    """A subject that was given no verb, although the next word is spelled like a present one."""
    for mention in narrated.values():
        following = mention.start not in served and _NEXT_WORD.match(text, mention.end)
        if following and not mention.coordinated and shape(following[1].lower()) == "present":
            reason = f"“{following[1]}” was kept, but may be the narrator's verb."
            yield Flag(*following.span(1), reason, "Does this verb agree?", 0.4, "agreement")


def _is_narrators(verb: Verb, narrated: Mapping[int, Mention]) -> bool:
    return verb.subject in narrated and verb.agrees


def _would_change(verb: Verb) -> bool:
    return verb.tense == "present" and shape(verb.lemma) != "modal"


def _agreement_flag(verb: Verb, reason: str, risk: float) -> Flag:
    return Flag(verb.start, verb.end, reason, "Does this verb agree?", round(risk, 3), "agreement")
