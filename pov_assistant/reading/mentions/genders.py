"""The pronouns of names that no list knows, from the text as a whole."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from pov_assistant.reading.mentions.names import Name, parse_name
from pov_assistant.records.reading import Mention, Pronouns

_AGREEING_VOTES = 0.75


def settle_pronouns(text: str, mentions: Sequence[Mention]) -> list[Mention]:
    """The mentions, with the genders of names filled in where the text as a whole shows them.

    A name takes the gender of its fuller forms ("Mr. Jamieson"), or else that of the pronouns
    that follow it when nobody else nearby could claim them.
    """
    others = [m for m in mentions if m.referent == "other" and m.pronouns != "they"]
    names = {m.start: parse_name(text[m.start : m.end]) for m in others if m.form == "name"}
    shown: dict[tuple[str, ...], set[Pronouns]] = defaultdict(set)
    votes: dict[tuple[str, ...], Counter[Pronouns]] = defaultdict(Counter)
    latest: dict[Pronouns | None, Mention] = {}
    for mention in others:
        if mention.form != "pronoun":
            latest[mention.pronouns] = mention
            if mention.form == "name" and mention.pronouns:
                parts = names[mention.start].words
                for key in (parts, parts[:1], parts[-1:]):
                    shown[key].add(mention.pronouns)
        elif mention.pronouns:
            unknown, rival = latest.pop(None, None), latest.get(mention.pronouns)
            if unknown and unknown.form == "name" and _has_first_claim(unknown, rival, mention):
                votes[names[unknown.start].words][mention.pronouns] += 1

    def settled(name: Name) -> Pronouns | None:
        counted = votes[name.words] + (votes[name.words[:1]] if name.words[1:] else Counter())
        counted.update(dict.fromkeys(shown[name.words], 2))
        best = counted.most_common(1)
        return best[0][0] if best and best[0][1] >= _AGREEING_VOTES * counted.total() else None

    genders = {name: settled(name) for name in set(names.values())}
    return [
        replace(m, pronouns=genders[names[m.start]])
        if m.referent == "other" and m.form == "name" and m.pronouns is None
        else m
        for m in mentions
    ]


def _has_first_claim(name: Mention, rival: Mention | None, pronoun: Mention) -> bool:
    if name.scene != pronoun.scene or pronoun.sentence - name.sentence > 2:
        return False
    # In "Sam saw her" the pronoun is someone else.
    if name.sentence == pronoun.sentence and (pronoun.case, name.role) == ("object", "subject"):
        return False
    return rival is None or rival.scene != name.scene or name.sentence - rival.sentence > 3
