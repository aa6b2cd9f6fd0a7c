"""Who another character's pronoun means: the people to offer, and the writer's answer."""

from dataclasses import replace

from pov_assistant import pipeline
from pov_assistant.errors import InputError
from pov_assistant.records import Character, Choice, Meaning, Mention, Narrator, Rewrite, Span
from pov_assistant.records.reading import NARRATOR
from pov_assistant.records.settings import LONGEST_NAME
from pov_assistant.records.spans import bounds, starting_in
from pov_assistant.retelling.person.names import names_of
from pov_assistant.retelling.person.runs import run_of
from pov_assistant.retelling.pinning import Pins
from pov_assistant.retelling.viewpoint.identity import Identity
from pov_assistant.review.choices import slot_at
from pov_assistant.review.corrections import with_settings
from pov_assistant.review.state import Review

_REACH = 20_000
"""Characters on either side within which the rest of a scene is looked through."""


class Who:
    """Says who the pronouns of one rewrite mean, by the writer's word or else the reading."""

    def __init__(self, result: Rewrite) -> None:
        self._result = result
        self.pins = Pins(result.reading, result.settings, result.choices)
        self._identities: dict[Narrator, Identity] = {}

    def pronoun_at(self, span: Span) -> Mention | None:
        """The third-person pronoun with these bounds, if it has a slot and fits the narrator."""
        here = starting_in(self._result.reading.mentions, span.start, span.start + 1)
        mention = next((m for m in here if (m.referent, m.form) == ("other", "pronoun")), None)
        slot = slot_at(self._result, span) if mention and mention.end == span.end else None
        narrator = self._result.settings.narrator_at(span)
        if not (mention and slot and narrator) or slot.kind != "mention":
            return None
        return mention if self.pins.cast.pronouns_of(mention) == narrator.pronouns else None

    def meant(self, mention: Mention) -> tuple[Character | None, float]:
        """Whom such a pronoun stands for, and how surely. None is nobody in the cast."""
        person, sure = self.pins.who_is(mention)
        viewpoint, slot = self._viewpoint(mention), slot_at(self._result, mention)
        if viewpoint is None or slot is None:
            return person, sure
        chance = next((c.probability for c in slot.candidates if c.text == slot.chosen), 1.0)
        if slot.meaning and slot.meaning.character == NARRATOR:
            return viewpoint, 1.0 if slot.pinned else chance
        return (None, 0.0) if self._is_viewpoint(person, mention) else (person, sure)

    def run(self, mention: Mention) -> list[Mention]:
        """The pronouns that one answer holds for. Those said to be someone else are left out."""
        person = self.meant(mention)[0]
        return [
            other
            for other in run_of(self._result.reading, self.pins.cast, mention)
            if self.pronoun_at(other) and self.meant(other)[0] == person
        ]

    def present(self, mention: Mention) -> list[Character]:
        """Everyone in the scene whom it could mean: the likeliest, and then the nearest."""
        reading, cast = self._result.reading, self.pins.cast
        near = [
            other
            for mentions in (reading.mentions, reading.spoken)
            for other in starting_in(mentions, mention.start - _REACH, mention.start + _REACH)
            if other.scene == mention.scene and other.form != "pronoun"
        ]
        near.sort(
            key=lambda m: (m.absent >= 0.5, m.start > mention.start, abs(m.end - mention.end))
        )
        likely = [mention.character, *(id for id, _ in mention.others)]
        fitting = (c for c in map(cast.character_of, near) if c)
        people = [
            *map(cast.character, likely),
            *(c for c in fitting if c.pronouns in (mention.pronouns, None)),
            self.pins.who_is(mention)[0],
        ]
        others = (p for p in people if p and p.names and not self._is_viewpoint(p, mention))
        return list(dict.fromkeys(filter(None, [self._viewpoint(mention), *others])))

    def _viewpoint(self, span: Span) -> Character | None:
        """In a story told in the third person, whoever is to become "I" or "you"."""
        settings = self._result.settings
        if settings.person != 3 or (narrator := settings.narrator_at(span)) is None:
            return None
        return Character(NARRATOR, names_of(narrator), narrator.pronouns)

    def _is_viewpoint(self, person: Character | None, span: Span) -> bool:
        narrator = self._result.settings.narrator_at(span)
        if person is None or narrator is None or self._result.settings.person != 3:
            return False
        if narrator not in self._identities:
            self._identities[narrator] = Identity(self._result.reading, self.pins.cast, narrator)
        return self._identities[narrator].of_id(person.id) >= 0.5


def with_person(review: Review, span: Span, person: int | str, *, alone: bool = False) -> Review:
    """The review with a pronoun's run, or the pronoun `alone`, said to mean this character.

    `person` is an id, or the name of someone who is not in the cast yet.
    """
    who = Who(review.result)
    mention = who.pronoun_at(span)
    if mention is None:
        raise InputError("No pronoun of another character is selected: click one first.")
    is_third = review.result.settings.person == 3
    run = [mention] if alone else who.run(mention)
    if isinstance(person, str):
        review, person = _with_newcomer(review, person, mention)
    elif who.pins.cast.character(person) is None and not (is_third and person == NARRATOR):
        raise InputError("That character is no longer in the cast: choose another.")
    choices = {bounds(choice): choice for choice in review.result.choices}
    for each in run:
        written = review.result.source[each.start : each.end]
        # From the third person, the answer decides between "she" and "I", whichever was chosen.
        old = None if is_third else choices.get(bounds(each))
        choices[bounds(each)] = _about(person, each, written, old)
    return review.with_result(pipeline.with_choices(review.result, choices.values()))


def keeping_person(new: Choice, old: Choice | None) -> Choice:
    """A choice of words that says nothing of who is meant, with what an earlier one had said."""
    said = old.meaning.character if old and old.meaning else None
    if new.meaning or said in (None, NARRATOR):
        return new
    return replace(new, meaning=Meaning("words", said))


def _about(person: int, span: Span, written: str, old: Choice | None) -> Choice:
    """A wording that the writer has chosen stays, unless it is the name of somebody else."""
    if old and (old.meaning is None or old.meaning.form in ("pronoun", "words")):
        return replace(old, meaning=replace(old.meaning or Meaning("words"), character=person))
    if old and old.meaning and old.meaning.character == person:
        return old
    return Choice(span.start, span.end, written, Meaning("whoever", person))


def _with_newcomer(review: Review, name: str, mention: Mention) -> tuple[Review, int]:
    settings, name = review.result.settings, " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise InputError(f"Choose someone, or type a name of up to {LONGEST_NAME} characters.")
    number = 1 + max((c.id for c in (*review.result.reading.cast, *settings.characters)), default=0)
    characters = (*settings.characters, Character(number, (name,), mention.pronouns))
    return with_settings(review, replace(settings, characters=characters)), number
