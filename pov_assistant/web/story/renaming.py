"""What the page needs to know of renamed characters."""

from dataclasses import replace

from pov_assistant.records import Character, Rename, Rewrite
from pov_assistant.retelling.cast import CorrectedCast
from pov_assistant.retelling.renaming.forms import Forms
from pov_assistant.retelling.renaming.nicknames import open_nicknames


def nicknames(result: Rewrite, old: str) -> list[str]:
    """The other names in the book for which a new form could be given."""
    rename = Rename(old, f"X{old}")
    settings = replace(result.settings, renames=(rename,))
    return list(open_nicknames(CorrectedCast(result.reading, settings).renamed[0]))


def names_narrator(result: Rewrite) -> bool:
    """Whether the text itself has the narrator's name, so that a new one could replace it."""
    narrator = result.settings.narrator
    if narrator is None:
        return False
    if any(rename.new == narrator.name for rename in result.settings.renames):
        return True
    forms = Forms(Rename(narrator.name, "Xa Xb"))
    return any(not forms.is_lowered(f) for f in forms.find(result.source, 0, len(result.source)))


def as_renamed(cast: CorrectedCast, characters: list[Character]) -> list[Character]:
    """With the names and pronouns that the rewrite gives them."""

    def renamed(character: Character) -> Character:
        for bearers in cast.renamed:
            if character.id in bearers.own or bearers.is_family:
                character = replace(
                    character, names=tuple(map(bearers.forms.apply, character.names))
                )
        return replace(character, pronouns=cast.new_pronouns.get(character.id, character.pronouns))

    return list(map(renamed, characters))
