"""A writer's file, as the pipeline needs it and as it came."""

from dataclasses import dataclass, field

from pov_assistant.manuscripts.formats import Format
from pov_assistant.records import Flag, Mark


@dataclass(frozen=True, slots=True)
class Manuscript:
    name: str
    format: Format
    text: str = field(repr=False)
    """A Word file has a blank line between paragraphs, and its tracked changes accepted."""
    marks: tuple[Mark, ...] | None = field(repr=False)
    """A Word file's formatting, sorted by start. None for text and Markdown."""
    flags: tuple[Flag, ...] = field(repr=False)
    """First person in the parts of a Word file that are not in `text`, such as footnotes."""
    data: bytes = field(repr=False)
    """The file itself, from which a Word file is exported."""
    second_person_flags: tuple[Flag, ...] = field(default=(), repr=False)
    """What takes the place of `flags` for a story told as "you"."""
