"""The actions with which a writer overrules the rewrite. Each is saved before it is answered."""

from dataclasses import replace

from pov_assistant.errors import InputError
from pov_assistant.history.stories import Stories, Story
from pov_assistant.records import Choice, Span
from pov_assistant.records.spans import bounds, overlapping
from pov_assistant.review.choices import with_choice, without_choice
from pov_assistant.review.excerpts import whole_words
from pov_assistant.review.state import Review
from pov_assistant.review.who import keeping_person, with_person
from pov_assistant.runtime import Progress, silent
from pov_assistant.web.bridge import Action
from pov_assistant.web.ranking import ranking
from pov_assistant.web.story.items import Item, item_at
from pov_assistant.web.story.navigation import Cursor, doubts_from
from pov_assistant.web.story.prose import Json
from pov_assistant.web.story.view import view

LONGEST_WORDING = 20_000


def current(stories: Stories, cursor: Cursor) -> Story:
    """The story, provided that the tab has seen its latest state."""
    story = stories.open(cursor.id)
    story.check_version(cursor.version)
    return story


def checked(review: Review, span: Span) -> Span:
    if not span.start < span.end <= len(review.result.source):
        raise InputError("No words of the story are selected: select some and try again.")
    return whole_words(review.result, span)


class Choosing:
    def __init__(self, stories: Stories) -> None:
        self._stories = stories

    def actions(self) -> list[Action]:
        answers: list[Action] = [self.choose, self.say_who, self.say_number, self.accept]
        return [*answers, self.release, self.replace_stretch, self.undo, self.redo]

    def choose(self, cursor: Cursor, text: str | None, candidate: int | None = None) -> Json:
        """Give the selected item a wording, or with None keep the original.

        `candidate` is the place in the slot's list, which tells apart two with the same words.
        """
        story = current(self._stories, cursor)
        item = _selected(story, cursor)
        if item.slot and text is not None:
            text = " ".join(text.split())
            if not text:
                raise InputError("The wording is empty: type one, or reword the whole sentence.")
        choice = item.slot.choice(text) if item.slot else Choice(item.start, item.end, text)
        for at, offered in enumerate(item.slot.candidates if item.slot else ()):
            if (at, offered.text) == (candidate, text):
                choice = replace(choice, meaning=offered.meaning)
        return view(self._save_choice(story, keeping_person(choice, item.choice)), cursor)

    def say_who(self, cursor: Cursor, person: int | str, alone: bool = False) -> object:
        """Say whom the selected pronoun and its run mean: a character's id, or a new name."""
        story = current(self._stories, cursor)
        item = _selected(story, cursor)

        def work(progress: Progress) -> Json:
            review = with_person(story.review, item, person, alone=alone)
            return view(self._stories.save(story, review, "saying who is meant", item), cursor)

        is_new = isinstance(person, str)
        return ranking(story.review.result.settings, work) if is_new else work(silent)

    def say_number(self, cursor: Cursor, plural: bool) -> Json:
        """Say whether the words typed for the selected mention take plural verbs."""
        story = current(self._stories, cursor)
        item = _selected(story, cursor)
        if not (item.slot and item.choice and item.choice.text):
            raise InputError("No wording of your own is selected: type one with E first.")
        return view(self._save_choice(story, replace(item.choice, plural=plural)), cursor)

    def accept(self, cursor: Cursor) -> Json:
        """Let the selected item stand as it is shown, and go to the next doubt."""
        story = current(self._stories, cursor)
        review, item = story.review, item_at(story.review, cursor.selected)
        if item and item.slot and not (item.choice and item.choice.gives_words):
            shown = Choice(item.start, item.end, item.slot.chosen, item.slot.meaning)
            review = with_choice(review, shown)
        if item and item.state == "check" and _is_open(review, item):
            dismissed = sorted([*review.dismissed, Span(item.start, item.end)], key=bounds)
            review = replace(review, dismissed=tuple(dismissed))
        if item and review is not story.review:
            story = self._stories.save(story, review, "accepting", item)
        following = doubts_from(story.review, cursor)
        if not following:
            return view(story, replace(cursor, selected=None))
        return view(story, cursor, to=following[0])

    def release(self, cursor: Cursor) -> Json:
        """Take back the choice on the selected item, whenever it was made."""
        story = current(self._stories, cursor)
        item = _selected(story, cursor)
        review = without_choice(story.review, item.choice) if item.choice else story.review
        return view(self._stories.save(story, review, "removing a choice", item), cursor)

    def replace_stretch(self, cursor: Cursor, at: Span, text: str | None) -> Json:
        """Reword a stretch, or with None leave it alone."""
        story = current(self._stories, cursor)
        at = checked(story.review, at)
        words = "" if text and text.isspace() else text
        story = self._save_choice(story, Choice(at.start, at.end, words))
        made = overlapping(story.review.result.choices, *bounds(at))
        return view(story, cursor, to=made[0])

    def undo(self, cursor: Cursor) -> Json:
        story, at = self._stories.undo(current(self._stories, cursor))
        return view(story, cursor, to=at)

    def redo(self, cursor: Cursor) -> Json:
        story, at = self._stories.redo(current(self._stories, cursor))
        return view(story, cursor, to=at)

    def _save_choice(self, story: Story, choice: Choice) -> Story:
        if choice.text is not None and len(choice.text) > LONGEST_WORDING:
            raise InputError(
                f"That wording has over {LONGEST_WORDING:,} characters: "
                "make so large a change in your own file, then use Update draft."
            )
        review = with_choice(story.review, choice)
        label = "keeping the original" if choice.text is None else "a choice of wording"
        return self._stories.save(story, review, label, choice)


def _selected(story: Story, cursor: Cursor) -> Item:
    if item := item_at(story.review, cursor.selected):
        return item
    raise InputError("Nothing is selected: click a marked word, or press J.")


def _is_open(review: Review, span: Span) -> bool:
    return any(bounds(doubt) == bounds(span) for doubt in review.open_doubts)
