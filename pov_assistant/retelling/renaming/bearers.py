"""Who in the cast bears a name that is being changed, and who only shares part of it."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property

from pov_assistant.reading.mentions.names import Name, parse_name
from pov_assistant.records import Mention, Reading, Rename, Settings, Span
from pov_assistant.records.reading import NARRATOR, Pronouns
from pov_assistant.retelling.renaming.forms import Forms

Person = int | Name
"""A `Character.id`, or the name itself where the cast has nobody for it."""
_Placed = tuple[Mention, Person | None]

SOMEONE_ELSE = 0.03
_ALONE_IN_SCENE, _NEAREST, _UNPLACED = 0.9, 0.65, 0.7
_REMARKS = frozenset("oh poor dear dearest darling even only".split())
_FAMILY_TITLES = {"mr", "mrs", "ms"}


class People:
    """Every use of a name in a book, in speech too, and whose it is."""

    def __init__(self, reading: Reading, merged: Callable[[int | None], int | None]) -> None:
        self.reading, self._merged = reading, merged
        named = (m for m in (*reading.mentions, *reading.spoken) if m.form == "name")
        self.uses = sorted(named, key=lambda mention: mention.start)
        self.names: dict[Person, Counter[str]] = defaultdict(Counter)
        self.pronouns: dict[Person, Pronouns | None] = {}
        self.first: dict[Name, Mention] = {}
        for mention in self.uses:
            if (name := name_in(written := self.written(mention))).words:
                person = self.person_of(mention)
                self.names[person][written] += 1
                self.pronouns[person] = self.pronouns.get(person) or mention.pronouns
                self.first.setdefault(name, mention)

    def written(self, span: Span) -> str:
        return " ".join(self.reading.text[span.start : span.end].split())

    def person_of(self, mention: Mention) -> Person:
        return self.person(mention.character, self.written(mention))

    def person(self, character: int | None, name: str = "") -> Person:
        number = self._merged(character)
        return name_in(name) if number is None or number == NARRATOR else number

    def use_at(self, span: Span) -> Mention | None:
        after = bisect_left(self.uses, span.end, key=lambda mention: mention.start)
        return next((m for m in self.uses[max(after - 2, 0) : after] if m.overlaps(span)), None)

    def usual(self, person: Person) -> str:
        return self.names[person].most_common(1)[0][0]

    def fullest(self, person: Person) -> str:
        names = self.names[person]
        return max(names, key=lambda name: (len(name_in(name).words), names[name]))

    def count(self, people: Iterable[Person]) -> int:
        return sum(self.names[person].total() for person in people)


def name_in(written: str) -> Name:
    """A name without the "poor" of "Poor Helen"."""
    name = parse_name(written)
    has_remark = len(name.words) > 1 and not name.titles and name.words[0] in _REMARKS
    return parse_name(written.split(maxsplit=1)[-1]) if has_remark else name


class Bearers:
    """The character whom a rename means. A surname by itself means the whole family."""

    def __init__(self, people: People, rename: Rename, settings: Settings) -> None:
        self.people, self.rename, self._settings = people, rename, settings
        self._present: dict[object, tuple[list[_Placed], bool]] = {}
        self._old = old = parse_name(rename.old)
        self._names = {p: set(map(name_in, names)) for p, names in people.names.items()}
        every = set().union(*self._names.values())
        self.is_family = _is_surname(old, every)
        main = max(self._names, key=self._likeness, default=None)
        self.own: set[Person] = {main} if main is not None and self._likeness(main)[0] else set()
        self.could_be = [p for p in self._holding(old) if p not in self.own]
        """People with fuller names, where the name as given is nobody's for sure."""
        is_bare = all(name.words == old.words for p in self.own for name in self._names[p])
        if not is_bare or self.is_family or len(old.words) > 1 or old.titles:
            self.could_be = []
        elif len(self.could_be) == 1:
            self.own.add(self.could_be.pop())
        names = map(people.fullest, self.own)
        self.fullest = max(names, key=lambda name: len(name_in(name).words), default="")
        self.forms = Forms(rename, self.fullest)
        self.pronouns = old.pronouns if old.titles else None
        self.pronouns = next(filter(None, map(people.pronouns.get, self.own)), self.pronouns)
        nicknames = {parse_name(was) for was, _ in rename.nicknames}
        self.own |= {person for person, names in self._names.items() if names <= nicknames}
        known = [old, *nicknames, *(name for person in self.own for name in self._names[person])]
        self.words = {word for name in known for word in name.words}
        self._titles = {title for name in known for title in name.titles}
        self.namesakes = {
            person: words
            for person, names in self._names.items()
            if person not in self.own and not all(map(self.fits, names))
            if (words := {word for name in names for word in name.words}) & self.words
        }

    def _likeness(self, person: Person) -> tuple[int, int]:
        old, names = self._old, self._names[person]
        ranks = [
            4 * (name == old)
            or 3 * (set(old.words) <= set(name.words) and not _titles_clash(old, name))
            or 2 * (name.words == old.words[:1] and not name.titles and not old.titles)
            for name in names
        ]
        return max(ranks), self.people.count([person])

    def _holding(self, name: Name) -> list[Person]:
        words = set(name.words)
        return [p for p, own in self._names.items() if any(words < set(n.words) for n in own)]

    def fits(self, name: Name) -> bool:
        """Whether the character could go by this name."""
        is_other_sex = name.titles and name.pronouns and self.pronouns not in (None, name.pronouns)
        return bool(name.words) and set(name.words) <= self.words and not is_other_sex

    def chance(self, written: str, person: Person | None, at: Span) -> float:
        """The probability that a name, which the cast gives to `person`, is to be changed."""
        name = name_in(written)
        if self.is_family:
            return 1.0
        if not self.fits(name):
            return 1.0 if person in self.own else SOMEONE_ELSE
        is_titled_apart = bool(name.titles) and self._titles.isdisjoint(name.titles)
        if name.titles and person in self.namesakes:
            return SOMEONE_ELSE
        if rivals := self.rivals(name):
            return self._by_scene(rivals, at)
        return _UNPLACED if is_titled_apart and person not in self.own else 1.0

    def rivals(self, name: Name) -> list[Person]:
        """The namesakes who could go by this name too."""
        return [
            person
            for person, words in self.namesakes.items()
            if set(name.words) <= words
            if not (name.titles and name.pronouns)
            or self.people.pronouns[person] in (None, name.pronouns)
        ]

    def share(self, person: Person, at: Span) -> float:
        """The probability that someone of the cast, as mentioned here, is the character."""
        if person in self.own:
            return 1.0
        if self.is_family or person not in self._names or person in self.namesakes:
            return 0.0
        usual = self.people.usual(person)
        return self.chance(usual, person, at) if self.fits(name_in(usual)) else 0.0

    def is_freed(self, name: Name) -> bool:
        """Whether another rename takes this name away, as when two characters swap theirs."""
        others = (r for r in self._settings.renames if r.new and r != self.rename)
        return any(set(name.words) <= set(parse_name(other.old).words) for other in others)

    def has_narrator(self, at: Span) -> bool:
        """Whether the writer has named the narrator here, who then may be a namesake."""
        narrator = self._settings.narrator_at(at)
        return narrator is not None and not self.words.isdisjoint(parse_name(narrator.name).words)

    def narrates(self, at: Span) -> bool:
        """Whether the character is the narrator here."""
        if narrator := self._settings.narrator_at(at):
            names = map(parse_name, (narrator.name, *narrator.aliases))
            is_old = any(self.fits(n) or set(self._old.words) <= set(n.words) for n in names)
            return is_old or narrator.name == self.rename.new
        return self._is_called

    @cached_property
    def _is_called(self) -> bool:
        """Whether people mostly mean the narrator when they use the name."""
        people = self.people
        own = [m for m in people.uses if self.fits(name_in(people.written(m)))]
        return 2 * sum(mention.character == NARRATOR for mention in own) > len(own)

    @cached_property
    def _placed(self) -> dict[int, list[_Placed]]:
        """By scene, the names that show who is there: None for the character, or a namesake."""
        placed: dict[int, list[_Placed]] = defaultdict(list)
        people = self.people
        for mention in people.uses:
            person, name = people.person_of(mention), name_in(people.written(mention))
            if person in self.own and not self.rivals(name):
                placed[mention.scene].append((mention, None))
            elif person in self.namesakes and not self.fits(name):
                placed[mention.scene].append((mention, person))
        return placed

    def _by_scene(self, rivals: list[Person], at: Span) -> float:
        blocks = self.people.reading.layout.blocks
        scene = blocks[max(bisect_left(blocks, at.end, key=lambda b: b.start) - 1, 0)].scene
        if (key := (scene, *rivals)) not in self._present:
            own = [pair for pair in self._placed.get(scene, ()) if pair[1] in (None, *rivals)]
            self._present[key] = own, len({person is None for _, person in own}) == 1
        present, is_alone = self._present[key]
        if not present:
            is_usual = self.people.count(self.own) >= self.people.count(rivals)
            is_main = self.people.count(self.own) >= 10 * self.people.count(rivals)
            return _ALONE_IN_SCENE if is_main else _UNPLACED if is_usual else 1 - _UNPLACED
        last = max(bisect_left(present, at.start, key=lambda pair: pair[0].start) - 1, 0)
        sure = _ALONE_IN_SCENE if is_alone else _NEAREST
        return sure if present[last][1] is None else 1 - sure


def _titles_clash(one: Name, other: Name) -> bool:
    return bool(one.titles) and one.titles != other.titles


def _is_surname(name: Name, every: set[Name]) -> bool:
    if name.titles or len(name.words) != 1:
        return False
    fuller = [n for n in every if len(n.words) > 1 or _FAMILY_TITLES & set(n.titles)]
    is_given = any(n.words[0] == name.words[0] and len(n.words) > 1 for n in fuller)
    return not is_given and any(n.words[-1] == name.words[0] for n in fuller)
