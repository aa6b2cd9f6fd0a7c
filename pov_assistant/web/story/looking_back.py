"""The actions for a narrator who looks back."""

from dataclasses import replace

from pov_assistant.errors import InputError
from pov_assistant.history.stories import Stories
from pov_assistant.review.choices import with_choice
from pov_assistant.review.corrections import with_settings
from pov_assistant.review.looking_back import hedge_around, without
from pov_assistant.runtime import Progress
from pov_assistant.web.bridge import Action, Later
from pov_assistant.web.story.choosing import current
from pov_assistant.web.story.navigation import Cursor
from pov_assistant.web.story.prose import Json
from pov_assistant.web.story.view import view


class LookingBack:
    def __init__(self, stories: Stories) -> None:
        self._stories = stories

    def actions(self) -> list[Action]:
        return [self.settle_tense, self.drop_hedge]

    def settle_tense(self, cursor: Cursor) -> Later:
        """Put what is stranded in the present into the past."""
        story = current(self._stories, cursor)
        settings = replace(story.review.result.settings, to_tense="past")

        def work(progress: Progress) -> Json:
            review = with_settings(story.review, settings, progress)
            return view(self._stories.save(story, review, "the change to the past"), cursor)

        return Later(work)

    def drop_hedge(self, cursor: Cursor) -> Json:
        """Drop the selected "I think" or "I suppose"."""
        story = current(self._stories, cursor)
        hedge = cursor.selected and hedge_around(story.review.result, cursor.selected)
        if not hedge:
            raise InputError("No bare “I think” is selected: click one, or reword with R.")
        choice = without(story.review.result, hedge)
        review = with_choice(story.review, choice)
        return view(self._stories.save(story, review, "dropping words", choice), cursor, to=choice)
