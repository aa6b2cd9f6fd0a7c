"""Turns a project into a label file's records, and its glossary into CSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from ner_lab import Span
from ner_lab.labels import LabelFile, LabelledText
from pov_assistant.lab.glossary import GlossaryRow, with_type_as
from pov_assistant.lab.learning import passage_at
from pov_assistant.lab.project import Project, starting_in
from pov_assistant.lab.records import Place, Suggestion

# Some spreadsheets also take the full-width signs for the start of a formula.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_COLUMNS = ("Name", "Other spellings", "Type", "Count", "Labelled", "First place")


def label_file(project: Project, suggestions: Sequence[Suggestion]) -> LabelFile:
    types = {each.name: each.description for each in project.parts.types}
    names = {str(each.id): each.name for each in project.parts.types}
    pairs = (
        (with_type_as(alias.spelling, names.get), with_type_as(alias.name, names.get))
        for alias in project.parts.aliases
    )
    return LabelFile(tuple(_passages(project, suggestions)), types, merges=dict(pairs))


def as_csv(project: Project, names: Sequence[GlossaryRow], where: Callable[[Place], str]) -> str:
    if not names:
        return ""
    # Without the byte-order mark, Excel reads UTF-8 as the system's own encoding.
    stream = io.StringIO()
    stream.write("\ufeff")
    writer = csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS)
    for name in names:
        first, *others = name.spellings.values()
        words = (first, ", ".join(others), project.types[name.types[0]].name)
        place = where(name.occurrences[0].place)
        writer.writerow(
            [*map(_as_text, words), len(name.occurrences), name.labelled, _as_text(place)]
        )
    return stream.getvalue()


def _passages(project: Project, suggestions: Sequence[Suggestion]) -> Iterator[LabelledText]:
    titles, seen = dict[int, tuple[str | None, int]](), Counter[str]()
    for text in project.parts.texts:
        titles[text.id] = (text.title, seen[text.title]) if text.is_manuscript else (None, 0)
        seen[text.title] += text.is_manuscript
    for paragraph in project.paragraphs():
        at, (title, namesake) = paragraph.start, titles[paragraph.text]
        yield replace(
            passage_at(project, paragraph),
            suggestions=tuple(
                (Span(each.start - at, each.end - at, project.types[each.type].name), each.score)
                for each in starting_in(suggestions, paragraph)
            ),
            manuscript=title,
            namesake=namesake,
            tokenized=project.bodies[paragraph.text].outline.tokenized,
        )


def _as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell
