"""Prepares an OpenDocument text for pandoc, which misreads indents and shows hidden text."""

from lxml import etree

from pov_assistant import limits
from pov_assistant.manuscripts.archives import locked, open_archive, repacked

_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_FIRST_LINE_INDENT = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}text-indent"
_XML = etree.XMLParser(resolve_entities=False)


def prepare_odt(data: bytes, name: str) -> bytes:
    archive = open_archive(data, name, (".xml",))
    if b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise locked(name)
    parts = {p: etree.fromstring(archive.read(p), _XML) for p in ("content.xml", "styles.xml")}
    hidden = set()
    for root in parts.values():
        # pandoc takes a paragraph with an indented first line, as most in a novel are, for a quote,
        # and underlining for italics.
        etree.strip_attributes(root, _FIRST_LINE_INDENT, f"{_STYLE}text-underline-style")
        for look in root.iter(f"{_STYLE}text-properties"):
            if look.get(f"{_TEXT}display") == "none":
                hidden.add(look.getparent().get(f"{_STYLE}name", ""))
    content = parts["content.xml"]
    for element in list(content.iter(f"{_TEXT}span", f"{_TEXT}p")):
        if element.get(f"{_TEXT}style-name") in hidden:
            element.clear(keep_tail=True)
    paragraphs = content.iterfind(f".//{_TEXT}p")
    limits.check_size(" ".join("".join(paragraph.itertext()) for paragraph in paragraphs))
    return repacked(archive, {p: etree.tostring(r, encoding="utf-8") for p, r in parts.items()})
