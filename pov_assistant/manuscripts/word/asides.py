"""Flags the text that a Word file hides or holds outside its body, which is not rewritten."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn

from pov_assistant.manuscripts.manuscript import Aside
from pov_assistant.manuscripts.word.body import WordBody
from pov_assistant.manuscripts.word.elements import ID, PARAGRAPH, TEXT, Element
from pov_assistant.manuscripts.word.package import related_xml
from pov_assistant.records import Flag

NOTES = {
    qn("w:footnoteReference"): ("footnote", RELATIONSHIP_TYPE.FOOTNOTES),
    qn("w:endnoteReference"): ("endnote", RELATIONSHIP_TYPE.ENDNOTES),
    qn("w:commentReference"): ("comment", RELATIONSHIP_TYPE.COMMENTS),
}
_MARGINS = {"page header": RELATIONSHIP_TYPE.HEADER, "page footer": RELATIONSHIP_TYPE.FOOTER}
_PRONOUNS = {
    1: re.compile(r"\b(?:I|us|(?i:me|my|mine|myself|we|our|ours|ourselves))\b"),
    2: re.compile(r"\b(?i:you|your|yours|yourself|yourselves)\b"),
}
# An editor's hundred comments, or the same header in every section, are worth one flag.
_FLAGGED_ONCE = {"comment", "hidden note", *_MARGINS}
_REACH = 40


def find_asides(document: Document, body: WordBody) -> list[Aside]:
    asides = [
        Aside(kind, 0, _text_of(root))
        for kind, relationship in _MARGINS.items()
        for root in related_xml(document, relationship)
    ]
    notes = {
        (tag, note.get(ID)): note
        for tag, (_, relationship) in NOTES.items()
        for root in related_xml(document, relationship)
        for note in root
    }
    for segment in body.objects:
        element = segment.element
        if (note := notes.pop((element.tag, element.get(ID)), None)) is not None:
            asides.append(Aside(NOTES[element.tag][0], segment.start, _text_of(note)))
        elif text := _text_of(element):
            asides.append(Aside("text box", segment.start, text))
    for _, hidden in groupby(body.hidden, key=lambda segment: segment.start):
        segments = list(hidden)
        text = "".join(segment.element.text or " " for segment in segments)
        asides.append(Aside("hidden note", segments[0].start, text))
    return asides


def flag_asides(asides: list[Aside], text: str, *, person: int) -> tuple[Flag, ...]:
    return tuple(sorted(_flags(asides, text, _PRONOUNS[person]), key=lambda flag: flag.start))


def flag_names(asides: Sequence[Aside], text: str, names: Sequence[str]) -> tuple[Flag, ...]:
    """Flags on the asides that use any of these names."""
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return tuple(_flags(asides, text, re.compile(rf"(?<!\w)(?:{either})(?!\w)")))


def _flags(asides: Sequence[Aside], text: str, words: re.Pattern[str]) -> Iterator[Flag]:
    seen = set()
    first_word = re.search(r"\S{1,40}", text)
    for aside in asides:
        found = words.search(aside.text)
        if not found or not first_word or aside.kind in seen:
            continue
        excerpt = _excerpt(aside.text, found)
        if aside.kind in _FLAGGED_ONCE:
            seen.add(aside.kind)
            reason = f"{aside.kind.capitalize()}s are not rewritten, and one says “{excerpt}”."
        else:
            reason = f"The {aside.kind} here is not rewritten, and it says “{excerpt}”."
        span = first_word.span() if aside.at <= first_word.start() else _word_by(text, aside.at)
        yield Flag(*span, reason, f"“{found[0]}” in {_with_article(aside.kind)}")


def _word_by(text: str, at: int) -> tuple[int, int]:
    """The word that ends at this place, or else the one that starts there."""
    if text[at - 1 : at].strip():
        return at - len(text[max(0, at - _REACH) : at].split()[-1]), at
    after = re.compile(r"\S+").search(text, at, at + _REACH)
    return after.span() if after else (at, at)


def _excerpt(text: str, found: re.Match[str]) -> str:
    start, end = max(0, found.start() - _REACH), found.end() + _REACH
    words = text[start:end].split()
    if start > 0:
        words[0] = "…"
    if end < len(text):
        words[-1] = "…"
    return " ".join(words)


def _with_article(kind: str) -> str:
    return f"an {kind}" if kind[0] in "aeiou" else f"a {kind}"


def _text_of(element: Element) -> str:
    # Word stores a text box twice, the second time for older programs.
    if element.tag.endswith("}AlternateContent") and len(element):
        element = element[0]
    parts = element.iter(TEXT, PARAGRAPH, qn("w:tab"), qn("w:br"))
    return "".join(part.text or "" if part.tag == TEXT else " " for part in parts).strip()
