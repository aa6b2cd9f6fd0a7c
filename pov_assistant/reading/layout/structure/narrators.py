"""Finds the narrators that a book's headings name: "Chapter 3: Mara", or just "MARA"."""

import re
from collections import Counter
from unicodedata import normalize

from pov_assistant.reading.layout import shapes, words
from pov_assistant.records import Layout

_PARTS = re.compile(r" ?[:·|,()\[\]—–~] ?| - |(?<!Mr)(?<!Mrs)(?<!Ms)(?<!Dr)\. ")
_POINT_OF_VIEW = re.compile(r"(?:['’]s?)? ?\b(?:p\.?o\.?v\b\.?|point of view) ?", re.I)
_NOT_A_NAME = re.compile(
    rf"{words.WEEKDAY}|{words.DIVISION}|{words.NAMED_SECTION}|{words.NUMBER_WORD}|the|an?|of|in"
    r"|now|then|before|after|present|past|today|later|earlier|day|night|morning|evening|end"
    r"|spring|autumn|fall|winter|summer|home|years?|months?|ago|i|me|my|you|dear|him|her",
    re.I,
)
_CAPITALISED = re.compile(r"\b[^\W\d_a-z][^\W\d_]+")
_PLACED = re.compile(r"\b(?:in|near|into|towards?) ([^\W\d_a-z][^\W\d_]+)(?![\w'’])")


def suggest_narrators(text: str, layout: Layout) -> dict[int, str]:
    """The narrator's name by index into `layout.chapters`; empty if the headings name none."""
    titled = {at: chapter.title for at, chapter in enumerate(layout.chapters) if chapter.title}
    named = {at: names for at, title in titled.items() if (names := names_in_heading(title))}
    if len(named) < 2:
        return {}
    prose = " ".join(text[b.start : b.end] for b in layout.blocks if b.kind == "prose")
    prose = normalize("NFC", prose)
    uses, placed = Counter(_CAPITALISED.findall(prose)), Counter(_PLACED.findall(prose))
    common = set(re.findall(r"\b[a-z]+\b", prose))
    headed = Counter(name for names in named.values() for name in names)

    def is_narrator(name: str, title: str) -> bool:
        first = name.split()[0]
        if _POINT_OF_VIEW.search(title):
            return True
        if placed[first] * 3 > uses[first]:
            return False  # "in Paris"
        if headed[name] > 1:
            return uses[first] > 0 or first.lower() not in common
        # Titles such as "Storm" and "Aunt Polly" name no narrator. Only a short text, in which
        # no turn has come round yet, is trusted on a name that heads one chapter.
        return uses[first] > 0 and first.lower() not in common and (recurring or few)

    recurring = sum(count for count in headed.values() if count > 1) * 2 > len(titled)
    few = len(titled) <= 4 and len(named) >= len(titled) - 1
    found = {}
    for at, names in named.items():
        if likely := [name for name in names if is_narrator(name, titled[at])]:
            found[at] = max(likely, key=lambda name: uses[name.split()[0]])
    return found if len(set(found.values())) > 1 and len(found) * 2 >= len(titled) else {}


def names_in_heading(title: str) -> list[str]:
    """The parts of a chapter's title that could be somebody's name."""
    names = []
    for line in title.split(" · "):
        own = shapes.heading_title(line)
        for part in _PARTS.split(_POINT_OF_VIEW.sub("", line if own is None else own)):
            parts = part.split()
            if 0 < len(parts) <= 3 and all(map(_may_be_name, parts)):
                uniform = part.isupper() or part.islower()
                names.append(" ".join(parts).title() if uniform else " ".join(parts))
    return names


def _may_be_name(word: str) -> bool:
    letters = re.sub(r"[-'’.]", "", word)
    return letters.isalpha() and not _NOT_A_NAME.fullmatch(word) and word[-2:] not in ("'s", "’s")
