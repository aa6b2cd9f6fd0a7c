"""Loads the rewriter's models while the writer is still filling in the start page."""

from pov_assistant import rewrite
from pov_assistant.runtime import Progress, prefer_device

_STORY = "Tom waits at the gate. I walk up, wave and call to him."


def warm_up(device: str, progress: Progress) -> None:
    """Nothing is downloaded here, where nobody would see its progress or could cancel it.

    `device` is the one that the browser remembers.
    """
    prefer_device(device)
    if models_are_here():
        rewrite(_STORY, name="Mara", pronouns="she", progress=progress)


def models_are_here() -> bool:
    """Whether the default rewrite needs no download."""
    from pov_assistant.reading.encoder.shipped import BACKBONE
    from pov_assistant.runtime.downloads import is_cached

    return is_cached(BACKBONE)
