"""Scenes in which somebody else has the narrator's everyday name: "Tom hands Tom the flask"."""

import re
from collections import defaultdict
from dataclasses import replace

from pov_assistant.records import Flag, Mention, Narrator, Reading, Slot
from pov_assistant.records.reading import NARRATOR
from pov_assistant.retelling.person.names import names_of

_NAMING = re.compile(
    r"\b(?:name(?:\W+s| is| was)|(?:call|nam)\w* (?:me|you|myself|yourself)"
    r"|(?:I|you)(?:\W+(?:m|re)| am| are| was| were)(?: called| named)?|I,)\W+\Z",
    re.IGNORECASE,
)
"""After these, the narrator's name is the narrator's: "They call me Tom"."""
_LONGEST_NAMING = 30
_FIRST_RISK, _LATER_RISK = 0.9, 0.2


class Namesakes:
    """Says which of a narrator's names somebody else bears, scene by scene."""

    def __init__(self, reading: Reading, narrator: Narrator) -> None:
        self._reading, self._narrator, self._names = reading, narrator, names_of(narrator)
        self._taken: dict[int, set[str]] = defaultdict(set)
        text, names = reading.text, set(self._names)
        if " " in narrator.name:
            names.discard(narrator.name)
        for mention in reading.mentions:
            if mention.form == "name" and (name := text[mention.start : mention.end]) in names:
                before = text[max(0, mention.start - _LONGEST_NAMING) : mention.start]
                if mention.character != NARRATOR and not _NAMING.search(before):
                    self._taken[mention.scene].add(name)
        self._scenes = [s for s, taken in self._taken.items() if self._names[0] in taken]

    def names_at(self, mention: Mention) -> list[str]:
        """The narrator's names, best first. Beside a namesake, the shortest free one leads."""
        taken = self._taken.get(mention.scene, ())
        if self._names[0] not in taken:
            return list(self._names)
        return sorted(self._names, key=lambda name: (name in taken, self._names[0] in name.split()))

    def explained(self, index: int, slot: Slot) -> Slot:
        """The narrator's slot, with a flag if it is their first in a scene with a namesake."""
        mentions = self._reading.mentions
        mention, usual = mentions[index], self._names[0]
        if usual not in self._taken.get(mention.scene, ()):
            return slot
        for earlier in (mentions[at] for at in range(index - 1, -1, -1)):
            if earlier.scene != mention.scene:
                break
            if earlier.referent == "narrator":
                return slot
        instead = self.names_at(mention)[0]
        risk = _FIRST_RISK if mention.scene == self._scenes[0] else _LATER_RISK
        reason = f"Someone else in this scene is called {usual}, "
        if instead in self._taken[mention.scene]:
            reason += "and the narrator has no other name: add a surname or an alias."
        else:
            reason += f"so the narrator is {instead} here, and in every such scene."
        if slot.flag and slot.flag.risk > risk:
            return slot
        flag = Flag(slot.start, slot.end, reason, f"Two are called {usual}", risk, "namesake")
        return replace(slot, flag=flag)
