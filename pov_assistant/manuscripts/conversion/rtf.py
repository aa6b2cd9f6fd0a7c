"""Prepares Rich Text for pandoc, which misses heading styles and shows deleted text."""

import re

from pov_assistant import limits

_HEADING_STYLE = re.compile(rb"\{\\s(\d{1,5})\\[^{};]{0,2000}? [Hh]eading ([1-6]);\}")
_STYLE_IN_USE = re.compile(rb"(?<![{\\])\\s(\d{1,5})(?!\d)")
_STYLE_SHEET = re.compile(rb"\{\\stylesheet.*?;\}\s*\}", re.DOTALL)
_FOREIGN_LETTER = re.compile(rb"\\u-?\d+|\\'[0-9a-fA-F]{2}")
_DELETED = re.compile(rb"(?<!\\)\\deleted(?![a-z])")
_NOT_WORDS = re.compile(rb"\\[a-z]{1,32}-?\d* ?|[0-9a-fA-F]{40,}|[{}\r\n]")


def prepare_rtf(data: bytes, name: str) -> bytes:
    if not data.startswith(b"{\\rtf") or not data.rstrip(b"\0\r\n\t ").endswith(b"}"):
        raise ValueError("not a whole Rich Text file")
    limits.check_size(_NOT_WORDS.sub(b"", data).decode("latin-1"))
    data = _DELETED.sub(rb"\\v", data)  # As hidden text, which pandoc leaves out.
    # pandoc writes such letters of a style's name into each paragraph that has the style.
    if sheet := _STYLE_SHEET.match(data, max(data.find(b"{\\stylesheet"), 0)):
        data = data[: sheet.start()] + _FOREIGN_LETTER.sub(b"", sheet[0]) + data[sheet.end() :]
    levels = {style: int(level) - 1 for style, level in _HEADING_STYLE.findall(data)}

    def with_level(use: re.Match[bytes]) -> bytes:
        return use[0] + b"\\outlinelevel%d" % levels[use[1]] if use[1] in levels else use[0]

    return _STYLE_IN_USE.sub(with_level, data)
