"""Tells italic thoughts, messages and titles from words that the narrator only stresses."""

import re
from collections.abc import Iterator
from typing import Literal

from pov_assistant.reading.layout import words
from pov_assistant.reading.layout.paragraph import Paragraph
from pov_assistant.records import Flag

_Use = Literal["thought", "title", "stress", "likely thought", "likely stress"]

_CITED = re.compile(rf"\b{words.CITING}(?: (?:back|out|myself|me|him|her|them))?[,:]? $", re.I)
_TAGGED = re.compile(
    rf"[,?!…—]* ?(?:[\w'’]+ ){{1,3}}"
    rf"(?:{words.CITING}|{words.SAYING}|remind\w*|realized?|decided?)\b"
)
_LINKED = re.compile(r"\b(?:and|but|because|that|then|when|if|so|until|since|while|as|or),? $")
# "His *I told you so* look", "a quick *help me*".
_DETERMINED = re.compile(r"\b(?:an?|the|his|her|their|my|your|another|best|usual|little) $")
_OWN_SUBJECT = re.compile(r"\b(?:I|i|[Ww]e|[Yy]ou)\b")
_PERSONAL = re.compile(f"{words.FIRST_PERSON.pattern}|(?i:{words.SECOND_PERSON.pattern})")
_LONG_WORDS = 80
"""More italics than this in a row are a dream, a memory or a letter as often as a thought."""


def find_thoughts(paragraphs: list[Paragraph]) -> list[Flag]:
    """Adds thoughts and titles to the prose paragraphs, and flags the guesses."""
    flags = []
    head, length, personal = None, 0, False
    for at, paragraph in enumerate(paragraphs):
        if paragraph.kind != "prose" or not paragraph.emphasis:
            head, length, personal = None, 0, False
            continue
        plain, whole = paragraph.plain, False
        spoken = paragraph.quoted_mask()
        for start, end in _stretches(paragraph, "italic"):
            if spoken[start] and spoken[end - 1]:
                continue
            reading = _read(plain, start, end)
            if reading in ("thought", "likely thought", "title"):
                paragraph.quote(start, end, "title" if reading == "title" else "thought")
                whole = end - start >= len(plain) - 2
            if reading.startswith("likely") and words.FIRST_PERSON.search(plain, start, end):
                flags.append(_guess(paragraph, start, end, reading))
        _find_bold_messages(paragraphs, at)
        if not whole:
            head, length, personal = None, 0, False
        elif length < _LONG_WORDS or not personal:
            head = head or paragraph
            length += plain.count(" ") + 1
            personal = personal or bool(words.FIRST_PERSON.search(plain))
            if length >= _LONG_WORDS and personal:
                reason = (
                    "This long passage in italics was left as it is, like a thought or a letter. "
                    "If it is a dream or a memory that the narrator tells, it needs changing."
                )
                flags.append(head.flag("A passage in italics", reason, 0.5))
    return flags


def _stretches(paragraph: Paragraph, kind: str) -> Iterator[tuple[int, int]]:
    """The emphasised stretches of plain text, with those that belong together joined."""
    plain = paragraph.plain
    start = end = 0
    for mark in paragraph.emphasis:
        if mark.kind != kind:
            continue
        first, last = paragraph.to_plain(mark.start), paragraph.to_plain(mark.end)
        first += plain[first : first + 1] == " "
        last -= plain[last - 1 : last] == " "
        if first >= last:
            continue
        if end and (first <= end or _belong_together(plain, start, end, first)):
            end = max(end, last)
            continue
        if end:
            yield start, end
        start, end = first, last
    if end:
        yield start, end


def _belong_together(plain: str, start: int, end: int, following: int) -> bool:
    gap = plain[end:following].strip()
    if len(gap) <= 1 and not gap.isalnum():
        return gap in ("", "'", "’") or plain.find(" ", start, end) > 0
    # Inside a thought, a stressed word is set upright: "*I am* not *going back.*"
    inside = _starts_sentence(plain, start) and plain.find(" ", start, end) > 0
    return inside and gap.isalpha() and plain[end - 1].isalnum() and gap not in ("and", "or")


def _starts_sentence(plain: str, start: int) -> bool:
    before = plain[max(start - 40, 0) : start].rstrip(" (")
    return not before or words.ends_sentence(before) or not any(map(str.isalpha, before))


def _read(plain: str, start: int, end: int) -> _Use:
    inner, before, after = (
        plain[start:end],
        plain[max(start - 40, 0) : start],
        plain[end : end + 60],
    )
    own = words.WORD.findall(inner)
    if not own:
        return "stress"
    starts = _starts_sentence(plain, start)
    ends = not after or words.ends_sentence(inner) or after[0] in ".!?…"
    tagged = bool(_TAGGED.match(after)) and (inner[-1] in ",?!…" or after[0] in ",?!")
    cited = bool(_CITED.search(before))
    after_dash = before.rstrip().endswith(tuple(words.DASHES))
    if inner.rstrip(".") in ("Me", "Us") and starts and not tagged and after[:1] != "?":
        return "likely stress"  # "He had not chosen her. *Me.*"
    if starts and (tagged or (ends and not (after_dash and len(own) < 3))):
        return "thought"
    if len(own) == 1:
        return (
            "thought"
            if cited and (before[-2:] in (", ", ": ") or not _is_personal(inner))
            else "stress"
        )
    named = [word for word in own[starts:] if word[0].isupper() and not _OWN_SUBJECT.match(word)]
    if named and words.is_title_case(inner) and not inner.isupper():
        # "*My Tom* would never" is rarer than "*My Ántonia* lay open".
        return "title"
    if before.endswith(", ") and (cited or _is_tag(before) or (ends and _is_capitalised(own[0]))):
        return "thought"
    if (not starts and _is_capitalised(own[0]) and _is_personal(own[0])) or tagged:
        return "thought"
    if _DETERMINED.search(before) and _is_personal(inner):
        return "thought"
    if cited:
        possessed = own[0].lower() in ("my", "our", "your") and len(own) < 4
        return "likely stress" if possessed else "thought"
    if words.ends_sentence(inner) and after[:1] == " " and after[1:2].islower():
        return "thought"
    if _OWN_SUBJECT.search(inner) and len(own) > 2:
        return "likely stress" if _LINKED.search(before) else "likely thought"
    if not starts and _is_capitalised(own[0]) and len(own) > 2 and not inner.isupper():
        return "likely thought"
    return "stress" if len(own) < 6 else "likely thought"


def _is_personal(text: str) -> bool:
    return bool(_PERSONAL.search(text))


def _is_capitalised(word: str) -> bool:
    return word[0].isupper() and not word.isupper() and word[:2] not in ("I'", "I’")


def _is_tag(before: str) -> bool:
    """Whether the words end in a tag: "*I am calm,* I told myself firmly,"."""
    return bool(re.search(rf"\b(?:I|you) (?:{words.CITING}|{words.SAYING})\b[^.!?]*$", before))


def _guess(paragraph: Paragraph, start: int, end: int, reading: _Use) -> Flag:
    reason = (
        "These italics were read as a thought or a quotation and left as they are; "
        "if they only add stress, they need changing."
        if reading == "likely thought"
        else "These italics were read as narration with stress on it; "
        "if they are a thought, they should stay as they were."
    )
    span = paragraph.to_source(start, min(end, start + 60))
    return Flag(*span, reason, "Thought or emphasis?", 0.5)


def _find_bold_messages(paragraphs: list[Paragraph], at: int) -> None:
    """Many writers set text messages in bold. With no phone about, bold is only stress."""
    paragraph = paragraphs[at]
    stretches = list(_stretches(paragraph, "bold"))
    if not stretches:
        return
    earlier = paragraphs[max(at - 2, 0) : at]
    texting = any(words.PHONE.search(p.plain) for p in [*earlier, paragraph]) or any(
        any(q.kind == "thought" for q in p.quoted) and any(m.kind == "bold" for m in p.emphasis)
        for p in earlier
    )
    for start, end in stretches if texting else ():
        if _read(paragraph.plain, start, end) == "thought":
            paragraph.quote(start, end, "thought")
