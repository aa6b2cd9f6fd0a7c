"""The actions of the start page."""

from functools import partial
from importlib.resources import files

from pov_assistant import pipeline
from pov_assistant.errors import InputError
from pov_assistant.history.stories import Stories
from pov_assistant.reading.layout import suggest_narrators
from pov_assistant.reading.layout.sections import chapters_of
from pov_assistant.records import Layout, Narrator, Settings
from pov_assistant.records.settings import DEFAULT_SELECTOR, SELECTORS
from pov_assistant.records.spans import bounds
from pov_assistant.review.state import Review
from pov_assistant.runtime import DEVICES, Progress, chosen_device, silent, takeover, use_device
from pov_assistant.web.bridge import Action, Later
from pov_assistant.web.story.glancing import glance, preview
from pov_assistant.web.story.prose import Json
from pov_assistant.web.story.sketches import sketch
from pov_assistant.web.story.sources import (
    Source,
    last_opened,
    needs_download,
    title_for,
)
from pov_assistant.web.story.viewpoints import Viewpoints

RECENT = 3
SAMPLE_NARRATOR = Narrator("Mara Quinn", "she", ("Dr. Quinn",))
_TOLD_AS = {
    1: ("“I” or “we”", "“you”"),
    2: ("“you”", "“I”"),
    3: ("mention of that character", "“I”"),
}


def chapter_rows(text: str, layout: Layout) -> list[Json]:
    """For the list in which each chapter is given its narrator."""
    suggested = suggest_narrators(text, layout)
    return [
        {"at": bounds(c), "number": c.number, "label": c.label, "named": suggested.get(at)}
        for at, c in chapters_of(layout).items()
    ]


def device_options() -> Json:
    """For "Run on". With no `device`, nobody has chosen one since the app started."""
    return {"devices": DEVICES, "device": chosen_device(), "takeover": takeover()}


def nothing_to_change(settings: Settings) -> InputError:
    if settings.to_person is None and not settings.changes_tense:
        return InputError("The text has those names and pronouns already: give others.")
    if settings.to_person is None:
        return InputError(
            "The narration, outside dialogue and the chapters left alone, is in that tense "
            "already, so there is nothing to change: choose the other tense, or another person."
        )
    found, other = _TOLD_AS[settings.person]
    return InputError(
        f"The narration has no {found} outside dialogue and the chapters left alone, so there is "
        f"nothing to change: if the story is told as {other}, say so under “Told as”."
    )


class Starting:
    def __init__(self, stories: Stories) -> None:
        self._stories, self._viewpoints = stories, Viewpoints()

    def actions(self) -> list[Action]:
        find = self._viewpoints.find_characters
        return [self.welcome, self.sample, self.inspect, preview, find, self.create]

    def welcome(self) -> Json:
        recent = sorted(self._stories.entries(), key=lambda entry: -entry.updated)[:RECENT]
        options = {"selectors": SELECTORS, "selector": DEFAULT_SELECTOR, **device_options()}
        return {"recent": recent, "options": options}

    def sample(self) -> Json:
        text = files(__package__).joinpath("sample.md").read_text(encoding="utf-8")
        return {"text": text, "narrator": SAMPLE_NARRATOR}

    def inspect(self, source: Source) -> Json | Later:
        if needs_download(source):
            return Later(partial(self._inspect, source))
        return self._inspect(source, silent)

    def _inspect(self, source: Source, progress: Progress) -> Json:
        manuscript, layout = last_opened.open(source, progress)
        words = len(manuscript.text.split())
        rows = chapter_rows(manuscript.text, layout)
        chapters = [
            {**row, "sketch": sketch(manuscript.text[chapter.start : chapter.end])}
            for row, chapter in zip(rows, chapters_of(layout).values(), strict=True)
        ]
        told = glance(manuscript.text, layout)
        return {"words": words, "chapters": chapters, "losses": manuscript.losses, "told": told}

    def create(self, source: Source, settings: Settings, device: str, progress: Progress) -> int:
        settings.check_change()
        manuscript, _ = last_opened.take(source, progress)
        use_device(device)
        known = self._viewpoints.kept_for(settings)
        result = pipeline.run(
            manuscript.text, settings, marks=manuscript.marks, known=known, progress=progress
        )
        self._viewpoints.forget()
        if not result.edits and not any(slot.flag for slot in result.slots):
            raise nothing_to_change(settings)
        progress("Saving", 0, 0)
        title = title_for(manuscript, result.reading.layout)
        return self._stories.create(title, Review.of(manuscript, result)).id
