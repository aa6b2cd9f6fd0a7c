"""The names that a narrator can go by."""

from functools import lru_cache

from pov_assistant.errors import InputError
from pov_assistant.grammar.name_parts import parts_of
from pov_assistant.grammar.pronouns import PERSONAL_FORMS
from pov_assistant.records import Meaning, Narrator
from pov_assistant.records.reading import NARRATOR


@lru_cache(maxsize=256)
def names_of(narrator: Narrator) -> tuple[str, ...]:
    """The name for everyday use, then the aliases, the whole name and its other parts."""
    check_names(narrator)
    parts = _parts(narrator.name)
    shortened = [alias for alias in narrator.aliases if _shortens(alias, narrator.name)]
    usual = narrator.everyday or (shortened or parts)[0]
    return tuple(dict.fromkeys([usual, *narrator.aliases, narrator.name, *parts]))


def check_names(narrator: Narrator) -> None:
    """Refuse a name that no reader could tell from a pronoun."""
    for name in (narrator.name, narrator.everyday, *narrator.aliases):
        if name.lower() in PERSONAL_FORMS:
            raise InputError(
                f"The name “{name}” would be read as a pronoun: give a longer one, "
                "with a title or a second name."
            )


@lru_cache(maxsize=1024)
def meaning_of(name: str, narrator: Narrator) -> Meaning:
    """Which form of the narrator's name one of `names_of` is."""
    whole, parts = narrator.name, _parts(narrator.name)
    if name == whole:
        # "The nurse" is also the everyday name, and after a rename becomes the new everyday one.
        return Meaning("given" if parts[0] == whole else "whole", NARRATOR)
    if name not in parts or name == parts_of(whole).nickname:
        return Meaning("alias", NARRATOR, name)
    return Meaning("surname" if name == parts_of(whole).surname else "given", NARRATOR)


def _shortens(alias: str, name: str) -> bool:
    """Whether it is such as "Quinn" for Mara Quinn, or "Huck" for Huckleberry Finn."""
    is_part = alias in _parts(name)[1:] and alias != name
    return is_part or (" " not in alias and any(word.startswith(alias) for word in name.split()))


def _parts(name: str) -> list[str]:
    """What can stand alone for this name, the most usual first."""
    parts = parts_of(name)
    given, surname = parts.given, parts.surname
    if given.lower() in PERSONAL_FORMS or (parts.has_title and not (given and surname)):
        usual = name  # He Lin, Mrs. de Winter, Aunt Ray
    else:
        usual = given or surname or name
    forms = dict.fromkeys([usual, parts.nickname, given, surname])
    return [form for form in forms if form and form.lower() not in PERSONAL_FORMS]
