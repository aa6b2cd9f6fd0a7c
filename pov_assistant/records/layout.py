"""How a text is laid out, and which parts of it are narration."""

from dataclasses import dataclass
from typing import Literal

from pov_assistant.records.spans import Flag, Span

BlockKind = Literal["prose", "heading", "break", "quote", "code", "message", "letter", "front"]
MarkKind = Literal["italic", "bold", "markup", "escape", "heading", "quote", "code"]
QuotedKind = Literal["speech", "thought", "title", "literal", "note"]


@dataclass(frozen=True, slots=True)
class Block(Span):
    """A paragraph, without the white space around it. Only `prose` can hold narration."""

    kind: BlockKind
    scene: int
    """Counts up through the text, at each heading and scene break."""


@dataclass(frozen=True, slots=True)
class Mark(Span):
    """Formatting, from a Word file or from Markdown.

    `markup` covers characters that are syntax and not prose, such as the asterisks around
    italics or a link's address. `escape` covers one character that is written as a code, such as
    `&rsquo;`. A Word file also marks whole paragraphs as `heading`, `quote` or `code`.
    """

    kind: MarkKind


@dataclass(frozen=True, slots=True)
class Quoted(Span):
    """A part of one prose block that is not narration, with its quotation marks or markup.

    `literal` is code, a web address or an e-mail address. `note` is the author's own.
    """

    kind: QuotedKind


@dataclass(frozen=True, slots=True)
class Chapter(Span):
    title: str
    """Empty for text that stands before any heading."""


@dataclass(frozen=True, slots=True)
class Layout:
    """Each tuple is sorted by start. Chapters cover the text, and no two `quoted` overlap."""

    blocks: tuple[Block, ...]
    chapters: tuple[Chapter, ...]
    marks: tuple[Mark, ...]
    quoted: tuple[Quoted, ...]
    flags: tuple[Flag, ...]
