"""Finds the other occurrences of some words in a project."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ner_lab.labels.repeats import spelling
from pov_assistant.lab.accents import with_any_accents
from pov_assistant.lab.project import Project, touching
from pov_assistant.lab.records import Place, Stretch

# Not \b, which takes the underscores of _italics_ for letters. "Don" is not in "Don't".
_WHOLE = r"(?<![^\W_])(?:{})(?![^\W_]|[\u0300-\u036f]|['’]t\b)"
_OPENING = re.compile(r"(?:^|[.!?…:]\W*|[“\"‘][*_]*)$")


def search(project: Project, phrase: str, *, whole: bool = True) -> Iterator[Place]:
    """Capitals, line ends and the shape of an apostrophe make no difference.

    Nor do accents, unless only `whole` words are wanted: "Zoe" finds "Zoë", but does not label it.
    """
    escape = re.escape if whole else with_any_accents
    wanted = re.sub("['’]", "['’]", r"\s+".join(map(escape, phrase.split())))
    pattern = re.compile(_WHOLE.format(wanted) if whole else wanted, re.IGNORECASE)
    for text, body in project.bodies.items() if wanted else ():
        for match in pattern.finditer(body.content):
            paragraph = body.paragraph_at(match.start())
            if paragraph.start <= match.start() and match.end() <= paragraph.end:
                yield Place(text, *match.span())


def unlabelled(project: Project, at: Place) -> list[Place]:
    """The other occurrences that "apply to every" would label.

    With "Zarathustra Company" labelled anywhere, no "Zarathustra Company" counts for "Zarathustra".
    """
    words = project.words(at)
    longer = _LongerNames(project, words)
    return [
        place
        for place in search(project, words)
        if place not in project.label_at
        and not touching([Stretch(*at)], place)
        and not touching(project.entities, place)
        and not longer.surround(place)
        and _is_same_word(project, place, words)
    ]


class _LongerNames:
    """The labelled names that contain some words, as what stands before and after those."""

    def __init__(self, project: Project, words: str) -> None:
        self._project = project
        self._sides: dict[str, set[str]] = defaultdict(set)
        wanted = spelling(words)
        for name in {spelling(project.words(label)) for label in project.entities} - {wanted}:
            for found in re.finditer(re.escape(wanted), name) if wanted in name else ():
                self._sides[name[: found.start()]].add(name[found.end() :])
        sides = [*self._sides, *(after for each in self._sides.values() for after in each)]
        # Twice the longest, since a line end in the text can be several characters.
        self._reach = 2 * max(map(len, sides), default=0)

    def surround(self, place: Place) -> bool:
        content = self._project.bodies[place.text].content
        # The bars keep the spaces at the ends.
        left = spelling(f"|{content[max(place.start - self._reach, 0) : place.start]}|")[:-1]
        right = spelling(f"|{content[place.end : place.end + self._reach]}|")[1:]
        befores = (left[at:] for at in range(1, len(left) + 1) if not left[at - 1].isalnum())
        afters = {right[:at] for at in range(len(right)) if not right[at].isalnum()}
        return any(not afters.isdisjoint(self._sides.get(before, ())) for before in befores)


def _is_same_word(project: Project, place: Place, words: str) -> bool:
    """Whether the words at a place are these, going by their capitals.

    "Flint was" and "FLINT" are "flint", but "will" is not "Will", nor "Mr. Flint" "flint".
    """
    found = project.words(place)
    if found[0].isupper() == words[0].isupper() or (found.isupper() and len(found) > 1):
        return True
    start = max(project.paragraph(place).start, place.start - 12)
    before = project.bodies[place.text].content[start : place.start].rstrip("_* \t\r\n")
    is_title = re.search(r"\b(?:Mrs?|Ms|Dr|St)\.$", before)
    return found[0].isupper() and bool(_OPENING.search(before)) and not is_title
