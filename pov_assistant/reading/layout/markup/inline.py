"""Markup inside paragraphs: emphasis, links, code, HTML and addresses.

Markdown libraries give no offsets for these, and an edit needs them.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import merge
from unicodedata import normalize

from pov_assistant.reading.layout.paragraph import Paragraph
from pov_assistant.records import Mark, Quoted, Span
from pov_assistant.records.layout import MarkKind

_URL_END = r"""[^\s<>"“”‘’*`\[\]]{0,2000}[^\s<>"“”'‘’*_`\[\].,;:!?()—…]"""
_ADDRESS = (
    rf"(?<![\w.@+-])(?:(?:https?://|ftp://|mailto:|www\.){_URL_END}"
    r"|[^\W_][\w.+-]{0,63}@[\w-]{1,63}(?:\.[^\W_]{1,63}){1,5}"
    rf"|[a-z\d][a-z\d.-]{{0,63}}\.(?:com|org|net|edu|gov|io|co\.uk)\b(?:/{_URL_END})?"
    r"|[@#][^\W\d_]\w*)"
)
_TAGS = (
    "a|b|i|u|s|p|em|strong|br|hr|span|div|img|sup|sub|small|big|center|font|cite|del|ins|mark"
    "|blockquote|h[1-6]|ul|ol|li|table|tr|td|th"
)
_ADDRESSES = re.compile(rf"(?P<literal>{_ADDRESS})")
_SYNTAX = re.compile(
    r"(?P<escape>\\(?:[!-/:-@\[-`{-~]|(?=[\r\n])))"
    r"|(?P<code>(?<!`)(?P<ticks>`{1,3})(?!`).{1,400}?(?<!`)(?P=ticks)(?!`)|<code>[^<]{0,1000}</code>)"
    r"|(?P<hidden><!--(?:(?!<!--).){0,4000}?-->|\[\^[\w-]{1,30}\]:?|~~(?=\w)|(?<=[\w.,!?])~~"
    r"|!\[[^\[\]]{0,500}\]\([^()]{0,2000}\))"
    rf"|(?P<tag></?(?P<name>{_TAGS}|(?i:i|b|em|p|br)(?=/?>))(?:\s+[\w-]+=[^<>]{{1,500}})?\s?/?>)"
    r"|(?P<link>\[(?=[^\[\]]{1,500}\](?:\([^\s()]|\[[^\[\]]{0,80}\])))"
    r"|(?P<target>\](?:\((?:[^\s()]|\([^\s()]{0,200}\)){1,2000}(?:\s+\"[^\"]{0,200}\")?\)"
    r"|\[[^\[\]]{0,80}\]))"
    rf"|(?P<literal>{_ADDRESS})"
    r"|(?P<run>\*+|_+)",
    re.S,
)
_MAY_HOLD_SYNTAX = re.compile(r"[\\`<\[~*_@#]|://|\.[a-z]{2}")
_UNEVEN = re.compile(
    r"[\s\ufeff\u200b\u2060]{2,}|[^\S ]|[\ufeff\u200b\u2060\xad]|(?P<accented>\w[\u0300-\u036f]+)"
)
_TAG_KINDS: dict[str, MarkKind] = {
    "i": "italic",
    "em": "italic",
    "cite": "italic",
    "b": "bold",
    "strong": "bold",
}
_LONGEST_ITALIC = 12
"""In paragraphs, between an asterisk that opens one and an asterisk that closes another."""


@dataclass(slots=True)
class _Opener:
    start: int
    end: int
    paragraph: int


def read_markdown(text: str, paragraphs: list[Paragraph], leading: list[Mark]) -> list[Mark]:
    """Gives each paragraph its plain text and emphasis, and returns all the marks."""
    marks = list(leading)
    openers: dict[str, list[_Opener]] = {}
    for at, paragraph in enumerate(paragraphs):
        if not paragraph.tight or paragraph.kind != "prose":
            for stack in openers.values():
                stack[:] = [o for o in stack[-1:] if _may_reach(o, paragraphs, at)]
        readable = paragraph.kind not in ("code", "break", "front")
        if readable and _MAY_HOLD_SYNTAX.search(text, paragraph.start, paragraph.end):
            marks += _scan(text, paragraphs, at, openers)
    marks.sort(key=lambda mark: (mark.start, mark.end))
    _hand_out(text, paragraphs, marks)
    return marks


def read_formatted(text: str, paragraphs: list[Paragraph], marks: Sequence[Mark]) -> None:
    """Gives each paragraph of a Word file its plain text, emphasis and style."""
    styles = [mark for mark in marks if mark.kind in ("heading", "quote", "code")]
    for paragraph, own in zip(paragraphs, _by_paragraph(paragraphs, styles), strict=True):
        for mark in own:
            if mark.kind == "code" and not mark.contains(Span(paragraph.start, paragraph.end)):
                paragraph.quoted.append(Quoted(mark.start, mark.end, "literal"))
            elif paragraph.kind == "prose" and mark.kind in ("heading", "quote", "code"):
                paragraph.kind = mark.kind
        if _MAY_HOLD_SYNTAX.search(text, paragraph.start, paragraph.end):
            for found in _ADDRESSES.finditer(text, paragraph.start, paragraph.end):
                paragraph.quoted.append(Quoted(*found.span(), "literal"))
    _hand_out(text, paragraphs, marks)


def _may_reach(opener: _Opener, paragraphs: list[Paragraph], at: int) -> bool:
    return (
        opener.start == paragraphs[opener.paragraph].start
        and at - opener.paragraph <= _LONGEST_ITALIC
        and paragraphs[at].kind == "prose"
    )


def _scan(
    text: str, paragraphs: list[Paragraph], at: int, openers: dict[str, list[_Opener]]
) -> Iterator[Mark]:
    paragraph = paragraphs[at]
    link = None
    for found in _SYNTAX.finditer(text, paragraph.start, paragraph.end):
        start, end = found.span()
        match found.lastgroup:
            case "escape":
                yield Mark(start, start + 1, "markup")
            case "code" | "literal":
                paragraph.quoted.append(Quoted(start, end, "literal"))
            case "hidden":
                yield Mark(start, end, "markup")
            case "link":
                link = start
            case "target" if link is not None:
                yield from (Mark(link, link + 1, "markup"), Mark(start, end, "markup"))
                link = None
            case "tag":
                yield Mark(start, end, "markup")
                name = found["name"].lower()
                if name[0] == "h" and name != "hr" and start == paragraph.start:
                    paragraph.kind = "heading"
                elif kind := _TAG_KINDS.get(name):
                    stack = openers.setdefault(kind, [])
                    if text[start + 1] != "/":
                        stack.append(_Opener(start, end, at))
                    elif stack:
                        yield Mark(stack.pop().end, start, kind)
            case "run" if end - start <= 3:
                stack = openers.setdefault(text[start], [])
                yield from _emphasis(text, _Opener(start, end, at), paragraph, stack)


def _emphasis(
    text: str, run: _Opener, paragraph: Paragraph, stack: list[_Opener]
) -> Iterator[Mark]:
    """Pairs a run of asterisks or underscores with those that are open, or opens with it."""
    before = text[run.start - 1] if run.start > paragraph.start else " "
    after = text[run.end] if run.end < paragraph.end else " "
    in_word = before.isalnum() and after.isalnum()
    if in_word and (text[run.start] == "_" or not stack):
        return  # my_file, f**k, 2*3
    opens = not after.isspace() and not before.isalnum()
    closes = not before.isspace() and not (opens and after.isalnum())
    while closes and stack and run.start < run.end:
        opener = stack[-1]
        far = run.paragraph - opener.paragraph
        if far > _LONGEST_ITALIC or (far and not paragraph.tight and run.end < paragraph.end):
            break
        size = min(opener.end - opener.start, run.end - run.start, 2)
        yield Mark(opener.end - size, opener.end, "markup")
        yield Mark(opener.end, run.start, "bold" if size == 2 else "italic")
        yield Mark(run.start, run.start + size, "markup")
        opener.end -= size
        run.start += size
        opens = False
        if opener.start == opener.end:
            stack.pop()
    if opens:
        del stack[:-3]  # Emphasis nests no deeper, and what does would cost quadratic time.
        stack.append(run)


def _by_paragraph(paragraphs: list[Paragraph], marks: Sequence[Mark]) -> list[list[Mark]]:
    """For each paragraph, the parts of the marks that lie in it. The marks are sorted."""
    parts: list[list[Mark]] = [[] for _ in paragraphs]
    first = 0
    for mark in marks:
        while first < len(paragraphs) and paragraphs[first].end <= mark.start:
            first += 1
        at = first
        while at < len(paragraphs) and paragraphs[at].start < mark.end:
            start, end = max(mark.start, paragraphs[at].start), min(mark.end, paragraphs[at].end)
            if start < end:
                parts[at].append(Mark(start, end, mark.kind))
            at += 1
    return parts


def _hand_out(text: str, paragraphs: list[Paragraph], marks: Sequence[Mark]) -> None:
    emphasis = _by_paragraph(paragraphs, [m for m in marks if m.kind in ("italic", "bold")])
    hidden = _by_paragraph(paragraphs, [m for m in marks if m.kind == "markup"])
    for paragraph, own, syntax in zip(paragraphs, emphasis, hidden, strict=True):
        paragraph.emphasis = own
        paragraph.quoted.sort(key=lambda span: span.start)
        paragraph.set_plain(_evened(_visible(text, paragraph, syntax)))


def _visible(text: str, paragraph: Paragraph, markup: list[Mark]) -> Iterator[tuple[int, str]]:
    at = paragraph.start
    spans: Iterator[Span] = merge(markup, paragraph.quoted, key=lambda span: span.start)
    for span in spans:
        yield at, text[at : span.start]
        if isinstance(span, Quoted) and span.start >= at:
            yield span.start, "x"
        at = max(at, span.end)
    yield at, text[at : paragraph.end]


def _evened(pieces: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The pieces, none empty, with one space for each run of them and one letter for "e" + "¨"."""
    after_space = True
    for start, piece in pieces:
        at, parts = 0, []
        for found in _UNEVEN.finditer(piece):
            parts.append((start + at, piece[at : found.start()]))
            if found["accented"]:
                parts.append((start + found.start(), normalize("NFC", found[0])[0]))
            elif any(character.isspace() for character in found[0]):
                parts.append((start + found.start(), " "))
            at = found.end()
        for offset, part in [*parts, (start + at, piece[at:])]:
            if after_space and part.startswith(" "):
                offset, part = offset + 1, part[1:]
            if part:
                after_space = part.endswith(" ")
                yield offset, part
