"""Complete a reading with the encoder's one pass: the cast, and the ranker's view of each "I"."""

from dataclasses import replace

from pov_assistant.reading.cast import Probe, find_cast
from pov_assistant.records import Reading
from pov_assistant.runtime import Progress, silent


def with_cast(
    reading: Reading,
    coref_model: str | None = None,
    probe: Probe | None = None,
    progress: Progress = silent,
) -> Reading:
    text, layout, mentions = reading.text, reading.layout, reading.mentions
    cast = find_cast(
        text, layout, mentions, coref_model=coref_model, probe=probe, progress=progress
    )
    models = (*reading.models, *cast.models)
    return replace(reading, mentions=cast.mentions, cast=cast.characters, models=models)
