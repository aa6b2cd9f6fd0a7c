"""The two annotators: the trained reader, and spaCy's parse for the `rules` selector."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pov_assistant.reading.annotators import annotated
from pov_assistant.reading.encoder.shipped import reader_fingerprint
from pov_assistant.reading.encoder.splitting import split_words
from pov_assistant.reading.encoder.words import Word, WordProgress
from pov_assistant.reading.interpreting import interpret
from pov_assistant.reading.layout import lay_out
from pov_assistant.reading.syntax.parse import ask_parser
from pov_assistant.records import Layout, Mark, Reading
from pov_assistant.runtime import Progress, silent
from pov_assistant.runtime.spacy_model import FINGERPRINT, load_spacy


@dataclass(frozen=True)
class ReaderAnnotator:
    """Gives a reading all that it holds, in one pass of the encoder."""

    person: int = 1
    coref_model: str | None = None
    """A full fastcoref checkpoint, whose links then stand in for the reader's."""

    @property
    def fingerprint(self) -> str:
        if self.coref_model is None:
            return reader_fingerprint()
        from pov_assistant.reading.cast.checkpoint import load_checkpoint

        return f"{reader_fingerprint()}, {load_checkpoint(self.coref_model, silent).fingerprint}"

    def annotate(self, reading: Reading, progress: Progress = silent) -> Reading:
        from pov_assistant.reading.encoder.asking import ask
        from pov_assistant.reading.encoder.model import load_reader

        checkpoint = None
        if self.coref_model is not None:  # First, so that a wrong name shows at once.
            from pov_assistant.reading.cast.checkpoint import load_checkpoint

            checkpoint = load_checkpoint(self.coref_model, progress)
        if not (words := split_words(reading.text, reading.layout)):
            return reading
        answers = ask(load_reader(progress), words, _by_chapter(reading.layout, words, progress))
        if checkpoint:
            links = checkpoint.links(reading.text, answers, progress)
            answers = replace(answers, links=links)
        return interpret(reading, answers, self.person)


@dataclass(frozen=True)
class ParseAnnotator:
    """Gives a reading its sentences, mentions and verbs by spaCy's parse, and no cast."""

    person: int = 1
    fingerprint: str = FINGERPRINT

    def annotate(self, reading: Reading, progress: Progress = silent) -> Reading:
        if not (words := split_words(reading.text, reading.layout)):
            return reading
        report = _by_chapter(reading.layout, words, progress)
        return interpret(reading, ask_parser(load_spacy(progress), words, report), self.person)


def read_narration(
    text: str, person: int = 1, marks: Sequence[Mark] | None = None, progress: Progress = silent
) -> Reading:
    """The reader's reading of a text. `marks` is a Word file's formatting."""
    blank = Reading(text, lay_out(text, marks), is_formatted=marks is not None)
    return annotated(blank, [ReaderAnnotator(person)], progress)


def _by_chapter(layout: Layout, words: Sequence[Word], progress: Progress) -> WordProgress:
    chapters = layout.chapters

    def report(done: int, remark: str) -> None:
        at = words[min(done, len(words) - 1)].start
        number = bisect_right(chapters, at, key=lambda chapter: chapter.start)
        step = (
            f"Reading chapter {number} of {len(chapters)}" if chapters[1:] else "Reading the story"
        )
        progress(step + remark, done, len(words))

    return report
