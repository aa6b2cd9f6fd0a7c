"""Retell a story in another person or tense.

What this module exports is the library's public surface; see docs/library.md.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import cast

from pov_assistant.errors import AssistantError, InputError, ModelError
from pov_assistant.records import Choice, Narrator, Passage, Rename, Rewrite, Settings
from pov_assistant.records.arguments import several
from pov_assistant.records.reading import Pronouns, Tense
from pov_assistant.records.settings import DEFAULT_SELECTOR, NameRate, Thoroughness, Thoughts
from pov_assistant.runtime import Progress, as_progress, silent, use_device

__all__ = [
    "AssistantError",
    "Choice",
    "InputError",
    "ModelError",
    "Narrator",
    "Passage",
    "Rename",
    "Rewrite",
    "revise",
    "rewrite",
]


def rewrite(
    text: str,
    *,
    name: str | None = None,
    pronouns: str | None = None,
    person: int = 1,
    to_person: int | None = 3,
    to_tense: str | None = None,
    renames: Iterable[Rename] | None = (),
    aliases: Iterable[str] | None = (),
    everyday_name: str = "",
    selector: str = DEFAULT_SELECTOR,
    selector_model: str | os.PathLike[str] | None = None,
    name_rate: str = "usual",
    thoroughness: str = "usual",
    thoughts: str = "keep",
    kin: Mapping[str, str] | None = None,
    barred_descriptions: Iterable[str] | None = (),
    passages: Iterable[Passage] | None = (),
    device: str | None = None,
    coref_model: str | None = None,
    progress: Progress | None = silent,
) -> Rewrite:
    """The story in another person or tense, as edits on `text` with ranked candidates for each.

    `name` may be a noun phrase ("the stranger"), and `pronouns` is "she", "he" or "they". Only a
    change to or from the third person needs them. `passages` gives stretches another narrator or
    tense, or leaves them alone. `renames` give characters other names or pronouns.
    A text with nothing to change comes back as it is, with no edits.
    """
    from pov_assistant.pipeline import run

    others = several("aliases", aliases, str)
    if not isinstance(kin, Mapping | None):
        raise InputError('kin is no mapping: give one such as {"Mom": "her mother"}.')
    narrator = None
    if name is not None:
        narrator = Narrator(name, cast(Pronouns, pronouns), others, everyday_name)
    settings = Settings(
        narrator=narrator,
        person=person,
        to_person=to_person,
        to_tense=cast(Tense | None, to_tense),
        renames=several("renames", renames, Rename),
        selector=selector,
        selector_model=None if selector_model is None else os.fspath(selector_model),
        name_rate=cast(NameRate, name_rate),
        thoroughness=cast(Thoroughness, thoroughness),
        thoughts=cast(Thoughts, thoughts),
        kin=tuple((kin or {}).items()),
        barred_descriptions=several("barred_descriptions", barred_descriptions, str),
        passages=several("passages", passages, Passage),
        coref_model=coref_model,
    )
    settings.check_change()
    if device is not None:
        use_device(device)
    return run(text, settings, progress=as_progress(progress))


def revise(result: Rewrite, *choices: Choice) -> Rewrite:
    """A new result with the choices pinned, in place of any earlier ones that they overlap.

    Verbs follow, and later mentions are ranked again. With `ranker` or `rules`, no model runs.
    """
    from pov_assistant.pipeline import with_choices

    kept = [old for old in result.choices if not any(old.overlaps(new) for new in choices)]
    return with_choices(result, [*kept, *choices])
