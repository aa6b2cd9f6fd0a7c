"""Labels or rejects all the occurrences in rows of the glossary, as one step."""

from collections.abc import Sequence

from pov_assistant.errors import InputError
from pov_assistant.lab.glossary import GlossaryRow, key_of
from pov_assistant.lab.project import Project, touching
from pov_assistant.lab.records import Label, Parts, Place, ProjectChange


def relabelled(
    project: Project,
    names: Sequence[GlossaryRow],
    rows: Sequence[tuple[Place, int | None]],
    *,
    keep_labels: bool,
) -> ProjectChange:
    """`rows` has each row's first place and its new type, or None to reject its words."""
    by_place = {each.place: name for name in names for each in name.occurrences}
    by_key = {key: name for name in reversed(names) for key in name.spellings}
    going, coming = set[Label](), dict[Place, Label]()
    for first, type in rows:
        if type is not None:
            project.type(type)
        name = by_place.get(first) or by_key.get(key_of(project.words(first)))
        places = [each.place for each in name.occurrences] if name else [first]
        if type is not None and not name and any(touching(n.occurrences, first) for n in names):
            words = project.words(first)
            raise InputError(f"“{words}” is now part of another name: label it in the text.")
        for number, place in enumerate(places):
            old = project.label_at.get(place)
            if old is None or (old.type != type and not keep_labels):
                going.update([old] if old else [])
                origin = old.origin if old else "applied" if number else "selected"
                coming.setdefault(place, Label(*place, type, origin, project.serial))
    return ProjectChange(Parts(labels=tuple(going)), Parts(labels=tuple(coming.values())))
