"""Reads writers' files, and writes text, Markdown and Word."""

from pov_assistant.manuscripts.encoding import decode_text
from pov_assistant.manuscripts.exporter import export, open_flags
from pov_assistant.manuscripts.formats import SUFFIXES, Format, format_for
from pov_assistant.manuscripts.manuscript import Manuscript
from pov_assistant.manuscripts.opening import read_manuscript

__all__ = [
    "SUFFIXES",
    "Format",
    "Manuscript",
    "decode_text",
    "export",
    "format_for",
    "open_flags",
    "read_manuscript",
]
