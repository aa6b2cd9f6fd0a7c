"""Reads a character that is written as a code: `&rsquo;`, `\\"`, or TeX's quotation marks."""

import html
import re

_TEX = {"``": "“", "''": "”", "`": "‘"}
CODE = r"&#?\w{1,32};|\\[!-/:-@\[-`{-~]"
"""A pattern for an entity, or a sign after a backslash."""
_CODES = re.compile(CODE)
_CLOSING_TAGS = re.compile(r"</\w+>|\[/\w+\]")


def character_of(code: str) -> str:
    """The one character that a mark of the kind `escape` stands for."""
    return _TEX.get(code) or unescaped(code)[0]


def unescaped(text: str) -> str:
    return _CODES.sub(lambda code: html.unescape(code[0].removeprefix("\\")), text)


def as_shown(ending: str) -> str:
    """The last few characters of a line or quotation, without codes and closing tags."""
    return unescaped(_CLOSING_TAGS.sub("", ending))
