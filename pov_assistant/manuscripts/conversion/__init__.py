"""Converts OpenDocument, Rich Text, EPUB and HTML to Word, with pandoc.

From there on such a manuscript is a Word file. Each module here first spells out for pandoc what
it would miss in its format, such as italics that only a style sheet sets.
"""

from pov_assistant.errors import InputError
from pov_assistant.manuscripts.archives import refusing
from pov_assistant.manuscripts.conversion.epub import prepare_epub
from pov_assistant.manuscripts.conversion.html import prepare_html
from pov_assistant.manuscripts.conversion.odt import prepare_odt
from pov_assistant.manuscripts.conversion.rtf import prepare_rtf
from pov_assistant.manuscripts.formats import CONVERTED, ConvertedFormat
from pov_assistant.runtime.pandoc import to_word
from pov_assistant.runtime.progress import Progress

_PREPARE = {"odt": prepare_odt, "rtf": prepare_rtf, "epub": prepare_epub, "html": prepare_html}


def convert(data: bytes, format: ConvertedFormat, name: str, progress: Progress) -> bytes:
    way_out = "open it and save it again, or as .docx"
    with refusing(InputError(f"{name} is damaged or is not {CONVERTED[format]}: {way_out}.")):
        prepared = _PREPARE[format](data, name)
    return to_word(prepared, format, name, progress)
