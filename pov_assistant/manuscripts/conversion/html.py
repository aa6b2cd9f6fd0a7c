"""Turns the italics and bold that style sheets set into tags, since pandoc reads no CSS.

Google Docs, LibreOffice and most e-book tools write italics as `<span class="c3">`.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import cssselect2
import tinycss2
from bs4.dammit import EncodingDetector, UnicodeDammit
from lxml import etree

from pov_assistant import limits
from pov_assistant.errors import InputError
from pov_assistant.manuscripts.encoding import decode_text
from pov_assistant.manuscripts.word.elements import Element

_Appearance = dict[str, bool]
"""Whether text is "em", "strong" or "hidden", as far as that is set."""
_BROWSER_STYLES = """
    i, em, cite, dfn { font-style: italic } b, strong { font-weight: bold }
    del, [hidden] { display: none }
"""
_EMPHASIS = {"i", "em", "cite", "dfn", "b", "strong"}
HEADINGS = tuple(f"h{level}" for level in range(1, 7))
# XHTML closes any tag so. To an HTML parser, the rest of the page would lie inside it.
_EMPTY_TAG = re.compile(r"<(title|script|style|iframe)\b([^<>]{0,2000})/>")
_BOLD = ("bold", "bolder", "600", "700", "800", "900")


def prepare_html(data: bytes, name: str) -> bytes:
    if len(data) > limits.LARGEST_XML or data.count(b"<") > limits.MOST_TAGS:
        raise InputError(
            f"{name} holds more than {limits.LARGEST_XML // 10**6} MB or "
            f"{limits.MOST_TAGS:,} tags: split it into smaller files."
        )
    page = parse_page(data, name)
    limits.check_size(spell_out_styles(page, lambda address: b""))
    return etree.tostring(page, method="html", encoding="utf-8")


def parse_page(data: bytes, name: str) -> Element:
    declared = EncodingDetector.find_declared_encoding(data, is_html=True)
    text = decode_text(data, name, declared)
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    page = etree.fromstring(_EMPTY_TAG.sub(r"<\1\2></\1>", text).encode() + b"\n<p>", parser)
    # Past its limits the parser drops the rest of the page and raises nothing.
    if parser.error_log.filter_from_fatals():
        raise InputError(
            f"{name} nests tags more than 256 deep, or has 10 MB in one piece: "
            "open it and save it as .docx."
        )
    return page


def spell_out_styles(page: Element, linked: Callable[[str], bytes]) -> str:
    """Change a page in place, and return its text. `linked` gives a style sheet by its address."""
    matcher = _matcher([_BROWSER_STYLES, *_style_sheets(page, linked)])
    looks: dict[Element, _Appearance] = {}
    for wrapper in cssselect2.ElementWrapper.from_html_root(page).iter_subtree():
        element = wrapper.etree_element
        look = dict(looks.get(element.getparent(), {}))
        for *_, pseudo_element, properties in matcher.match(wrapper):
            look |= {} if pseudo_element else properties
        looks[element] = look | _properties(element.get("style", ""))
    body = page.find("body")
    etree.strip_elements(body, "script", "style", with_tail=False)
    for element in list(body.iter(etree.Element)):
        _restyle(element, looks[element])
    return " ".join("".join(body.itertext()).split())


def _style_sheets(page: Element, linked: Callable[[str], bytes]) -> Iterator[str]:
    for element in page.iter("style", "link"):
        if element.get("rel", "").lower() == "stylesheet":
            yield UnicodeDammit(linked(element.get("href", "")), ["utf-8"]).unicode_markup or ""
        elif element.text:
            yield element.text


def _matcher(sheets: Iterable[str]) -> cssselect2.Matcher:
    matcher = cssselect2.Matcher()
    for sheet in sheets:
        for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
            if rule.type == "qualified-rule" and (properties := _properties(rule.content)):
                try:
                    selectors = cssselect2.compile_selector_list(rule.prelude)
                except cssselect2.SelectorError:
                    continue  # As a browser does.
                for selector in selectors:
                    matcher.add_selector(selector, properties)
    return matcher


def _properties(declarations: Any) -> _Appearance:
    """The values of `font-style`, `font-weight` and `display: none` among the declarations."""
    found = {}
    for each in tinycss2.parse_blocks_contents(declarations) if declarations else ():
        if each.type != "declaration":
            continue
        words = tinycss2.serialize(each.value).lower().split()
        if each.lower_name in ("font", "font-style") and "inherit" not in words:
            found["em"] = "italic" in words or "oblique" in words
        if each.lower_name in ("font", "font-weight") and "inherit" not in words:
            found["strong"] = any(word in _BOLD for word in words)
        if each.lower_name == "display" and words == ["none"]:
            found["hidden"] = True
    return found


def _restyle(element: Element, look: _Appearance) -> None:
    """Wrap each of the element's own stretches of text in the tags for its look."""
    element.attrib.pop("style", None)
    if look.get("hidden"):
        element.clear(keep_tail=True)
        element.tag = "span"
        return
    if element.tag == "hr":
        element.tag, element.text = "p", "* * *"
    elif element.tag in _EMPHASIS:
        element.tag = "span"
    tags = [name for name in ("em", "strong") if look.get(name)]
    if not tags:
        return
    for child in list(element):
        if (child.tail or "").strip():
            text, child.tail = child.tail, None
            child.addnext(_wrapped(text, tags))
    if (element.text or "").strip():
        text, element.text = element.text, None
        element.insert(0, _wrapped(text, tags))


def _wrapped(text: str, tags: list[str]) -> Element:
    outer = etree.Element(tags[0])
    (etree.SubElement(outer, tags[1]) if tags[1:] else outer).text = text
    return outer
