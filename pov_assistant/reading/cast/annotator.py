"""Completes a reading with the encoder's one pass: the cast, and the ranker's view of each "I"."""

from dataclasses import dataclass, replace

from pov_assistant.reading.cast import Probe, find_cast
from pov_assistant.records import Reading
from pov_assistant.runtime import Progress, silent


@dataclass(frozen=True)
class CastAnnotator:
    """Gives a reading its cast, and says who each mention is."""

    coref_model: str | None = None
    probe: Probe | None = None
    needs_narrator: bool = False
    """A text that never mentions one is not worth the pass."""

    @property
    def fingerprint(self) -> str:
        from pov_assistant.reading.cast.checkpoint import load_checkpoint
        from pov_assistant.reading.cast.linker import load_linker
        from pov_assistant.reading.encoder.frozen import FINGERPRINT

        marks = [FINGERPRINT, load_linker()[1]]
        if self.coref_model is not None:
            marks.append(load_checkpoint(self.coref_model, silent).fingerprint)
        return ", ".join(marks)

    def annotate(self, reading: Reading, progress: Progress = silent) -> Reading:
        text, layout, mentions = reading.text, reading.layout, reading.mentions
        if self.needs_narrator and all(mention.referent == "other" for mention in mentions):
            return reading
        cast = find_cast(
            text,
            layout,
            mentions,
            coref_model=self.coref_model,
            probe=self.probe,
            progress=progress,
        )
        return replace(reading, mentions=cast.mentions, cast=cast.characters)
