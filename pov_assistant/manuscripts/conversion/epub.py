"""Prepares an e-book for pandoc: refuses DRM, and spells out its styles and chapter titles."""

import posixpath
import zipfile
from functools import partial
from urllib.parse import unquote

from lxml import etree

from pov_assistant import limits
from pov_assistant.errors import InputError
from pov_assistant.manuscripts.archives import open_archive, repacked
from pov_assistant.manuscripts.conversion.html import HEADINGS, parse_page, spell_out_styles
from pov_assistant.manuscripts.word.elements import Element

_MARKUP = (".xhtml", ".html", ".htm", ".xml", ".opf", ".ncx", ".css")
_ENCRYPTION = "META-INF/encryption.xml"
# Books without DRM use these two to scramble their fonts.
_FONT_SCRAMBLING = ("http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC")
_XML = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)


def prepare_epub(data: bytes, name: str) -> bytes:
    archive = open_archive(data, name, _MARKUP)
    _refuse_drm(archive, name)
    index = _xml(archive, "META-INF/container.xml").find(".//{*}rootfile").get("full-path")
    package = _xml(archive, index)
    items = {item.get("id"): item for item in package.iter("{*}item")}
    titles = _listed_titles(archive, index, list(items.values()))
    changed, texts = {}, []
    for entry in package.iter("{*}itemref"):
        entry.attrib.pop("linear", None)  # pandoc would leave out a page that is not "linear".
        path = _beside(index, items[entry.get("idref")].get("href"))
        page = parse_page(archive.read(path), name)
        _mark_title(page, titles)
        texts.append(spell_out_styles(page, partial(_style_sheet, archive, path)))
        changed[path] = etree.tostring(page, method="html", encoding="utf-8")
    limits.check_size(" ".join(texts))
    return repacked(archive, changed | {index: etree.tostring(package, encoding="utf-8")})


def _refuse_drm(archive: zipfile.ZipFile, name: str) -> None:
    if _ENCRYPTION in archive.namelist():
        methods = _xml(archive, _ENCRYPTION).iter("{*}EncryptionMethod")
        if any(method.get("Algorithm") not in _FONT_SCRAMBLING for method in methods):
            raise InputError(
                f"{name} is locked with DRM (copy protection), so it cannot be read: "
                "use your own file of the book, or ask its publisher for a copy without DRM."
            )


def _xml(archive: zipfile.ZipFile, path: str) -> Element:
    return etree.fromstring(archive.read(path), _XML)


def _beside(path: str, address: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(address)))


def _style_sheet(archive: zipfile.ZipFile, page: str, address: str) -> bytes:
    path = _beside(page, address)
    return archive.read(path) if path in archive.namelist() else b""


def _listed_titles(archive: zipfile.ZipFile, index: str, items: list[Element]) -> set[str]:
    """The lines of the book's table of contents."""
    titles: set[str] = set()
    for item in items:
        if "nav" in item.get("properties", "").split() or "ncx" in item.get("media-type", ""):
            contents = parse_page(archive.read(_beside(index, item.get("href"))), index)
            titles.update(map(_line, contents.iter("a", "navlabel")))
    return titles


def _mark_title(page: Element, titles: set[str]) -> None:
    """Make a page's first paragraph a heading, if it has none and the contents list that line."""
    first = next((p for p in page.iter("p") if _line(p)), None)
    if first is not None and _line(first) in titles and next(page.iter(*HEADINGS), None) is None:
        first.tag = "h1"


def _line(element: Element) -> str:
    return " ".join("".join(element.itertext()).casefold().split())
