"""The actions that hand a story back."""

import re

from pov_assistant.history.errors import ConflictError
from pov_assistant.history.stories import Stories, Story
from pov_assistant.manuscripts import SUFFIXES, Format, export
from pov_assistant.web.bridge import Action, download

_UNSAFE_IN_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*…]+')


class Exporting:
    def __init__(self, stories: Stories) -> None:
        self._stories = stories

    def actions(self) -> list[Action]:
        return [self.text, self.file]

    def text(self, id: int, version: int) -> str:
        return self._shown(id, version).review.result.text

    def file(
        self, id: int, version: int, format: Format, tracked: bool, comments: bool
    ) -> dict[str, str]:
        story = self._shown(id, version)
        review = story.review
        flags = [flag for doubt in review.open_doubts for flag in doubt.flags] if comments else []
        data = export(
            review.draft.manuscript, review.result, format, tracked=tracked, comments=flags
        )
        # The name differs from the original's, so that saving beside it cannot replace it.
        stem = " ".join(_UNSAFE_IN_NAMES.sub(" ", story.title).split())[:60].strip(". ") or "Story"
        note = "third person, tracked" if format == "docx" and tracked else "third person"
        return download(f"{stem} ({note}){SUFFIXES[format]}", data)

    def _shown(self, id: int, version: int) -> Story:
        """The story, provided that it is what the tab shows."""
        story = self._stories.open(id)
        if story.version != version:
            raise ConflictError(
                "This story was changed in another tab, so nothing was exported: "
                "look at the page as it is now, and export again."
            )
        return story
