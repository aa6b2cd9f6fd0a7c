"""What a scene calls its people, so that a pronoun can be given a name that the reader knows."""

from collections import Counter, defaultdict

from pov_assistant.grammar.pronouns import THIRD
from pov_assistant.records import Character, Mention, Narrator, Reading
from pov_assistant.retelling.cast import CorrectedCast
from pov_assistant.retelling.person.names import names_of

_BACK, _AHEAD = 150, 40
"""Mentions, within the scene."""
_MOST_NAMES = 3
_ARTICLES = ("the", "a", "an", "this", "that", "some", "another", "one")


class SceneNames:
    """The names and noun phrases around a paragraph, whose mentions have the numbers `own`."""

    def __init__(
        self, reading: Reading, cast: CorrectedCast, narrator: Narrator, own: range
    ) -> None:
        self._text, self._cast, self._narrator = reading.text, cast, narrator
        scene = reading.mentions[own.start].scene
        self._used: dict[int | None, list[Mention]] = defaultdict(list)
        for mention in reading.mentions[max(own.start - _BACK, 0) : own.stop + _AHEAD]:
            if mention.form != "pronoun" and mention.scene == scene:
                self._used[cast.merged(mention.character)].append(mention)

    def around(self, mention: Mention) -> list[Character]:
        """The people who could have this pronoun, the most nearly mentioned first."""
        people = filter(None, map(self._cast.character, self._used))
        return sorted(
            (person for person in people if person.pronouns in (mention.pronouns, None)),
            key=lambda person: min(abs(m.start - mention.start) for m in self._used[person.id]),
        )

    def of(self, character: Character, mention: Mention) -> tuple[list[str], bool]:
        """The best first, and whether the scene uses them. Another might give away a disguise.

        What has been read comes before what has not, a name before a noun phrase, and a whole
        name gives way to the part of it that the book usually calls them by.
        """
        nearby = self._used.get(character.id, [])
        read = [m for m in nearby if m.end <= mention.start]
        names = self._ranked(read[::-1]) or self._ranked(nearby)
        if names and character.names and set(character.names[0].split()) < set(names[0].split()):
            names.insert(0, character.names[0])  # "Mara saw Tom Reed. Tom was limping."
        is_used = bool(names)
        if self._cast.is_corrected(character):
            names = [name for name in names if name in character.names] or list(character.names)
            is_used = True
        elif not names:
            names = [self._reused(name, is_name=name[0].isupper()) for name in character.names[:1]]
        taken = ("", *names_of(self._narrator))
        names = [name for name in dict.fromkeys(names) if name not in taken]
        return list(filter(self._cast.may_stand, names))[:_MOST_NAMES], is_used

    def _ranked(self, mentions: list[Mention]) -> list[str]:
        used = Counter(
            (m.form == "name", self._reused(self._text[m.start : m.end], is_name=m.form == "name"))
            for m in mentions
        )
        return [name for _, name in sorted(used, key=lambda n: (not n[0], -used[n])) if name]

    def _reused(self, phrase: str, *, is_name: bool) -> str:
        """A name, or a short noun phrase fit to be used again; else nothing."""
        words = phrase.split()
        opener, noun = words[0].lower(), words[-1]
        if is_name:
            return " ".join(words)
        if len(words) < 2 or not noun.replace("-", "").isalpha() or noun in ("one", "other"):
            return ""
        if opener in ("my", "your", "our"):
            owner = "they" if opener == "our" else self._narrator.pronouns
            return f"{THIRD[owner]['determiner']} {noun}"
        if opener in ("his", "her", "their"):
            return f"{opener} {noun}"
        if opener.endswith(("'s", "’s")) and words[0][0].isupper():
            return f"{words[0]} {noun}"
        return f"the {noun}" if opener in _ARTICLES else ""
