"""Gives a new word the apostrophe and hyphens that the writer used in the old one."""

import re

_APOSTROPHE = re.compile(r"\\'|&(?:rsquo|apos|#0?39|#8217|#x2019|#x27);|['’‘ʼ´`]")
_HYPHEN = re.compile(r"[-\N{HYPHEN}\N{NON-BREAKING HYPHEN}]|&#8209;")
_SOFT_HYPHEN = re.compile(r"(\N{SOFT HYPHEN}|&shy;)")


def apostrophe_in(word: str) -> str:
    """The word's apostrophe as it is written, such as "’" or "&rsquo;"."""
    found = _APOSTROPHE.search(word)
    return found[0] if found else "'"


def as_written(new: str, old: str) -> str:
    """`new`, which has plain signs, with those of `old`: "doesn't" becomes "doesn&rsquo;t"."""
    new = new.replace("'", apostrophe_in(old))
    if hyphen := _HYPHEN.search(old):
        new = new.replace("-", hyphen[0])
    *syllables, _ = _SOFT_HYPHEN.split(old)
    kept = ""
    for syllable, soft in zip(syllables[::2], syllables[1::2], strict=True):
        if not new.startswith(syllable) or new == syllable:
            break
        kept, new = kept + syllable + soft, new[len(syllable) :]
    return kept + new


def plainly(written: str) -> str:
    """The word with a plain apostrophe and hyphens, and no soft hyphens."""
    return _HYPHEN.sub("-", _APOSTROPHE.sub("'", _SOFT_HYPHEN.sub("", written)))
