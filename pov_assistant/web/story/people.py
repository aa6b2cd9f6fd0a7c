"""What the page shows of who is meant: the question on one pronoun, and a badge on each."""

from collections import Counter
from collections.abc import Iterable

from pov_assistant.grammar.name_parts import parts_of
from pov_assistant.grammar.pronouns import PERSONAL_FORMS, THIRD
from pov_assistant.records import Character, Mention, Narrator, Rewrite, Span
from pov_assistant.records.reading import NARRATOR
from pov_assistant.records.spans import ON_WHO_IS_MEANT, bounds, overlapping
from pov_assistant.retelling.person.names import names_of
from pov_assistant.review.who import Who
from pov_assistant.web.story.items import Item
from pov_assistant.web.story.renaming import as_renamed

MOST_OFFERED = 8
"""Each has a digit for its key."""
COLOURS = 6
"""Besides the narrator's, as static/rewrite/people.css has them."""
_SURE = 0.75

Person = Narrator | Character | None


def question(result: Rewrite, item: Item) -> dict[str, object] | None:
    """For another character's pronoun: whom it means, who else it could, and its run."""
    who = Who(result)
    mention = who.pronoun_at(item)
    if mention is None:
        return None
    person, _ = _meant(who, mention)
    flags = item.doubt.flags if item.doubt and item.state == "check" else ()
    return {
        "name": person.names[0] if person and person.names else None,
        "people": [
            {"id": each.id, "name": each.names[0], "current": each == person}
            for each in as_renamed(who.pins.cast, who.present(mention)[:MOST_OFFERED])
        ],
        "run": [bounds(each) for each in who.run(mention)],
        "asks": any(flag.kind in ON_WHO_IS_MEANT for flag in flags),
    }


def badges(result: Rewrite, section: Span) -> dict[int, dict[str, object]]:
    """By its start, the person of each pronoun that now stands for a narrator or could."""
    who = Who(result)
    found: dict[int, tuple[Person, float]] = {}
    slots = overlapping(result.slots, *bounds(section))
    # In a pair that is turned round, other words stand in each slot's place.
    moved = [s for s in slots if s.partner and s.meaning and s.meaning.swaps]
    turned = {span.start for slot in moved for span in (slot, slot.partner) if span}
    for slot in slots:
        narrator, word = result.settings.narrator_at(slot), slot.chosen.lower()
        if narrator is None or word not in PERSONAL_FORMS or slot.start in turned:
            continue
        is_narrator = any(c.meaning and c.meaning.character == NARRATOR for c in slot.candidates)
        if mention := who.pronoun_at(slot):
            found[slot.start] = _meant(who, mention)
        elif is_narrator and word in THIRD[narrator.pronouns].values():
            found[slot.start] = narrator, 1.0
    looks = _looks(person for person, _ in found.values())
    return {at: looks[person] | {"sure": sure >= _SURE} for at, (person, sure) in found.items()}


def _meant(who: Who, mention: Mention) -> tuple[Character | None, float]:
    person, sure = who.meant(mention)
    return as_renamed(who.pins.cast, [person])[0] if person else None, sure


def _looks(people: Iterable[Person]) -> dict[Person, dict[str, object]]:
    """A name, a colour, and initials that nobody else in the section has."""
    names = {person: _name(person) for person in people}
    keys = {person: _key(name) for person, name in names.items()}
    others = [p for p in names if isinstance(p, Character) and p.id != NARRATOR]
    others.sort(key=lambda person: person.id)
    taken: Counter[str] = Counter()
    looks: dict[Person, dict[str, object]] = {}
    for person in sorted(names, key=lambda p: others.index(p) if p in others else -1):
        key = keys[person]
        is_shared = sum(other[:1] == key[:1] for other in keys.values()) > 1
        initial = key[: 1 + is_shared].capitalize() if person else "?"
        taken[initial] += 1
        colour = 1 + others.index(person) % COLOURS if person in others else 0
        looks[person] = {
            "name": names[person],
            "initial": initial if taken[initial] == 1 else f"{initial[0]}{taken[initial]}",
            "colour": colour if person else None,
        }
    return looks


def _name(person: Person) -> str:
    if isinstance(person, Narrator):
        return names_of(person)[0]
    return person.names[0] if person and person.names else "someone unnamed"


def _key(name: str) -> str:
    """The word that tells a person apart: "Ruth", "Hale" in "Mrs. Hale", "nurse"."""
    words = name.split()
    return (words[0] if words[0].istitle() and not parts_of(name).has_title else words[-1]).lower()
