"""`pov-assistant ner`: find the entities of a label file's types in a text."""

import argparse

from ner_lab import Entity, Recognizer
from ner_lab.labels import LabelFile, LabelFormat, LabelledText, load_labels, write_labels
from ner_lab.labels.formats import SUFFIXES, files_for
from ner_lab.labels.json_writing import json_line, span_record
from ner_lab.labels.repeats import without_repeats
from pov_assistant.commands.files import (
    STANDARD,
    check_output,
    open_manuscript,
    read_input,
    write_output,
)
from pov_assistant.commands.options import add_device, apply_device
from pov_assistant.commands.terminal import counted, progress_display, say
from pov_assistant.errors import InputError

SUMMARY = "Find entities of your own types, from a few labelled examples."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "support",
        metavar="SUPPORT_FILE",
        help="the examples: JSON Lines, CoNLL columns, or a file of Label Studio, spaCy or brat",
    )
    add("file", metavar="TEXT_FILE", help="a manuscript, or - for standard input")
    add("-o", "--output", default=STANDARD, metavar="OUT", help="write the result to a file")
    add(
        "--format",
        choices=SUFFIXES,
        default="prodigy",
        metavar="FORMAT",
        help=f"the result's format: {', '.join(SUFFIXES)} (the first by default)",
    )
    add("--lines", action="store_true", help="take each line as a text, not each paragraph")
    add("--threshold", type=float, metavar="SCORE", help="the least score kept, from 0 to 1")
    add("--model", metavar="FOLDER", help="a trained checkpoint in place of the shipped one")
    add_device(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.support == arguments.file == STANDARD:
        raise InputError("Only one of the two files can be standard input: name the other.")
    sources = files_for(arguments.support)
    files = {name: data for data, name in map(read_input, sources)}
    support, name = load_labels(files), next(iter(files))
    if not any(passage.spans for passage in support.passages):
        raise InputError(f"{name} has no labelled entity: label at least one.")
    manuscript = open_manuscript(arguments.file)
    check_output(arguments.output, *sources, arguments.file)
    apply_device(arguments)
    if support.skipped:
        say(f"Left out {counted(support.skipped, 'text')} marked as ignored or rejected in {name}.")
    for note in support.notes:
        say(note)

    texts = _cut(manuscript.text, by_line=arguments.lines)
    recognizer = Recognizer(without_repeats(support.examples()), arguments.model, support.types)
    with progress_display() as progress:
        found = recognizer.predict(
            texts, progress=progress, threshold=arguments.threshold, one_book=not arguments.lines
        )
    write_output(arguments.output, _written(texts, found, arguments.format))
    unit = "line" if arguments.lines else "paragraph"
    say(f"Found {counted(sum(map(len, found)), 'span')} in {counted(len(texts), unit)}.")


def _written(texts: list[str], found: list[list[Entity]], format: LabelFormat) -> bytes:
    """The entities as the labels of complete texts. Only the usual format has their scores."""
    pairs = zip(texts, found, strict=True)
    if format == "prodigy":
        records = ({"text": t, "spans": [span_record(e, e.score) for e in es]} for t, es in pairs)
        return "".join(map(json_line, records)).encode()
    passages = (LabelledText(t, tuple(es), complete=((0, len(t)),)) for t, es in pairs)
    return write_labels(LabelFile(tuple(passages)), format)


def _cut(text: str, *, by_line: bool) -> list[str]:
    """Paragraphs as the rewriter sees them, which allows for lines that were wrapped."""
    from pov_assistant.reading.layout import lay_out

    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if by_line:
        return [line.strip() for line in text.split("\n") if line.strip()]
    return [text[block.start : block.end] for block in lay_out(text).blocks]
