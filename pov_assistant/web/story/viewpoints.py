"""Finds the cast of a third-person manuscript, from which the start page offers a viewpoint."""

from pov_assistant import pipeline
from pov_assistant.reading.layout.sections import chapters_of
from pov_assistant.records import Reading, Settings
from pov_assistant.retelling.viewpoint.suggestions import leader_of, suggestions
from pov_assistant.runtime import Progress, use_device
from pov_assistant.web.story.prose import Json
from pov_assistant.web.story.sources import Source, last_opened

_READ_AS = Settings(person=3, to_person=None)


class Viewpoints:
    """Keeps the reading that it made until the next rewrite, which then need not read again."""

    def __init__(self) -> None:
        self._reading: Reading | None = None

    def find_characters(self, source: Source, device: str, progress: Progress) -> Json:
        """The characters, and for each chapter the id of the one who seems to hold it."""
        manuscript, layout = last_opened.open(source, progress)
        use_device(device)
        self._reading = reading = pipeline.read(manuscript.text, layout, _READ_AS, progress)
        found = suggestions(reading)
        leaders = [leader_of(reading, chapter, found) for chapter in chapters_of(layout).values()]
        return {"characters": found, "leaders": leaders}

    def kept_for(self, settings: Settings) -> Reading | None:
        """The kept reading, if these settings would read in the same way."""
        return self._reading if pipeline.read_alike(settings, _READ_AS) else None

    def forget(self) -> None:
        self._reading = None
