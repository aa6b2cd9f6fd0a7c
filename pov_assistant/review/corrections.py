"""New settings for a story under review, and what they mean for the choices already made."""

from collections.abc import Sequence
from dataclasses import replace

from pov_assistant import pipeline
from pov_assistant.records import Choice, Reading, Rewrite, Settings
from pov_assistant.review.carrying import Move, carry
from pov_assistant.review.state import Review
from pov_assistant.runtime import Progress, silent


def with_settings(review: Review, settings: Settings, progress: Progress = silent) -> Review:
    """The review under other settings. Each decision stays in force or is listed as lost."""

    def retell(old: Rewrite, choices: Sequence[Choice]) -> Rewrite:
        ordered = tuple(sorted(choices, key=lambda choice: choice.start))
        return pipeline.with_settings(replace(old, choices=ordered), settings, progress=progress)

    reading = review.result.reading
    gone = _names(reading, review.result.settings) - _names(reading, settings)
    new = carry(review, Move(settings, retell, gone_names=gone))
    return new.with_result(new.result)


def _names(reading: Reading, settings: Settings) -> set[str]:
    """All that the characters go by. One who is merged into another has none."""
    cast = {character.id: character for character in (*reading.cast, *settings.characters)}
    merged = dict(settings.merges)
    return {name for id, character in cast.items() if id not in merged for name in character.names}
