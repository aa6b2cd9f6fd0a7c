"""Sets stretches of a Word document in italics, as a tracked change of format or outright."""

from collections.abc import Iterable

from docx.oxml.ns import qn
from docx.text.run import Run

from pov_assistant.manuscripts.word.elements import RUN_FORMAT, make
from pov_assistant.manuscripts.word.runs import Annotations, Segments
from pov_assistant.records import Span


def set_in_italics(
    segments: Segments, spans: Iterable[Span], notes: Annotations, *, tracked: bool
) -> None:
    """A word that was stressed by italics is set upright, as a printer would."""
    for segment in (each for span in spans for each in segments.within(span)):
        if segment.is_break:
            continue
        element = segment.element.getparent()
        old = element.find(RUN_FORMAT)
        before = make("rPr") if old is None else notes.copy(old)
        run = Run(element, None)  # type: ignore[arg-type]
        run.italic = not run.italic
        format = element.find(RUN_FORMAT)
        # Word allows one such record. An earlier one already holds the format to go back to.
        if tracked and format.find(qn("w:rPrChange")) is None:
            format.append(notes.make("rPrChange", before))
