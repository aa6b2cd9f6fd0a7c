"""What each form of an old name becomes: "Helen", "Marsh", "Mrs. Marsh", "Nell"."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from pov_assistant.grammar.name_parts import parts_of
from pov_assistant.grammar.spelling import as_written, plainly
from pov_assistant.reading.mentions.names import TITLES, fold
from pov_assistant.records import Edit, Rename, apply_edits

_SIGNS = {"'": r"(?:\\?'|[’ʼ]|&rsquo;|&#39;|&#8217;)", "-": "[-\u2010\u2011]"}
_EDGE_BEFORE = r"(?<![^\W_])(?<![^\W_]['’\u00ad])"
_EDGE_AFTER = r"(?![^\W_]|[\u00ad\u0300-\u036f]|['’][tT]\b)"
"""The "Neil" of "O'Neil" and the "Don" of "Don't" are no words of their own."""
_STAMMER = r"(?P<stammer>(?:[^\W\d_]{1,2}-){1,5}?)??"


class Forms:
    """Finds the forms in a text, whatever their capitals, and words their replacements."""

    def __init__(self, rename: Rename, fullest: str = "") -> None:
        """`fullest` is the character's whole name, for "Helen" to become "Ellen Shaw"."""
        old, new = rename.old, rename.new or rename.old
        if " " not in old and _is_whole(new) and _is_whole(fullest):
            old = _untitled(fullest)[1]
        pairs = dict([*_pairs(old, new), *rename.nicknames])
        self._pairs = {_key(was): (was, now) for was, now in pairs.items() if was != now}
        self.old = sorted((was for was, _ in self._pairs.values()), key=len, reverse=True)
        self.words = {fold(word) for was in self.old for word in was.split()}
        self.covered = {_key(was) for was in pairs}
        """With the forms that stay as they are."""
        forms = "|".join(map(_spellings, self.old)) or "(?!)"
        self._pattern = re.compile(
            rf"{_EDGE_BEFORE}{_STAMMER}(?P<form>{forms})(?P<plural>e?s)??{_EDGE_AFTER}", re.I
        )

    def find(self, text: str, start: int, end: int) -> Iterator[re.Match[str]]:
        """Each has the groups `stammer`, `form` and `plural`."""
        for found in self._pattern.finditer(text, start, end):
            form, plural = found["form"], (found["plural"] or "").lower()
            if _key(form) in self._pairs and plural in ("", _plural_ending(form)):
                yield found

    def apply(self, name: str) -> str:
        """A name of the character's, with the new forms in it."""
        found = self.find(name, 0, len(name))
        return apply_edits(name, (Edit(*each.span(), self.replacement(each)) for each in found))

    def is_lowered(self, found: re.Match[str]) -> bool:
        """Whether it lacks the name's capital: "rose"."""
        return found["form"].islower() and not self._pairs[_key(found["form"])][0].islower()

    def replacement(self, found: re.Match[str]) -> str:
        """The new words, with the capitals, line breaks and stammer of the old."""
        written = found["form"]
        was, now = self._pairs[_key(written)]
        if found["plural"]:
            now += _plural_ending(now)
        if written.isupper() and not was.isupper():
            now = now.upper()
        elif self.is_lowered(found):
            now = now.lower()
        elif written[0].isupper() and was[0].islower():
            now = now[0].upper() + now[1:]
        if "'" in plainly(written):
            now = as_written(plainly(now), written)
        gaps = iter(re.findall(r"\s+", written))
        now = re.sub(" ", lambda _: next(gaps, " "), now)
        sounds = (found["stammer"] or "").split("-")[:-1]
        if all(written.lower().startswith(sound.lower()) for sound in sounds):
            sounds = [now[0] if sound[0].isupper() else now[0].lower() for sound in sounds]
        return "-".join([*sounds, now])


def _pairs(old: str, new: str) -> Iterator[tuple[str, str]]:
    (old_title, was), (new_title, now) = _untitled(old), _untitled(new)
    pairs = {was: now}
    if " " in was and (parts := parts_of(was)).surname:
        others = parts_of(now)
        if was.count(" ") == now.count(" "):  # Middle names.
            words = zip(was.split()[1:-1], now.split()[1:-1], strict=True)
            pairs |= {a: b for a, b in words if a.istitle() and a.isalpha() and b.istitle()}
            pairs = {a: b for a, b in pairs.items() if a not in parts.surname.split()}
        short = f"{others.given} {others.surname}".strip() or now
        pairs |= {parts.given: others.given or now, parts.surname: others.surname}
        pairs.setdefault(f"{parts.given} {parts.surname}".strip(), short)
    pairs = {a: b for a, b in pairs.items() if a and b}
    yield from pairs.items()
    if old_title and new_title != old_title:
        yield from ((f"{old_title} {a}", f"{new_title} {b}".strip()) for a, b in pairs.items())
    yield old, new


def _untitled(name: str) -> tuple[str, str]:
    words = name.split()
    count = next((at for at, word in enumerate(words[:-1]) if fold(word) not in TITLES), -1)
    return " ".join(words[:count]), " ".join(words[count:])


def _is_whole(name: str) -> bool:
    return bool(name and parts_of(name).given and parts_of(name).surname)


def _key(form: str) -> str:
    return " ".join(normalize("NFC", plainly(form).lower()).replace(".", " ").split())


def _spellings(form: str) -> str:
    """A pattern for it. A space may be a line's end, and "Mr." may lack its full stop."""
    *first, last = normalize("NFC", plainly(form)).split()
    gap = r"(?:[^\S\r\n]+|[^\S\r\n]*\r?\n[^\S\r\n]*)"
    stops = [r"\.?" * (fold(word) in TITLES or word.endswith(".")) for word in first]
    before = (_letters(w.rstrip(".")) + stop + gap for w, stop in zip(first, stops, strict=True))
    return "".join([*before, _letters(last)])


def _letters(word: str) -> str:
    """A pattern for a word, however its accents and signs are stored, and wherever it may break."""
    return "(?:\u00ad|&shy;)?".join(
        _SIGNS.get(c) or f"(?:{re.escape(c)}|{re.escape(normalize('NFD', c))})" for c in word
    )


def _plural_ending(name: str) -> str:
    return "es" if name.lower().endswith(("s", "x", "z", "ch", "sh")) else "s"
