"""Where else the same words stand."""

import re
from collections.abc import Iterable, Iterator

from ner_lab.labels.choosing import spelling
from pov_assistant.history.lab.project import Project, touching
from pov_assistant.history.lab.records import Place, Stretch

# Not \b, which takes the underscores of _italics_ for letters. "Don" is not in "Don't".
_WHOLE = r"(?<![^\W_])(?:{})(?![^\W_]|[\u0300-\u036f]|['’]t\b)"
_OPENING = re.compile(r"(?:^|[.!?…:]\W*|[“\"‘][*_]*)$")


def search(project: Project, phrases: Iterable[str], *, whole: bool = True) -> Iterator[Place]:
    """Capitals, line ends and the shape of an apostrophe make no difference."""
    ordered = sorted(filter(str.strip, phrases), key=len, reverse=True)
    if not ordered:
        return
    choices = "|".join(r"\s+".join(map(re.escape, phrase.split())) for phrase in ordered)
    choices = re.sub("['’]", "['’]", choices)
    pattern = re.compile(_WHOLE.format(choices) if whole else choices, re.IGNORECASE)
    for text, body in project.bodies.items():
        for match in pattern.finditer(body.content):
            paragraph = body.paragraph_at(match.start())
            if paragraph.start <= match.start() and match.end() <= paragraph.end:
                yield Place(text, *match.span())


def unlabelled(project: Project, at: Place) -> list[Place]:
    """The other occurrences that "apply to every" would label.

    With "Zarathustra Company" labelled anywhere, no "Zarathustra Company" counts for "Zarathustra".
    """
    words = project.words(at)
    wanted = spelling(words)
    labelled = {project.words(label) for label in project.entities if label.place != at}
    longer = {each for each in labelled if wanted in spelling(each) != wanted}
    covered = [Stretch(*place) for place in search(project, longer)]
    return [
        place
        for place in search(project, [words])
        if place not in project.label_at
        and not (place.text == at.text and place.start < at.end and at.start < place.end)
        and not touching(project.entities, place)
        and not touching(covered, place)
        and _is_same_word(project, place, words)
    ]


def _is_same_word(project: Project, place: Place, words: str) -> bool:
    """ "Flint was" and "FLINT" are "flint", but "will" is not "Will", nor "Mr. Flint" "flint"."""
    found = project.words(place)
    if found[0].isupper() == words[0].isupper() or (found.isupper() and len(found) > 1):
        return True
    start = max(project.paragraph(place).start, place.start - 12)
    before = project.bodies[place.text].content[start : place.start].rstrip("_* \t\r\n")
    is_title = re.search(r"\b(?:Mrs?|Ms|Dr|St)\.$", before)
    return found[0].isupper() and bool(_OPENING.search(before)) and not is_title
