"""The frozen records that pass between the steps of a rewrite. They hold no logic of language.

    text -> Layout -> Reading -> (Settings, Choices) -> Slots -> Edits

Every offset is a code point in the source, which never changes, and every end is exclusive.
"""

from pov_assistant.records.layout import Block, Chapter, Layout, Mark, Quoted
from pov_assistant.records.reading import Character, Likely, Mention, Reading, Verb
from pov_assistant.records.result import Candidate, Choice, Meaning, Rewrite, Slot
from pov_assistant.records.settings import Narrator, Passage, Rename, Settings
from pov_assistant.records.spans import Edit, Flag, Span, apply_edits

__all__ = [
    "Block",
    "Candidate",
    "Chapter",
    "Character",
    "Choice",
    "Edit",
    "Flag",
    "Layout",
    "Likely",
    "Mark",
    "Meaning",
    "Mention",
    "Narrator",
    "Passage",
    "Quoted",
    "Reading",
    "Rename",
    "Rewrite",
    "Settings",
    "Slot",
    "Span",
    "Verb",
    "apply_edits",
]
