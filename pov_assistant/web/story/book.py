"""The actions for what is set once for a whole book."""

from dataclasses import replace

from pov_assistant import pipeline
from pov_assistant.history.stories import Stories, Story
from pov_assistant.records import Narrator, Settings
from pov_assistant.records.settings import Thoroughness, Thoughts
from pov_assistant.retelling.person.names import names_of
from pov_assistant.retelling.thoughts import kept_thoughts
from pov_assistant.review import book
from pov_assistant.review.corrections import with_settings
from pov_assistant.runtime import Progress
from pov_assistant.web.bridge import Action
from pov_assistant.web.ranking import ranking
from pov_assistant.web.story.choosing import current
from pov_assistant.web.story.navigation import Cursor
from pov_assistant.web.story.prose import Json
from pov_assistant.web.story.view import view


class BookSettings:
    def __init__(self, stories: Stories) -> None:
        self._stories = stories

    def actions(self) -> list[Action]:
        setting: list[Action] = [self.set_kin, self.set_thoughts, self.bar_descriptions]
        return [self.book, self.everyday_name, self.set_thoroughness, *setting]

    def book(self, id: int) -> Json:
        """The settings with their counts. These go over the whole book, so no choice waits."""
        review = self._stories.open(id).review
        result, settings = review.result, review.result.settings
        thoughts = kept_thoughts(result.reading, replace(settings, thoughts="keep"))
        return {
            "left": book.left_by_step(review),
            "relatives": book.relatives(result) if settings.to_person == 3 else [],
            "pronouns": settings.narrator and settings.narrator.pronouns,
            "thoughts": settings.thoughts,
            "thought_places": sum(not settings.leaves_alone(thought) for thought in thoughts),
            "descriptions": book.descriptions(result),
            "barred": settings.barred_descriptions,
            "offer": book.rate_offer(result),
        }

    def everyday_name(self, name: str, aliases: tuple[str, ...]) -> str:
        """What a narrator with these names would mostly be called."""
        return names_of(Narrator(name, "they", aliases))[0]

    def set_thoroughness(self, cursor: Cursor, step: Thoroughness) -> Json:
        story = current(self._stories, cursor)
        if book.step_of(story.review.result) != step:
            review = story.review.with_result(pipeline.with_thoroughness(story.review.result, step))
            story = self._stories.save(story, review, "how thorough to be")
        return view(story, cursor)

    def set_kin(self, cursor: Cursor, word: str, becomes: str) -> object:
        story = current(self._stories, cursor)
        settings = story.review.result.settings
        others = (pair for pair in settings.kin if pair[0].lower() != word.lower())
        settings = replace(settings, kin=(*others, (word, becomes)))
        return self._rank(story, settings, f"what “{word}” becomes", cursor)

    def set_thoughts(self, cursor: Cursor, thoughts: Thoughts) -> object:
        story = current(self._stories, cursor)
        settings = replace(story.review.result.settings, thoughts=thoughts)
        return self._rank(story, settings, "what becomes of thoughts", cursor)

    def bar_descriptions(self, cursor: Cursor, barred: tuple[str, ...]) -> object:
        story = current(self._stories, cursor)
        settings = replace(story.review.result.settings, barred_descriptions=barred)
        return self._rank(story, settings, "a change of descriptions", cursor)

    def _rank(self, story: Story, settings: Settings, label: str, cursor: Cursor) -> object:
        def work(progress: Progress) -> Json:
            if settings == story.review.result.settings:
                return view(story, cursor)
            review = with_settings(story.review, settings, progress)
            return view(self._stories.save(story, review, label), cursor)

        return ranking(settings, work)
