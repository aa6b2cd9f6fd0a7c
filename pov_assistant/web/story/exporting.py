"""The actions that hand a story back."""

import re

from pov_assistant.history.stories import Stories
from pov_assistant.manuscripts import SUFFIXES, Format, export
from pov_assistant.web.bridge import Action, download

_UNSAFE_IN_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*…]+')


class Exporting:
    def __init__(self, stories: Stories) -> None:
        self._stories = stories

    def actions(self) -> list[Action]:
        return [self.text, self.file]

    def text(self, id: int) -> str:
        return self._stories.open(id).review.result.text

    def file(self, id: int, format: Format, tracked: bool, comments: bool) -> dict[str, str]:
        story = self._stories.open(id)
        review = story.review
        flags = [flag for doubt in review.open_doubts for flag in doubt.flags] if comments else []
        data = export(
            review.draft.manuscript, review.result, format, tracked=tracked, comments=flags
        )
        # The name differs from the original's, so that saving beside it cannot replace it.
        stem = " ".join(_UNSAFE_IN_NAMES.sub(" ", story.title).split())[:60].strip(". ") or "Story"
        note = "third person, tracked" if format == "docx" and tracked else "third person"
        return download(f"{stem} ({note}){SUFFIXES[format]}", data)
