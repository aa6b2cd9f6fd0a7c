"""The names of WordprocessingML, and small ways to make and read its elements."""

import re
from typing import Any

from docx.oxml import OxmlElement
from docx.oxml.ns import qn

Element = Any
"""An lxml element; lxml ships no types."""

PARAGRAPH, PARAGRAPH_FORMAT = qn("w:p"), qn("w:pPr")
RUN, RUN_FORMAT, TEXT = qn("w:r"), qn("w:rPr"), qn("w:t")
ID, VALUE = qn("w:id"), qn("w:val")
INSERTED = (qn("w:ins"), qn("w:moveTo"))
DELETED = (qn("w:del"), qn("w:moveFrom"))

# XML cannot hold these. Plain text has some of them between pages or at its end.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def make(tag: str, *children: Element, **attributes: object) -> Element:
    """`make("ins", run, id=3)` is `<w:ins w:id="3">` around the run."""
    element = OxmlElement(f"w:{tag}", {qn(f"w:{k}"): str(v) for k, v in attributes.items()})
    element.extend(children)
    return element


def make_text(text: str) -> Element:
    element = make("t")
    element.set(qn("xml:space"), "preserve")
    element.text = _FORBIDDEN.sub(" ", text)
    return element


def make_content(text: str) -> list[Element]:
    """The children of a run that shows `text`."""
    return [
        make("tab") if part == "\t" else make("br") if part == "\n" else make_text(part)
        for part in re.split(r"([\t\n])", text)
        if part
    ]


def value_of(parent: Element | None, tag: str) -> str | None:
    """The `w:val` of a child; "" if it has none, and None if there is no such child."""
    child = None if parent is None else parent.find(qn(tag))
    return None if child is None else child.get(VALUE, "")
