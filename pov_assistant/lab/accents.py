"""Searching without regard to accents."""

import re
import unicodedata
from collections import defaultdict
from contextlib import suppress
from functools import cache

_COMBINING = "[\\u0300-\\u036f]"


def without_accents(text: str) -> str:
    return re.sub(_COMBINING, "", text).translate(_bases())


def with_any_accents(word: str) -> str:
    """A pattern for the word with or without accents, whether or not they are composed."""
    forms = _forms()
    return "".join(
        f"[{re.escape(letter + forms.get(letter, ''))}]{_COMBINING}*"
        for letter in without_accents(word)
    )


@cache
def _bases() -> dict[int, str]:
    """Unicode's names also cover the letters that do not decompose, such as ø and ł."""
    found = {}
    for code in (*range(0xC0, 0x500), *range(0x1E00, 0x2000)):
        plain, has_accent, _ = unicodedata.name(chr(code), "").partition(" WITH ")
        if has_accent:
            with suppress(KeyError):
                found[code] = unicodedata.lookup(plain)
    return found


@cache
def _forms() -> dict[str, str]:
    forms: dict[str, str] = defaultdict(str)
    for code, plain in _bases().items():
        forms[plain] += chr(code)
    return forms
