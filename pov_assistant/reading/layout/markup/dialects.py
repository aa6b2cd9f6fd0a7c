"""Finds what writers type that Markdown does not know, and hides it from the Markdown parser."""

import re
from collections.abc import Iterator
from typing import Literal

_URL_END = r"""[^\s<>"“”‘’*`\[\]]{0,2000}[^\s<>"“”'‘’*_`\[\].,;:!?()—…]"""
ADDRESS = re.compile(
    rf"(?<![\w.@+&-])(?:(?:https?://|ftp://|mailto:|www\.){_URL_END}"
    r"|[^\W_][\w.+-]{0,63}@[\w-]{1,63}(?:\.[^\W_]{1,63}){1,5}"
    rf"|[a-z\d][a-z\d.-]{{0,63}}\.(?:com|org|net|edu|gov|io|co\.uk)\b(?:/{_URL_END})?"
    r"|[@#][^\W\d_]\w*)"
)
_SHORTCODES = (
    "b|i|u|s|m|em|sup|sub|br|hr|new ?page|vspace|footnote|field"  # novelWriter
    "|center|left|right|indent|color|size|font|url|quote|spoiler"  # forums
)
_DIALECT = re.compile(
    rf"(?P<tag>\[/?(?i:{_SHORTCODES})(?:[:=][^\[\]]{{1,500}})?\](?!\())"
    # Obsidian's and CriticMarkup's comments, and a backslash that breaks a line.
    r"|(?P<hidden>%%[^%]{1,4000}%%|\{>>[^{}]{0,4000}<<\}|\\(?=[\r\n]))"
    r"|(?P<ticks>(?<![\\`])`{1,2}(?!`))|(?P<closer>(?<=[^\s\\])''(?![\w']))"
    r"|(?P<signs>\*{4,}|_{4,})"
)
# The parser knows a link by reference only if it is given the whole text.
_REFERENCE = re.compile(r"(\[)[^\[\]]{1,500}(\]\[[^\[\]]{0,80}\])")
_BEFORE_QUOTATION = " \t\r\n([—–-*_~'\""

Role = Literal["tag", "markup", "escape", "signs"]
"""`signs` are ordinary characters that the parser would take for syntax."""


def find_dialect(source: str) -> Iterator[tuple[int, int, Role]]:
    """The start, end and role of each such thing in one paragraph."""
    found = list(_DIALECT.finditer(source))
    ticks = [each for each in found if each["ticks"]]
    quoting = dict(_tex_openers(source, ticks))
    is_tex = any(each[0] == "``" and quoting.get(each.start()) for each in ticks)
    for each in found:
        if each["tag"] or each["hidden"]:
            yield *each.span(), "tag" if each["tag"] else "markup"
        elif quoting.get(each.start()) or (each["closer"] and is_tex):
            yield *each.span(), "escape"
        elif each["signs"] or each.start() in quoting:
            yield *each.span(), "signs"


def find_references(masked: str) -> Iterator[tuple[int, int]]:
    """The brackets and labels of links such as `[my blog][1]`."""
    for link in _REFERENCE.finditer(masked):
        yield from (link.span(1), link.span(2))


def _tex_openers(source: str, ticks: list[re.Match[str]]) -> Iterator[tuple[int, bool]]:
    """The backticks that are not around code: True if they open a quotation, False in "don`t".

    They open one if they stand before a word, and the next like them cannot close code.
    """
    closes_later: dict[str, bool] = {}
    for tick in reversed(ticks):
        before, after = source[tick.start() - 1 : tick.start()], source[tick.end() : tick.end() + 1]
        if before.isalpha() and after.isalpha():
            yield tick.start(), False
            continue
        leads = before in _BEFORE_QUOTATION and (after.isalnum() or after in ("*", "_", ".", "'"))
        if leads and not closes_later.get(tick[0]):
            yield tick.start(), True
        closes_later[tick[0]] = not leads
