"""How one place of a story is told, and which of a writer's own words another telling outdates."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from pov_assistant.grammar import pronouns
from pov_assistant.grammar.verbs import infinitives, is_known, is_modifier
from pov_assistant.records import Narrator, Passage, Settings, Span
from pov_assistant.records.reading import Tense
from pov_assistant.records.result import SlotKind
from pov_assistant.records.settings import DEFAULT_SELECTOR
from pov_assistant.retelling.person.names import names_of

_WORD = re.compile(r"[^\W\d]+")
_PRONOUNS = {
    1: frozenset([*pronouns.FIRST.values(), *pronouns.FIRST_PLURAL.values()]),
    2: frozenset(pronouns.SECOND.values()),
    3: pronouns.THIRD_FORMS,
}
ANY_PRONOUN = frozenset().union(*_PRONOUNS.values())


@dataclass(frozen=True, slots=True)
class Voice:
    """What the narration comes out as at one place."""

    narrator: Narrator | None
    person: int
    tense: Tense | None
    """None for the tense that it was written in."""

    @property
    def names(self) -> tuple[str, ...]:
        return names_of(self.narrator) if self.narrator and self.person == 3 else ()

    @property
    def pronouns(self) -> frozenset[str]:
        """Those that stand for the narrator."""
        if self.person != 3 or self.narrator is None:
            return _PRONOUNS[self.person]
        own = self.narrator.pronouns
        singular = [pronouns.SINGULAR_THEY_REFLEXIVE] * (own == "they")
        return frozenset([*pronouns.THIRD[own].values(), *singular])

    def aim(self, kind: SlotKind | None) -> str:
        """What a choice on such a slot was made for. It holds only while this stays the same."""
        if kind in ("verb", "time"):
            return str(self.tense)
        return str(self.person) if kind == "mention" else ""


def voice_at(settings: Settings, span: Span) -> Voice:
    if settings.leaves_alone(span):
        return Voice(None, settings.person, None)
    person = settings.to_person or settings.person
    return Voice(settings.narrator_at(span), person, settings.tense_at(span))


def passage_settings(settings: Settings, span: Span) -> Passage | None:
    """The passage that holds at a place, without its bounds, for comparing."""
    passage = settings.passage_at(span)
    return passage and replace(passage, start=0, end=0)


def book_settings(settings: Settings) -> Settings:
    """Those for the whole book that can change the words of a pinned slot, for comparing."""
    return replace(
        settings,
        passages=(),
        narrated=(),
        name_rate="usual",
        thoroughness="usual",
        selector=DEFAULT_SELECTOR,
        selector_model=None,
    )


def outdated_word(words: str, old: Voice, new: Voice, gone: Iterable[str]) -> str | None:
    """A name or pronoun in the writer's words that only the old voice has, or a name of `gone`."""
    for name in sorted({*old.names, *gone} - set(new.names), key=lambda name: (-len(name), name)):
        spellings = "|".join(map(re.escape, (name, name[:1].upper() + name[1:], name.upper())))
        if found := re.search(rf"(?<!\w)(?:{spellings})(?!\w)", words):
            return found[0]
    stale = old.pronouns - new.pronouns
    return next((word for word in _WORD.findall(words) if word.lower() in stale), None)


def changes_grammar(old: Voice, new: Voice) -> bool:
    """Whether verbs or pronouns may differ between two voices."""
    return (old.pronouns, old.tense) != (new.pronouns, new.tense)


def bear_on_grammar(words: str) -> bool:
    """Whether any of the words may be a verb, a pronoun, or somebody whom a pronoun stands for."""
    return any(
        word in ANY_PRONOUN or infinitives(word) or not (is_known(word) and is_modifier(word))
        for word in _WORD.findall(words.lower())
    )
