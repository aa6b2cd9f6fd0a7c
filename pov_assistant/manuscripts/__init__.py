"""Text, Markdown and Word files, in and out."""

from pov_assistant.manuscripts.exporter import export, open_flags
from pov_assistant.manuscripts.formats import SUFFIXES, Format, format_for
from pov_assistant.manuscripts.manuscript import Manuscript
from pov_assistant.manuscripts.opening import decode_text, read_manuscript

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
