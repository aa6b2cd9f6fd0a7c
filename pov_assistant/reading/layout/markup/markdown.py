"""Finds the inline markup of one paragraph, with pulldown-cmark, which gives source offsets."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any

import pyromark
from lxml.html.defs import tags as html_tags

from pov_assistant.reading.layout.markup import dialects
from pov_assistant.records import Mark, Span
from pov_assistant.records.layout import MarkKind

_PARSER = pyromark.Markdown(
    options=pyromark.Options.ENABLE_STRIKETHROUGH | pyromark.Options.ENABLE_OLD_FOOTNOTES
)
# With this before it, no paragraph can be taken for a list, a heading or a block of HTML.
_LEAD = ". "
_EMPHASIS: dict[str, tuple[MarkKind, int]] = {"Emphasis": ("italic", 1), "Strong": ("bold", 2)}
_HTML_TAG = re.compile(r"</?([a-z][a-z\d]*|[A-Z][A-Z\d]*)(?:\s[^=]*=.*|\s*/?>)")
_SIGNS = re.compile(r"[*_&`\\]")


@dataclass
class InlineMarkup:
    """What was found. Tags and signs are paired later, since they may span paragraphs."""

    marks: list[Mark] = field(default_factory=list)
    literals: list[Span] = field(default_factory=list)
    """Code and addresses."""
    tags: list[Span] = field(default_factory=list)
    """Of HTML, and in square brackets."""
    loose: list[Span] = field(default_factory=list)
    """Runs of asterisks or underscores that pair with nothing in the paragraph."""


class _Ascii(dict[int, str]):
    """A table for `translate`, to a character of the same class that takes one byte."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character.isspace():
            return " "
        if " " < character <= "~":
            return character
        return "x" if unicodedata.category(character)[0] in "LMN" else "."


_ASCII = _Ascii()


def parse_inline(source: str, offset: int) -> InlineMarkup:
    """`source` is a paragraph, which starts at `offset` in the text."""
    found = InlineMarkup()
    masked = list(source.translate(_ASCII))
    for start, end, role in dialects.find_dialect(source):
        masked[start:end] = "." * (end - start)
        if role == "tag":
            found.tags.append(Span(offset + start, offset + end))
        elif role != "signs":
            found.marks.append(Mark(offset + start, offset + end, role))
    addresses = [address.span() for address in dialects.ADDRESS.finditer(source)]
    for start, end in addresses:
        masked[start:end] = _SIGNS.sub("x", "".join(masked[start:end]))
    line = "".join(masked)
    found.marks += (
        Mark(offset + a, offset + b, "markup") for a, b in dialects.find_references(line)
    )
    _Events(_LEAD + line, offset - len(_LEAD), found).read()
    taken = bytearray(len(source))
    for span in (*found.tags, *found.literals, *(m for m in found.marks if m.kind == "markup")):
        taken[span.start - offset : span.end - offset] = b"\1" * (span.end - span.start)
    found.literals += (Span(offset + a, offset + b) for a, b in addresses if not taken[a])
    found.tags.sort(key=lambda tag: tag.start)
    return found


@dataclass
class _Events:
    """Turns the parser's events into marks. Offsets are those of `line` until they are stored."""

    line: str
    shift: int
    found: InlineMarkup
    done: int = 0
    """How far the line has been accounted for."""

    def read(self) -> None:
        whole_until = 0
        for event, place in _PARSER.events_with_range(self.line):
            start, end = max(place["start"], len(_LEAD)), place["end"]
            if start < whole_until or start >= end:
                continue
            kind, detail = _named(event)
            name, about = _named(detail) if kind in ("Start", "End") else (kind, detail)
            is_comment = name == "InlineHtml" and about.startswith("<!--")
            if is_comment or name in ("Image", "FootnoteReference"):
                self._mark(start, end, "markup")
                whole_until = end
            elif name == "Code" or (kind == "Start" and name == "Link" and self.line[start] == "<"):
                self.found.literals.append(self._span(start, end))
                whole_until = end
            elif kind == "Start":
                self._open(name, start, end)
                continue
            elif name == "Link":
                self._mark(max(self.done, start + 1), end, "markup")
            elif name == "InlineHtml":
                # "<Run>" and "a <b and I> c" are prose.
                if (tag := _HTML_TAG.match(about)) and tag[1].lower() in html_tags:
                    self.found.tags.append(self._span(start, end))
            elif name == "Text":
                self._text(about, start, end)
            self.done = end

    def _open(self, name: str, start: int, end: int) -> None:
        kind, size = _EMPHASIS.get(name, (None, 2))
        if name == "Link":
            self._mark(start, start + 1, "markup")
        # Emphasis never starts inside a word: f*ck and sh*t, 2*3*4.
        elif (kind and not self.line[start - 1].isalnum()) or self.line.startswith("~~", start):
            self._mark(start, start + size, "markup")
            self._mark(end - size, end, "markup")
            if kind:
                self._mark(start + size, end - size, kind)

    def _text(self, shown: str, start: int, end: int) -> None:
        loose = self.found.loose
        if start > self.done and self.line[start - 1] == "\\":
            self._mark(start - 1, start, "markup")
            self._mark(start - 1, start + 1, "escape")
        elif self.line[start] == "&" and len(shown) < end - start:
            self._mark(start, end, "escape")
        elif shown in ("*", "_"):
            goes_on = (
                loose and loose[-1].end == start + self.shift and self.line[start - 1] == shown
            )
            first = loose.pop().start - self.shift if goes_on else start
            loose.append(self._span(first, end))

    def _span(self, start: int, end: int) -> Span:
        return Span(start + self.shift, end + self.shift)

    def _mark(self, start: int, end: int, kind: MarkKind) -> None:
        self.found.marks.append(Mark(start + self.shift, end + self.shift, kind))


def _named(event: Any) -> tuple[str, Any]:
    """An event is a name, or a dictionary from its name to its details."""
    return (event, None) if isinstance(event, str) else next(iter(event.items()))
