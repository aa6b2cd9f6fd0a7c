"""A manuscript as the page sends it: pasted, or as a file."""

from pathlib import PurePath

from pov_assistant.errors import InputError
from pov_assistant.history.entries import LONGEST_TITLE
from pov_assistant.limits import check_size
from pov_assistant.manuscripts import Manuscript, read_manuscript
from pov_assistant.manuscripts.formats import CONVERTED, format_of
from pov_assistant.reading.layout import lay_out
from pov_assistant.records import Layout
from pov_assistant.runtime import Progress, silent
from pov_assistant.runtime.pandoc import pandoc_folder
from pov_assistant.web.bridge import Upload

Source = Upload | str
PASTED = "The pasted text"
TITLE_WORDS = 7


def needs_download(source: Source) -> bool:
    """Whether reading it would first fetch the file converter."""
    is_converted = isinstance(source, Upload) and format_of(source.data, source.name) in CONVERTED
    return is_converted and not pandoc_folder().is_dir()


def read_source(source: Source, progress: Progress = silent) -> Manuscript:
    if isinstance(source, Upload):
        return read_manuscript(source.data, source.name, progress)
    if not source.strip():
        raise InputError("There is no text yet: paste your story, or open a file.")
    check_size(source)
    return read_manuscript(source.encode(), PASTED)


class LastOpened:
    """Keeps the source that the page has just inspected, so that it is not read twice."""

    def __init__(self) -> None:
        self._opened: dict[Source, tuple[Manuscript, Layout]] = {}

    def open(self, source: Source, progress: Progress) -> tuple[Manuscript, Layout]:
        opened = self.take(source, progress)
        self._opened = {source: opened}
        return opened

    def take(self, source: Source, progress: Progress) -> tuple[Manuscript, Layout]:
        """The source, read and laid out. Nothing is kept afterwards."""
        opened, self._opened = self._opened.get(source), {}
        if opened:
            return opened
        manuscript = read_source(source, progress)
        return manuscript, lay_out(manuscript.text, manuscript.marks)


last_opened = LastOpened()


def title_for(manuscript: Manuscript, layout: Layout) -> str:
    """A file's name, or else the first words of the text."""
    if manuscript.name != PASTED and (stem := PurePath(manuscript.name).stem.strip()):
        return stem[:LONGEST_TITLE]
    first = layout.blocks[0] if layout.blocks else layout.chapters[0]
    line = manuscript.text[first.start : first.end].strip().partition("\n")[0]
    words = line.strip("#*_ \r").split(maxsplit=TITLE_WORDS)
    title = " ".join(words[:TITLE_WORDS])[: LONGEST_TITLE - 1]
    return title + "…" * (len(words) > TITLE_WORDS) or "Untitled"
