"""From a rewrite to a file's bytes."""

from collections.abc import Sequence

from pov_assistant.errors import InputError
from pov_assistant.manuscripts.formats import SUFFIXES, Format
from pov_assistant.manuscripts.manuscript import Manuscript
from pov_assistant.manuscripts.markdown import to_markdown
from pov_assistant.manuscripts.word import heading_levels, write_word
from pov_assistant.manuscripts.word.asides import flag_names
from pov_assistant.records import Flag, Mark, Rewrite
from pov_assistant.retelling.person.names import names_of
from pov_assistant.retelling.renaming.forms import Forms


def export(
    manuscript: Manuscript,
    result: Rewrite,
    format: Format,
    *,
    tracked: bool = True,
    comments: bool | Sequence[Flag] = False,
) -> bytes:
    """The rewritten manuscript as a file. Text and Markdown are UTF-8.

    For Word, `tracked` shows the edits as tracked changes, and `comments` adds flags as
    comments: every open flag, or those given.
    """
    if format not in SUFFIXES:
        raise InputError(f"Unknown format {format!r}: choose from {', '.join(SUFFIXES)}.")
    if manuscript.text != result.source:
        raise InputError(
            f"This rewrite was made from another text than {manuscript.name}: "
            "open that file and rewrite it again."
        )
    layout, edits = result.reading.layout, result.edits_but_italics
    if format == "docx":
        flags = open_flags(manuscript, result) if comments is True else comments or ()
        return write_word(manuscript, layout, edits, flags, tracked=tracked, italics=result.italics)
    if format == "markdown" and manuscript.marks is not None:
        levels = heading_levels(manuscript)
        marks = [*manuscript.marks, *(Mark(s.start, s.end, "italic") for s in result.italics)]
        marks.sort(key=lambda mark: mark.start)
        return to_markdown(manuscript.text, marks, levels, layout, edits).encode()
    return result.text.encode()


def open_flags(manuscript: Manuscript, result: Rewrite) -> tuple[Flag, ...]:
    """The rewrite's flags together with the file's own, in reading order."""
    settings = result.settings
    names = [name for rename in settings.renames for name in Forms(rename).old]
    own: tuple[Flag, ...] = ()
    if settings.to_person and settings.person == 3:
        names += (name for narrator in settings.narrators for name in names_of(narrator))
    elif settings.to_person:
        own = manuscript.flags if settings.person == 1 else manuscript.second_person_flags
    if names:
        own += flag_names(manuscript.asides, manuscript.text, names)
    return tuple(sorted([*result.flags, *own], key=lambda flag: flag.start))
