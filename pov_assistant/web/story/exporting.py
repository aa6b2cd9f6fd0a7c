"""The actions that hand a story back."""

import re

from pov_assistant.history.errors import ConflictError
from pov_assistant.history.stories import Stories, Story
from pov_assistant.manuscripts import SUFFIXES, Format, export
from pov_assistant.records import Settings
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
        is_tracked = format == "docx" and tracked
        note = ", ".join([*_changed(review.result.settings), *["tracked"] * is_tracked])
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


def _changed(settings: Settings) -> list[str]:
    """What a rewrite changes, for a file's name."""
    changes = []
    if settings.to_person:
        changes.append(f"{('first', 'second', 'third')[settings.to_person - 1]} person")
    asked = {settings.to_tense, *(passage.to_tense for passage in settings.passages)}
    if tenses := [tense for tense in ("past", "present") if tense in asked]:
        changes.append(f"{' and '.join(tenses)} tense")
    return changes + ["renamed"] * bool(settings.renames)
