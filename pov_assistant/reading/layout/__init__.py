"""Decides what is narration, from the look of the text alone and with no model."""

from pov_assistant.reading.layout.assemble import lay_out
from pov_assistant.reading.layout.structure.narrators import suggest_narrators

__all__ = ["lay_out", "suggest_narrators"]
