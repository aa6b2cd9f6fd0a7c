"""The actions on the list of decisions that were not kept."""

from dataclasses import replace

from pov_assistant.history.stories import Stories
from pov_assistant.web.bridge import Action
from pov_assistant.web.story.choosing import current
from pov_assistant.web.story.navigation import Cursor
from pov_assistant.web.story.prose import Json
from pov_assistant.web.story.view import view


class LostList:
    def __init__(self, stories: Stories) -> None:
        self._stories = stories

    def actions(self) -> list[Action]:
        return [self.lost, self.clear_lost]

    def lost(self, id: int) -> list[Json]:
        """What the latest change has lost comes first."""
        lines = sorted(self._stories.open(id).review.lost, key=lambda line: -line.batch)
        return [{"what": line.what, "why": line.why, "wrote": line.wrote} for line in lines]

    def clear_lost(self, cursor: Cursor) -> Json:
        story = current(self._stories, cursor)
        cleared = replace(story.review, lost=())
        return view(self._stories.save(story, cleared, "clearing the decisions not kept"), cursor)
