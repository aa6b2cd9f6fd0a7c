"""Reads the markup of all paragraphs, and pairs the tags and signs that may span several."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pov_assistant.reading.layout.markup.dialects import ADDRESS
from pov_assistant.reading.layout.markup.markdown import parse_inline
from pov_assistant.reading.layout.markup.plain_text import by_paragraph, set_plain_texts
from pov_assistant.reading.layout.paragraph import Paragraph
from pov_assistant.records import Mark, Quoted, Span
from pov_assistant.records.layout import MarkKind

_MAY_HOLD_SYNTAX = re.compile(r"[\\`<\[~*_@#&%{]|://|\.[a-z]{2}")
_TAG_NAME = re.compile(r".(/?)(\w+)")
_TAG_KINDS: dict[str, MarkKind] = {
    "i": "italic",
    "em": "italic",
    "cite": "italic",
    "b": "bold",
    "strong": "bold",
    "code": "code",
}
_ITALIC_STYLE = re.compile(r"font-style: ?italic")
_SIGN_KINDS: dict[int, list[MarkKind]] = {1: ["italic"], 2: ["bold"], 3: ["italic", "bold"]}
_LONGEST_ITALIC = 12
"""In paragraphs, between an asterisk that opens one and an asterisk that closes another."""


@dataclass(frozen=True, slots=True)
class _Opener(Span):
    paragraph: int


def read_markdown(text: str, paragraphs: list[Paragraph], leading: list[Mark]) -> list[Mark]:
    """Gives each paragraph its plain text and emphasis, and returns all the marks."""
    marks = list(leading)
    pairing = _Pairing(text, paragraphs)
    for at, paragraph in enumerate(paragraphs):
        pairing.enter(at)
        readable = paragraph.kind not in ("code", "break", "front")
        if readable and _MAY_HOLD_SYNTAX.search(text, paragraph.start, paragraph.end):
            found = parse_inline(text[paragraph.start : paragraph.end], paragraph.start)
            paragraph.quoted += (Quoted(span.start, span.end, "literal") for span in found.literals)
            marks += found.marks
            marks += (mark for tag in found.tags for mark in pairing.tag(tag, at))
            marks += (mark for run in found.loose for mark in pairing.signs(run, at))
    marks.sort(key=lambda mark: (mark.start, mark.end))
    set_plain_texts(text, paragraphs, marks)
    return marks


def read_formatted(text: str, paragraphs: list[Paragraph], marks: Sequence[Mark]) -> None:
    """Gives each paragraph of a Word file its plain text, emphasis and style."""
    styles = [mark for mark in marks if mark.kind in ("heading", "quote", "code")]
    for paragraph, own in zip(paragraphs, by_paragraph(paragraphs, styles), strict=True):
        for mark in own:
            if mark.kind == "code" and not mark.contains(Span(paragraph.start, paragraph.end)):
                paragraph.quoted.append(Quoted(mark.start, mark.end, "literal"))
            elif paragraph.kind == "prose" and mark.kind in ("heading", "quote", "code"):
                paragraph.kind = mark.kind
        if _MAY_HOLD_SYNTAX.search(text, paragraph.start, paragraph.end):
            for found in ADDRESS.finditer(text, paragraph.start, paragraph.end):
                paragraph.quoted.append(Quoted(*found.span(), "literal"))
    set_plain_texts(text, paragraphs, marks)


@dataclass
class _Pairing:
    text: str
    paragraphs: list[Paragraph]
    openers: dict[str, _Opener] = field(default_factory=dict)
    """By the name of the tag, or by the signs."""

    def enter(self, at: int) -> None:
        """Drops what cannot reach this paragraph. Only what opens one goes past a blank line."""
        paragraph = self.paragraphs[at]
        self.openers = {
            name: opener
            for name, opener in self.openers.items()
            if paragraph.kind == "prose"
            and at - opener.paragraph <= _LONGEST_ITALIC
            and (paragraph.tight or opener.start == self.paragraphs[opener.paragraph].start)
        }

    def tag(self, tag: Span, at: int) -> Iterator[Mark]:
        yield Mark(tag.start, tag.end, "markup")
        paragraph, written = self.paragraphs[at], self.text[tag.start : tag.end].lower()
        closes, name = _TAG_NAME.findall(written)[0]
        if re.fullmatch(r"h\d", name) and tag.start == paragraph.start:
            paragraph.kind = "heading"
        elif not closes:
            if name in _TAG_KINDS or _ITALIC_STYLE.search(written):
                self.openers[name] = _Opener(tag.start, tag.end, at)
        elif opener := self.openers.pop(name, None):
            if name != "code":
                yield Mark(opener.end, tag.start, _TAG_KINDS.get(name, "italic"))
            elif opener.paragraph == at:
                paragraph.quoted.append(Quoted(opener.start, tag.end, "literal"))

    def signs(self, run: Span, at: int) -> Iterator[Mark]:
        """Pairs what Markdown's rules leave over: italics across paragraphs, and "*No—*I ran"."""
        paragraph, signs = self.paragraphs[at], self.text[run.start : run.end]
        before = self.text[run.start - 1] if run.start > paragraph.start else " "
        after = self.text[run.end] if run.end < paragraph.end else " "
        if (before.isalnum() and after.isalnum()) or len(signs) not in _SIGN_KINDS:
            return
        opener = self.openers.get(signs)
        if opener and not before.isspace() and before not in "([“‘":
            if opener.paragraph == at or paragraph.tight or run.end == paragraph.end:
                del self.openers[signs]
                yield from (Mark(span.start, span.end, "markup") for span in (opener, run))
                yield from (Mark(opener.end, run.start, kind) for kind in _SIGN_KINDS[len(signs)])
        elif not after.isspace() and not before.isalnum():
            self.openers[signs] = _Opener(run.start, run.end, at)
