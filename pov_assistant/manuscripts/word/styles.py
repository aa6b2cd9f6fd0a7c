"""What a paragraph or run looks like, whether that is set directly or by a style."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn

from pov_assistant.manuscripts.word.elements import (
    PARAGRAPH_FORMAT,
    RUN_FORMAT,
    Element,
    value_of,
)
from pov_assistant.manuscripts.word.package import related_xml

# Built-in styles keep their English names in the file, whatever the language of Word.
_KINDS = {
    "contents": re.compile(r"(toc|contents) ?(\d|heading)$"),
    "heading": re.compile(r"heading ?\d$|(sub)?title$|(chapter|part) ?(title|head|name|number)"),
    "quote": re.compile(r".*(quot|epigraph|extract|block ?text|\bverse\b|\bpoem\b|\bpoetry\b)"),
    "code": re.compile(r".*(\bcode\b|sourcecode|preformatted|verbatim)"),
}
_OFF = ("0", "false", "off")
_LEVELS = {str(level): level + 1 for level in range(9)}
_DEEPEST_STYLE = 50


@dataclass(frozen=True, slots=True)
class Look:
    kind: str | None = None
    """A key of `_KINDS`."""
    italic: bool = False
    bold: bool = False
    hidden: bool = False
    level: int = 1
    """Of a heading."""
    indent: int = 0
    """Of the lines after the first, in twentieths of a point."""
    hanging: bool = False
    listed: bool = False
    drop_cap: bool = False


class Styles:
    def __init__(self, document: Document) -> None:
        roots = related_xml(document, RELATIONSHIP_TYPE.STYLES)
        styles = [style for root in roots for style in root.iterchildren(qn("w:style"))]
        self._styles = {style.get(qn("w:styleId")): style for style in styles}
        self._looks: dict[str | None, Look] = {}
        self._default = next(
            (
                style.get(qn("w:styleId"))
                for style in styles
                if style.get(qn("w:type")) == "paragraph"
                and style.get(qn("w:default"), "0") not in _OFF
            ),
            None,
        )

    def of_paragraph(self, paragraph: Element) -> Look:
        direct = paragraph.find(PARAGRAPH_FORMAT)
        look = self._of_style(value_of(direct, "w:pStyle") or self._default)
        return _with_paragraph_format(look, direct)

    def of_run(self, run: Element, paragraph: Look) -> Look:
        """Only a run's `italic`, `bold`, `hidden` and `kind` mean anything."""
        direct = run.find(RUN_FORMAT)
        if direct is None:
            return Look(None, paragraph.italic, paragraph.bold, paragraph.hidden)
        style = self._of_style(value_of(direct, "w:rStyle"))
        # Styles toggle: Emphasis inside an italic paragraph is upright (ECMA-376, 17.7.3).
        look = Look(style.kind, style.italic != paragraph.italic, style.bold != paragraph.bold)
        return _with_run_format(replace(look, hidden=style.hidden != paragraph.hidden), direct)

    def _of_style(self, style_id: str | None) -> Look:
        if style_id not in self._looks:
            # Some programs use a built-in style without defining it.
            look = _with_name(Look(), None if style_id in self._styles else style_id)
            for style in reversed(list(self._lineage(style_id))):
                look = _with_name(look, value_of(style, "w:name"))
                look = _with_paragraph_format(look, style.find(PARAGRAPH_FORMAT))
                look = _with_run_format(look, style.find(RUN_FORMAT))
            self._looks[style_id] = look
        return self._looks[style_id]

    def _lineage(self, style_id: str | None) -> Iterator[Element]:
        for _ in range(_DEEPEST_STYLE):
            if style_id is None or (style := self._styles.get(style_id)) is None:
                return
            yield style
            style_id = value_of(style, "w:basedOn")


def _with_name(look: Look, name: str | None) -> Look:
    name = (name or "")[:255].lower()
    if level := re.fullmatch(r"heading ?([1-9])", name):
        look = replace(look, level=int(level[1]))
    kind = next((kind for kind, pattern in _KINDS.items() if pattern.match(name)), look.kind)
    return replace(look, kind=kind)


def _with_run_format(look: Look, format: Element | None) -> Look:
    if (italic := value_of(format, "w:i")) is not None:
        look = replace(look, italic=italic not in _OFF)
    if (bold := value_of(format, "w:b")) is not None:
        look = replace(look, bold=bold not in _OFF)
    if (hidden := value_of(format, "w:vanish")) is not None:
        look = replace(look, hidden=hidden not in _OFF)
    return look


def _with_paragraph_format(look: Look, format: Element | None) -> Look:
    if format is None:
        return look
    if (level := value_of(format, "w:outlineLvl")) is not None:
        # Level 9 is body text.
        if level != "9" and look.kind != "contents":
            look = replace(look, kind="heading", level=_LEVELS.get(level, 1))
        elif look.kind == "heading":
            look = replace(look, kind=None)
    if (indents := format.find(qn("w:ind"))) is not None:
        left = indents.get(qn("w:left")) or indents.get(qn("w:start")) or ""
        if number := re.fullmatch(r"(-?\d{1,9})(\.\d*)?", left):
            look = replace(look, indent=int(number[1]))
        look = replace(look, hanging=indents.get(qn("w:hanging"), "0") != "0")
    if (numbering := format.find(qn("w:numPr"))) is not None:
        look = replace(look, listed=value_of(numbering, "w:numId") != "0")
    if (frame := format.find(qn("w:framePr"))) is not None:
        look = replace(look, drop_cap=frame.get(qn("w:dropCap")) in ("drop", "margin"))
    return look
