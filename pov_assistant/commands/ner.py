"""`pov-assistant ner`: find the entities of a label file's types in a text."""

import argparse

from pov_assistant.commands.files import STANDARD, check_output, read_input, write_output
from pov_assistant.commands.options import add_device, apply_device
from pov_assistant.commands.terminal import counted, progress_display, say
from pov_assistant.errors import InputError

SUMMARY = "Find entities of your own types, from a few labelled examples."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "support",
        metavar="SUPPORT_FILE",
        help="the examples: JSON Lines (the NER lab, Prodigy, doccano) or CoNLL columns",
    )
    add("file", metavar="TEXT_FILE", help="a text, Markdown or Word file, or - for standard input")
    add("-o", "--output", default=STANDARD, metavar="OUT", help="write the JSON Lines to a file")
    add("--lines", action="store_true", help="take each line as a text, not each paragraph")
    add("--threshold", type=float, metavar="SCORE", help="the least score kept, from 0 to 1")
    add("--model", metavar="FOLDER", help="a trained checkpoint in place of the shipped one")
    add_device(parser)


def run(arguments: argparse.Namespace) -> None:
    from ner_lab import Recognizer
    from ner_lab.labels import read_labels
    from ner_lab.labels.json_lines import json_line, span_record
    from ner_lab.labels.repeats import without_repeats
    from pov_assistant.manuscripts import decode_text, read_manuscript

    if arguments.support == arguments.file == STANDARD:
        raise InputError("Only one of the two files can be standard input: name the other.")
    data, name = read_input(arguments.support)
    support = read_labels(decode_text(data, name), name)
    if not any(passage.spans for passage in support.passages):
        raise InputError(f"{name} has no labelled entity: label at least one.")
    manuscript = read_manuscript(*read_input(arguments.file))
    check_output(arguments.output, arguments.support, arguments.file)
    apply_device(arguments)
    if support.skipped:
        say(f"Left out {counted(support.skipped, 'text')} marked as ignored or rejected in {name}.")

    texts = _cut(manuscript.text, by_line=arguments.lines)
    recognizer = Recognizer(without_repeats(support.examples()), arguments.model, support.types)
    with progress_display() as progress:
        found = recognizer.predict(texts, progress=progress, threshold=arguments.threshold)
    lines = (
        json_line({"text": text, "spans": [span_record(e, e.score) for e in entities]})
        for text, entities in zip(texts, found, strict=True)
    )
    write_output(arguments.output, "".join(lines).encode())
    unit = "line" if arguments.lines else "paragraph"
    say(f"Found {counted(sum(map(len, found)), 'span')} in {counted(len(texts), unit)}.")


def _cut(text: str, *, by_line: bool) -> list[str]:
    """Paragraphs as the rewriter sees them, which allows for lines that were wrapped."""
    from pov_assistant.reading.layout import lay_out

    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if by_line:
        return [line.strip() for line in text.split("\n") if line.strip()]
    return [text[block.start : block.end] for block in lay_out(text).blocks]
