"""Novels as plain text, one paragraph a line, from Standard Ebooks and Project Gutenberg."""

import json
import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from pov_assistant.errors import InputError
from training.datafolder.sources import Repository, Sources

_TYPE = "{http://www.idpf.org/2007/ops}type"
_LEFT_OUT = {"epigraph", "noteref", "frontmatter", "backmatter"}
_PARAGRAPHS = {"p", "h1", "h2", "h3", "h4", "h5", "h6", "tr"}
_INVISIBLE = dict.fromkeys(map(ord, "\u2060\u200a\ufeff\u00ad"))
_INDEXED = ("slug", "person", "file", "narrator", "pronouns", "quote_mark")


def build(sources: Sources, books: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for book in books:
        repository = sources.repository(book["source"], book["commit"])
        if "original" in book:
            paragraphs = _gutenberg(repository.read(book["original"]), book)
        else:
            paragraphs = list(_standard_ebook(repository, book.get("dropped", [])))
        yield f"books/{book['file']}", "\n\n".join(paragraphs) + "\n"
    index = [{key: book[key] for key in _INDEXED if key in book} for book in books]
    yield "books/index.json", json.dumps(index, ensure_ascii=False, indent=1)


def unwrap(text: str) -> list[str]:
    """The paragraphs of a text whose lines are wrapped."""
    return [" ".join(words) for part in re.split(r"\n\s*\n", text) if (words := part.split())]


def _gutenberg(text: str, book: dict[str, Any]) -> list[str]:
    """From the headings above the words that open the story to those that close it."""
    paragraphs = unwrap(text.replace("_", ""))
    first = [i for i, words in enumerate(paragraphs) if words.startswith(book["opens"])]
    last = [i for i, words in enumerate(paragraphs) if words.endswith(book["closes"])]
    if not first or not last:
        raise InputError(f"{book['original']} does not open and close as {book['slug']} should.")
    story = paragraphs[first[0] - book["headings"] : last[-1] + 1]
    return ["* * *" if set(words) <= {"*", " "} else words for words in story]


def _standard_ebook(repository: Repository, dropped: list[str]) -> Iterator[str]:
    package = etree.fromstring(repository.read("src/epub/content.opf").encode())
    files = {item.get("id"): item.get("href") for item in package.iterfind(".//{*}item")}
    for entry in package.iterfind(".//{*}itemref"):
        page = etree.fromstring(repository.read(f"src/epub/{files[entry.get('idref')]}").encode())
        body = page.find("{*}body")
        if entry.get("idref").removesuffix(".xhtml") in dropped or _is_left_out(body, dropped):
            continue
        for element in [e for e in body.iterdescendants("{*}*") if _is_left_out(e, dropped)]:
            element.clear(keep_tail=True)
        yield from _paragraphs(body)


def _is_left_out(element: Any, dropped: list[str]) -> bool:
    return bool(_LEFT_OUT & set(element.get(_TYPE, "").split())) or element.get("id") in dropped


def _paragraphs(element: Any) -> Iterator[str]:
    tag = etree.QName(element).localname
    if tag == "hr":
        yield "* * *"
    elif tag not in _PARAGRAPHS:
        for child in element.iterchildren("{*}*"):
            yield from _paragraphs(child)
    elif words := "".join(element.itertext()).translate(_INVISIBLE).split():
        yield " ".join(words)
