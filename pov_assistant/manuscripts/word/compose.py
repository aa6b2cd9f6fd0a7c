"""A new Word document from text or Markdown."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from urllib.parse import quote

import docx
from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Inches, Pt, RGBColor

from pov_assistant.manuscripts.formatting import Formatted, stretches
from pov_assistant.manuscripts.word.body import PARAGRAPH_BREAK, Segment, WordBody
from pov_assistant.manuscripts.word.elements import Element, make, make_content, make_text
from pov_assistant.reading.layout.markup.escapes import CODE, character_of, unescaped
from pov_assistant.records import Block, Edit, Layout, Mark, Span

_STYLES = {
    "prose": "BodyText",
    "heading": "Heading1",
    "break": "SceneBreak",
    "quote": "Quote",
    "code": "SourceCode",
    "message": "BodyText",
    "letter": "BodyText",
    "front": "Normal",
}
_LINE_END = re.compile(r"\r\n|[\n\r\u2028]")
_PART = re.compile(r"(?P<end>\r\n|[\n\r\u2028])|\t|[^\t\n\r\u2028]+")
_ONE_CODE = re.compile(rf"{CODE}|``|''|.")
_SHORTEST_WRAPPED_LINE = 45
_HEADING_SIGNS = re.compile("#{1,6}")
_WEB_TARGET = re.compile(r"\]\(((?:https?://|mailto:)\S+)(?:\s.*)?\)", re.DOTALL)
_KEPT_MARKUP = re.compile(
    r"!?\[(?!/?[ib]\])|\]|~~|[%@{]|<!--|</?(?:a|br|img|del|s)\b", re.IGNORECASE
)
_URL_SIGNS = "%/:?#[]@!$&'()*+,;="


def compose(source: str, layout: Layout) -> tuple[Document, WordBody]:
    """The source as a document, and its segments. Markup and wrapping leave gaps between them."""
    document = _blank_document()
    body = WordBody(source)
    section = document.element.body[-1]
    marks, links = _understood(source, layout.marks)
    starts = [block.start for block in layout.blocks[1:]]
    for index, (block, parts) in enumerate(stretches(layout.blocks, marks)):
        paragraph = make("p", make("pPr", make("pStyle", val=_style(source, block))))
        section.addprevious(paragraph)
        body.segments += _fill(paragraph, source, block, parts)
        end = starts[index] if index < len(starts) else block.end
        body.segments.append(Segment(block.end, end, paragraph))
    for span, address in links:
        _link(body.segments, span, address)
    return document, body


def unwrapped(edit: Edit) -> Edit:
    """The edit without the line ends of hard wrapping, and with its codes read."""
    paragraphs = _LINE_END.sub("\n", unescaped(edit.replacement)).split(PARAGRAPH_BREAK)
    text = PARAGRAPH_BREAK.join(paragraph.replace("\n", " ") for paragraph in paragraphs)
    return Edit(edit.start, edit.end, text)


def _understood(source: str, marks: Sequence[Mark]) -> tuple[list[Mark], list[tuple[Span, str]]]:
    """The marks that Word's formatting can stand for, and the web links.

    Other markup, such as a picture or a note's number, stays as it was typed.
    """
    understood, links, bracket = [], [], None
    for mark in marks:
        syntax = source[mark.start : mark.end] if mark.kind == "markup" else ""
        if syntax == "[":
            bracket = mark
        elif bracket and (target := _WEB_TARGET.match(syntax)):
            understood += [bracket, mark]
            links.append((Span(bracket.end, mark.start), target[1]))
        elif not _KEPT_MARKUP.match(syntax):
            understood.append(mark)
    return understood, links


def _link(segments: list[Segment], span: Span, address: str) -> None:
    first, last = (
        bisect_left(segments, at, key=lambda p: p.start) for at in (span.start, span.end)
    )
    if runs := [segment.element.getparent() for segment in segments[first:last]]:
        link = make("fldSimple", instr=f'HYPERLINK "{quote(address, safe=_URL_SIGNS)}"')
        runs[0].addprevious(link)
        link.extend(runs)


def _style(source: str, block: Block) -> str:
    if block.kind == "heading" and (signs := _HEADING_SIGNS.match(source, block.start)):
        return f"Heading{len(signs[0])}"
    return _STYLES[block.kind]


def _fill(
    paragraph: Element, source: str, block: Block, parts: list[Formatted]
) -> Iterator[Segment]:
    line_start, at_line_start = block.start, False
    for span, kinds in parts:
        if "markup" in kinds and block.kind != "break":
            continue
        if "escape" in kinds:
            yield from _characters(paragraph, source, span, kinds)
            continue
        for part in _PART.finditer(source, span.start, span.end):
            start, end, text = part.start(), part.end(), part[0]
            if part["end"]:
                text = "\n" if _keeps_line_end(source[line_start:start], block) else " "
                line_start, at_line_start, end = end, True, start + 1
            elif at_line_start and block.kind != "code":
                text = text.lstrip()
                start, at_line_start = end - len(text), not text
            if text:
                [content] = make_content(text)
                paragraph.append(make("r", *_format(kinds), content))
                yield Segment(start, end, content)


def _characters(
    paragraph: Element, source: str, span: Span, kinds: frozenset[str]
) -> Iterator[Segment]:
    """A run for each character of a stretch that is written in codes."""
    for code in _ONE_CODE.finditer(source, span.start, span.end):
        content = make_text(character_of(code[0]))
        paragraph.append(make("r", *_format(kinds), content))
        yield Segment(*code.span(), content)


def _keeps_line_end(line: str, block: Block) -> bool:
    """Whether a line end is meant, as in verse or an address, and not left by wrapping."""
    if block.kind == "prose":
        return False
    return block.kind in ("code", "message") or len(line.strip()) < _SHORTEST_WRAPPED_LINE


def _format(kinds: frozenset[str]) -> list[Element]:
    children = [make(tag) for kind, tag in (("bold", "b"), ("italic", "i")) if kind in kinds]
    return [make("rPr", *children)] if children else []


def _blank_document() -> Document:
    """python-docx's template, restyled as a plain manuscript."""
    document = docx.Document()
    about = document.core_properties
    about.author = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    styles = document.styles
    styles["Normal"].font.name, styles["Normal"].font.size = "Times New Roman", Pt(12)
    prose = styles["Body Text"].paragraph_format
    prose.first_line_indent, prose.line_spacing, prose.space_after = Inches(0.5), 1.5, Pt(0)
    for heading in (styles[f"Heading {level}"] for level in range(1, 7)):
        heading.font.color.rgb, heading.paragraph_format.space_after = RGBColor(0, 0, 0), Pt(12)
    quote = styles["Quote"]
    quote.font.italic, quote.paragraph_format.left_indent = False, Inches(0.5)
    scene_break = styles.add_style("Scene Break", styles["Normal"].type)
    scene_break.base_style = styles["Normal"]
    scene_break.paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    styles.add_style("Source Code", styles["Normal"].type).font.name = "Courier New"
    return document
