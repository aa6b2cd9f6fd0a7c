"""Carries a writer's work over to a revised draft."""

from dataclasses import dataclass, replace
from itertools import count

from pov_assistant import pipeline
from pov_assistant.errors import InputError
from pov_assistant.history.alignment import Alignment
from pov_assistant.history.review import Draft, Review, bounds
from pov_assistant.manuscripts import Manuscript
from pov_assistant.reading.layout import lay_out
from pov_assistant.records import Character, Choice, Passage, Rewrite, Settings, Span
from pov_assistant.runtime import Progress


@dataclass(frozen=True)
class Lost:
    """Work that could not be carried over."""

    what: str
    at: Span | None = None
    """In the old draft."""


def redraft(old: Review, manuscript: Manuscript, progress: Progress) -> tuple[Review, list[Lost]]:
    before = old.result
    layout = lay_out(manuscript.text, manuscript.marks)
    alignment = Alignment(before.source, before.reading.layout, manuscript.text, layout)
    lost: list[Lost] = []
    passages = _carry_passages(before, alignment, lost)
    settings = replace(before.settings, passages=passages, characters=(), merges=())
    result = pipeline.run(manuscript.text, settings, marks=manuscript.marks, progress=progress)
    if not result.slots:
        raise InputError(
            f"{manuscript.name} has no narrator to rewrite: "
            "choose your revised original, not a file exported from here."
        )
    corrected = _carry_cast(before, result, lost)
    if corrected != settings:
        result = pipeline.with_settings(result, corrected, progress=progress)
    result = pipeline.with_choices(result, _carry_choices(before, result, alignment, lost))
    dismissed = sorted(filter(None, map(alignment.same, old.dismissed)), key=bounds)
    return Review(Draft(manuscript, result.reading), result, tuple(dismissed)), lost


def _carry_passages(old: Rewrite, alignment: Alignment, lost: list[Lost]) -> tuple[Passage, ...]:
    chapters = set(map(bounds, old.reading.layout.chapters))
    kept = []
    for passage in old.settings.passages:
        find = alignment.chapter if bounds(passage) in chapters else alignment.passage
        if moved := find(passage):
            kept.append(Passage(moved.start, moved.end, passage.narrator))
        else:
            teller = f"Told by {passage.narrator.name}" if passage.narrator else "Left alone"
            lost.append(Lost(teller, passage))
    return tuple(kept)


def _carry_choices(
    old: Rewrite, new: Rewrite, alignment: Alignment, lost: list[Lost]
) -> tuple[Choice, ...]:
    old_slots, new_slots = set(map(bounds, old.slots)), set(map(bounds, new.slots))
    kept = []
    for choice in old.choices:
        moved = alignment.same(choice)
        # Off its slot, a mention's wording would be put in without its verbs.
        needs_slot = choice.text is not None and bounds(choice) in old_slots
        if moved and (not needs_slot or bounds(moved) in new_slots):
            kept.append(Choice(moved.start, moved.end, choice.text))
        else:
            wording = "Kept as written" if choice.text is None else f"You chose “{choice.text}”"
            lost.append(Lost(wording, choice))
    return tuple(sorted(kept, key=bounds))


def _carry_cast(old: Rewrite, new: Rewrite, lost: list[Lost]) -> Settings:
    """Characters are numbered anew in each reading, so they are matched by their names."""
    known = {character.id: character for character in old.reading.cast}
    free = {character.id: character for character in new.reading.cast}
    corrected = [character.id for character in old.settings.characters]
    ids, unused = {}, count(max(free, default=0) + 1)
    for id in dict.fromkeys([*corrected, *(id for pair in old.settings.merges for id in pair)]):
        if id not in known:
            ids[id] = next(unused)  # one that the writer added
        elif match := _namesake(known[id], list(free.values())):
            ids[id] = free.pop(match.id).id
        else:
            lost.append(Lost(f"Your correction to {known[id].names[0]}"))
    return replace(
        new.settings,
        characters=tuple(replace(c, id=ids[c.id]) for c in old.settings.characters if c.id in ids),
        merges=tuple((ids[a], ids[b]) for a, b in old.settings.merges if a in ids and b in ids),
    )


def _namesake(character: Character, cast: list[Character]) -> Character | None:
    names = set(character.names)
    sharing = [other for other in cast if names & set(other.names)]
    return max(
        sharing,
        key=lambda other: (other.names[0] == character.names[0], len(names & set(other.names))),
        default=None,
    )
