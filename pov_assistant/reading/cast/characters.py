"""The cast as the writer sees it, and the mentions that point into it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pov_assistant.reading.cast.chains import Chains
from pov_assistant.reading.cast.features import GENDERS
from pov_assistant.reading.cast.stage import StageEntry
from pov_assistant.reading.mentions.names import GIVEN_NAMES, parse_name
from pov_assistant.records import Character, Mention

_LIKELY = 0.5


def name_characters(
    text: str,
    mentions: Sequence[Mention],
    entries: Sequence[StageEntry],
    chains: Chains,
    confidence: np.ndarray,
) -> tuple[list[Character], list[Mention]]:
    """Characters are numbered as they first appear. `confidence` has a value for each entry."""
    members: dict[int, list[tuple[int, Mention]]] = defaultdict(list)
    for i, entry in enumerate(entries):
        who = int(chains.character[i])
        if entry.source is not None and who >= 0 and entries[who].source is not None:
            sure = replace(entry.mention, confidence=round(float(confidence[i]), 4))
            members[who].append((entry.source, sure))
    characters: list[Character] = []
    found = list(mentions)
    for who, group in members.items():
        own = [mention for _, mention in group]
        names = _labels(text, own, "name") or _labels(text, own, "noun")
        if not _matters(own, names):
            continue
        shown = (m.pronouns for m in own if m.form == "noun" and m.pronouns)
        pronouns = GENDERS[chains.gender[who]] or next(shown, None)
        for source, mention in group:
            known = mention.pronouns if mention.form == "pronoun" else pronouns or mention.pronouns
            found[source] = replace(mention, character=len(characters), pronouns=known)
        characters.append(Character(len(characters), names, pronouns))
    return characters, found


def _labels(text: str, mentions: Sequence[Mention], form: str) -> tuple[str, ...]:
    labels = Counter[str]()
    for mention in mentions:
        if mention.form == form:
            first, *rest = text[mention.start : mention.end].split()
            is_opening = form == "noun" and first.lower() in _DETERMINERS
            labels[" ".join([first.lower() if is_opening else first, *rest])] += 1
    return tuple(label for label, _ in labels.most_common())


_DETERMINERS = frozenset(
    "the a an this that these those my our your his her their some another one two".split()
)


def _matters(mentions: Sequence[Mention], names: Sequence[str]) -> bool:
    """A passer-by who never comes up again is left out, as is a name that may be a town's."""
    if any(m.form == "pronoun" and m.confidence >= _LIKELY for m in mentions):
        return True
    if all(mention.form != "name" for mention in mentions):
        return len(mentions) > 1
    parsed = [parse_name(name) for name in names]
    is_personal = any(n.titles or n.pronouns or GIVEN_NAMES.intersection(n.words) for n in parsed)
    return is_personal or any(m.speech_tag or m.form != "name" for m in mentions) or _acts(mentions)


def _acts(mentions: Sequence[Mention]) -> bool:
    return sum(mention.role == "subject" for mention in mentions) >= 2
