"""Refuses a rename that means nobody in the text, or could mean several people."""

from collections.abc import Container

from pov_assistant.errors import InputError
from pov_assistant.records import Reading, Rename, Settings
from pov_assistant.retelling.cast import CorrectedCast

_MOST_LISTED = 12


def check_renames(reading: Reading, settings: Settings, known: Container[Rename] = ()) -> None:
    """Those that are `known` have passed before, and may since have left the draft."""
    for bearers in CorrectedCast(reading, settings).renamed:
        people, rename = bearers.people, bearers.rename
        if rename in known:
            continue
        if bearers.could_be:
            names = " or ".join(map(people.fullest, bearers.could_be[:_MOST_LISTED]))
            raise InputError(f"“{rename.old}” could be {names}: give the whole name.")
        if bearers.is_family and rename.pronouns and bearers.namesakes:
            raise InputError(
                f"Several people are called {rename.old}: to change pronouns, give the whole name."
            )
        if not bearers.own and not any(bearers.forms.find(reading.text, 0, len(reading.text))):
            found = sorted(people.names, key=lambda person: -people.count([person]))
            names = ", ".join(dict.fromkeys(map(people.fullest, found[:_MOST_LISTED])))
            advice = f"The characters found are {names}." if names else "No names were found."
            raise InputError(f"Nobody in the text is called {rename.old}. {advice}")
