"""Everyone whom a pronoun could mean, in reading order, with names already told apart."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pov_assistant.reading.cast.aliases import group_aliases
from pov_assistant.reading.cast.spoken import find_spoken
from pov_assistant.reading.mentions.names import Name, folded_words, parse_name
from pov_assistant.records import Layout, Mention
from pov_assistant.records.reading import Pronouns


@dataclass(frozen=True, slots=True)
class StageEntry:
    """A mention of someone other than the narrator."""

    mention: Mention
    source: int | None
    """Its place among the narration's mentions, or None if it stands in speech."""
    words: tuple[str, ...]
    certain: Pronouns | None
    """The gender or number that its own words show; `mention.pronouns` may be a guess."""
    named: int | None
    """For a name, the number that it shares with its aliases."""


def set_stage(text: str, layout: Layout, mentions: Sequence[Mention]) -> list[StageEntry]:
    """Sorted by start, the longer first."""
    found: list[tuple[Mention, int | None]] = [
        (mention, i) for i, mention in enumerate(mentions) if mention.referent == "other"
    ]
    narrated = [(_name(text, m), m.pronouns) for m, _ in found if m.form == "name"]
    narrated = [alias for alias in narrated if alias[0].words]
    genders: dict[Name, Counter[Pronouns]] = defaultdict(Counter)
    for name, pronouns in narrated:
        genders[name].update([pronouns] if pronouns else [])
    usual = {name: counts.most_common(1)[0][0] for name, counts in genders.items() if counts}
    numbers = group_aliases((name, usual.get(name)) for name, _ in narrated)
    by_name = {name: number for (name, _), number in numbers.items()}

    known = {word for name in by_name for word in name.words if len(word) > 2}
    found += [(mention, None) for mention in find_spoken(text, layout, known)]
    entries = []
    for mention, source in sorted(found, key=lambda pair: (pair[0].start, -pair[0].end)):
        words = tuple(folded_words(text[mention.start : mention.end])) or ("",)
        certain, named = mention.pronouns, None
        if mention.form == "name":
            name = _name(text, mention)
            certain = "they" if mention.pronouns == "they" else name.pronouns
            named = by_name.get(name)
            if name in usual and mention.pronouns is None:
                mention = replace(mention, pronouns=usual[name])
        entries.append(StageEntry(mention, source, words, certain, named))
    return entries


def _name(text: str, mention: Mention) -> Name:
    name = parse_name(text[mention.start : mention.end])
    # "The Armstrongs" must not be taken for one of them.
    return Name(("the",), name.words) if mention.pronouns == "they" else name
