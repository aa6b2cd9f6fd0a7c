"""A writer's file, as the pipeline needs it and as it came."""

from dataclasses import dataclass, field

from pov_assistant.manuscripts.formats import CONVERTED, ConvertedFormat, Format
from pov_assistant.records import Flag, Mark


@dataclass(frozen=True, slots=True)
class Aside:
    """Text of a Word file that is not in its body: a footnote, a text box, a hidden note."""

    kind: str
    at: int
    """Where in the body it is anchored."""
    text: str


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
    converted_from: ConvertedFormat | None = None
    """The format of the writer's own file, if `data` is a Word file that was made from it."""
    skips_hidden: bool = False
    """Whether `text` lacks a Word file's hidden text. The first release read it as text."""
    asides: tuple[Aside, ...] = field(default=(), repr=False)
    """For a story told in the third person, where a name decides which are flagged."""

    @property
    def losses(self) -> str | None:
        """A notice of what no export will keep, to give before any work is done."""
        if self.converted_from is None:
            return None
        lost = "fonts, spacing, page layout, headers, comments, hidden text and history of changes"
        if self.converted_from in ("epub", "html"):
            lost = "fonts, spacing, colours, hidden text and whatever it links to in other files"
        return (
            f"This is {CONVERTED[self.converted_from]}, and comes back as Word, Markdown or "
            f"text. Its words, headings, italics and bold are kept, but not its {lost}."
        )
