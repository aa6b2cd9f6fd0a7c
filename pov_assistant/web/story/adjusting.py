"""The actions that change a whole story: its narrators, cast, settings and draft."""

from dataclasses import dataclass, replace

from pov_assistant.errors import InputError
from pov_assistant.history.stories import Stories, Story
from pov_assistant.pipeline import check_reading, layout_under
from pov_assistant.records import Character, Narrator, Passage, Rename, Settings, Span
from pov_assistant.records.reading import READING_VERSION, Tense
from pov_assistant.records.settings import (
    LONGEST_NAME,
    MOST_ALIASES,
    SELECTORS,
    NameRate,
    PassageTense,
)
from pov_assistant.records.spans import bounds, overlapping
from pov_assistant.review.corrections import with_settings
from pov_assistant.review.draft_warnings import draft_warnings
from pov_assistant.review.excerpts import abridged
from pov_assistant.review.redrafting import read_again, redraft
from pov_assistant.review.state import Review
from pov_assistant.runtime import Progress, prefer_device, use_device
from pov_assistant.web.bridge import Action, Later
from pov_assistant.web.ranking import ranking
from pov_assistant.web.story import cast, renaming
from pov_assistant.web.story.choosing import checked, current
from pov_assistant.web.story.glancing import glance
from pov_assistant.web.story.items import item_at
from pov_assistant.web.story.navigation import Cursor
from pov_assistant.web.story.prose import Json
from pov_assistant.web.story.sources import Source, last_opened
from pov_assistant.web.story.starting import chapter_rows, device_options, nothing_to_change
from pov_assistant.web.story.view import view


@dataclass(frozen=True)
class Change:
    """What the rows "Told as" and "Tense" ask for, with a narrator if the story had none."""

    person: int
    to_person: int | None = 3
    to_tense: Tense | None = None
    narrator: Narrator | None = None


class Adjusting:
    def __init__(self, stories: Stories) -> None:
        self._stories = stories

    def actions(self) -> list[Action]:
        quick: list[Action] = [self.settings, self.set_rate, self.recast, self.mark, self.narrate]
        quick.append(self.mark_tense)
        return [*quick, self.nicknames, self.configure, self.update_draft, self.read_again]

    def settings(self, id: int) -> Json:
        """What the dialogs for the cast and the settings start from."""
        result = self._stories.open(id).review.result
        counts = cast.appearances(result, Span(0, len(result.source)))
        characters = sorted(cast.characters(result).values(), key=lambda c: -counts[c.id])
        return {
            "settings": result.settings,
            "told": glance(result.source, result.reading.layout),
            "chapters": chapter_rows(result.source, result.reading.layout),
            "passages": [abridged(result.source, p) for p in result.settings.passages],
            "characters": [{"character": c, "mentions": counts[c.id]} for c in characters],
            "names_narrator": renaming.names_narrator(result),
            "selectors": SELECTORS,
            **device_options(),
            "models": result.reading.models,
            "is_old_reading": result.reading.version < READING_VERSION,
        }

    def nicknames(self, id: int, old: str) -> list[str]:
        return renaming.nicknames(self._stories.open(id).review.result, old)

    def set_rate(self, cursor: Cursor, rate: NameRate) -> object:
        story = current(self._stories, cursor)
        settings = replace(story.review.result.settings, name_rate=rate)
        return self._rank(story, settings, "how often the name is used", cursor)

    def recast(
        self,
        cursor: Cursor,
        narrator: Narrator | None,
        passages: tuple[Passage, ...],
        characters: tuple[Character, ...],
        merges: dict[int, int],
        renames: tuple[Rename, ...] | None = None,
    ) -> object:
        story = current(self._stories, cursor)
        result = story.review.result
        found = set(result.reading.cast)
        settings = replace(
            result.settings,
            narrator=narrator,
            passages=passages,
            characters=tuple(c for c in map(_cleaned, characters) if c not in found),
            merges=_direct(merges),
            renames=result.settings.renames if renames is None else renames,
        )
        is_renaming = settings.renames != result.settings.renames
        label = "renaming" if is_renaming else "a change to the cast"
        return self._rank(story, settings, label, cursor)

    def mark(self, cursor: Cursor, at: Span, narrator: Narrator) -> object:
        """Give a stretch another narrator."""
        story = current(self._stories, cursor)
        settings = story.review.result.settings
        passage = replace(_passage_on(story.review, at), narrator=narrator)
        told = overlapping(story.review.result.slots, *bounds(passage))
        others = [p for p in settings.passages if bounds(p) != bounds(passage)]
        marked = replace(settings, passages=(*others, passage))
        is_note = (
            layout_under(story.review.result, marked) is not story.review.result.reading.layout
        )
        if not told and not is_note and not settings.leaves_alone(passage):
            raise InputError(
                "No narrator speaks in that passage, or it is kept as a letter or a quotation: "
                "mark other words, or reword it with R."
            )
        return self._rank(story, marked, "marking a passage", cursor, reads=is_note)

    def mark_tense(self, cursor: Cursor, at: Span, to_tense: PassageTense) -> object:
        """Give a stretch a tense of its own."""
        story = current(self._stories, cursor)
        result = story.review.result
        passage = replace(_passage_on(story.review, at), to_tense=to_tense)
        others = [p for p in result.settings.passages if bounds(p) != bounds(passage)]
        marked = replace(result.settings, passages=(*others, passage))
        check_reading(result.reading, marked)
        if not overlapping(result.reading.verbs, *bounds(passage)):
            raise InputError(
                "That passage has no verb of the narration, or it is kept as a letter or a "
                "quotation: mark other words, or reword it with R."
            )
        return self._rank(story, marked, "marking a passage", cursor)

    def narrate(self, cursor: Cursor) -> object:
        """Rewrite the selected author's note or thought after all, as the narrator's."""
        story = current(self._stories, cursor)
        settings = story.review.result.settings
        item = item_at(story.review, cursor.selected)
        if not (notes := item and item.to_narrate(story.review.result)):
            raise InputError(
                "No author’s note is selected, and no thought: click the one to retell."
            )
        settings = replace(settings, narrated=(*settings.narrated, *notes))
        step = "retelling a note or thought"
        return Later(lambda p: view(self._save(story, settings, step, p), cursor, to=notes[0]))

    def configure(
        self, cursor: Cursor, change: Change, selector: str, device: str, progress: Progress
    ) -> None:
        story = current(self._stories, cursor)
        use_device(device)
        old = story.review.result.settings
        settings = replace(
            old,
            narrator=change.narrator or old.narrator,
            person=change.person,
            to_person=change.to_person,
            to_tense=change.to_tense,
            selector=selector,
        )
        self._save(story, settings, "a change of settings", progress)

    def update_draft(
        self, cursor: Cursor, source: Source, device: str, progress: Progress, warned: bool = False
    ) -> Json:
        """Unless the writer has been `warned`, a doubtful file only gets its warnings."""
        story = current(self._stories, cursor)
        prefer_device(device)
        manuscript, layout = last_opened.take(source, progress)
        if not warned and (warnings := draft_warnings(story.review, manuscript)):
            return {"warnings": warnings}
        review = redraft(story.review, manuscript, progress, layout)
        return self._carried(story, review, "updating the draft", progress)

    def read_again(self, cursor: Cursor, device: str, progress: Progress) -> Json:
        """Read the same draft with this release's models, and keep the writer's work."""
        story = current(self._stories, cursor)
        prefer_device(device)
        return self._carried(story, read_again(story.review, progress), "reading again", progress)

    def _carried(self, story: Story, review: Review, label: str, progress: Progress) -> Json:
        progress("Saving", 0, 0)
        self._stories.save(story, review, label)
        return {"kept": len(review.result.choices)}

    def _rank(
        self, story: Story, settings: Settings, label: str, cursor: Cursor, *, reads: bool = False
    ) -> object:
        """`reads` says that some of the text will be read again, which takes a while."""

        def work(progress: Progress) -> Json:
            return view(self._save(story, settings, label, progress), cursor)

        return Later(work) if reads else ranking(settings, work)

    def _save(self, story: Story, settings: Settings, label: str, progress: Progress) -> Story:
        old = story.review.result.settings
        if settings == old:
            return story
        settings.check_change()
        review = with_settings(story.review, settings, progress)
        asked = {(each.person, each.to_person, each.to_tense) for each in (old, settings)}
        has_work = any(slot.edits or slot.flag or slot.pinned for slot in review.result.slots)
        if len(asked) > 1 and not has_work:
            raise nothing_to_change(settings)
        progress("Saving", 0, 0)
        return self._stories.save(story, review, label)


def _passage_on(review: Review, at: Span) -> Passage:
    """The passage that is marked on just these words, or a new one."""
    span = bounds(checked(review, at))
    return next((p for p in review.result.settings.passages if bounds(p) == span), Passage(*span))


def _cleaned(character: Character) -> Character:
    names = tuple(dict.fromkeys(" ".join(name.split()) for name in character.names if name.strip()))
    if not names:
        raise InputError("A character has no name: type one, or cancel to get the old one back.")
    if len(names) > MOST_ALIASES or max(map(len, names)) > LONGEST_NAME:
        raise InputError(
            f"A character may have {MOST_ALIASES} names of {LONGEST_NAME} characters: shorten them."
        )
    return replace(character, names=names)


def _direct(merges: dict[int, int]) -> tuple[tuple[int, int], ...]:
    """If Ray is Rachel and Rachel is Miss Innes, then Ray is Miss Innes."""
    pairs = []
    for id, target in sorted(merges.items()):
        seen = {id}
        while target in merges:
            if target in seen:
                raise InputError("Two characters are each the same as the other: keep one of them.")
            seen.add(target)
            target = merges[target]
        pairs.append((id, target))
    return tuple(pairs)
