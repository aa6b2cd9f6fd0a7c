"""A project's glossary and labels as files."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from ner_lab import Span
from ner_lab.labels import Dialect, LabelledText, Scheme, write_columns, write_json_lines
from pov_assistant.errors import InputError
from pov_assistant.history.lab.projects import Projects
from pov_assistant.lab.glossary import GlossaryRow, glossary
from pov_assistant.lab.learning import passage_at
from pov_assistant.lab.project import Project, starting_in
from pov_assistant.lab.records import ParagraphFindings, Place
from pov_assistant.lab.suggester import Suggester
from pov_assistant.lab.suggestions import shown_suggestions
from pov_assistant.web.bridge import Action, download
from pov_assistant.web.lab.view import LabCursor, where

_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]')
# Some spreadsheets also take the full-width signs for the start of a formula.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_COLUMNS = ("Name", "Other spellings", "Type", "Count", "Labelled", "First place")


class LabExporting:
    def __init__(self, projects: Projects, suggester: Suggester) -> None:
        self._projects, self._suggester = projects, suggester

    def actions(self) -> list[Action]:
        return [self.export]

    def export(
        self, cursor: LabCursor, format: Literal["csv"] | Dialect | Scheme
    ) -> dict[str, str]:
        project = self._projects.open(cursor.id)
        findings = self._suggester.work_on(project).findings
        passages = passages_of(project, findings, cursor.level)
        if format == "csv":
            names = glossary(project, shown_suggestions(project, findings, cursor.level))
            text, ending = as_csv(project, names), "names.csv"
        elif format == "prodigy" or format == "doccano":
            types = {each.name: each.description for each in project.parts.types}
            text, ending = write_json_lines(passages, types, format), f"{format}.jsonl"
        else:
            text, ending = write_columns(passages, format), f"{format}.conll"
        if not text:
            raise InputError("There is nothing to export yet: label some words first.")
        title = _NOT_IN_FILE_NAMES.sub(" ", project.title)[:60].strip(" .") or "Project"
        return download(f"{title} - {ending}", text.encode())


def passages_of(
    project: Project, findings: Mapping[Place, ParagraphFindings], level: int
) -> Iterator[LabelledText]:
    suggestions = list(shown_suggestions(project, findings, level))
    texts = {text.id: text for text in project.parts.texts}
    for paragraph in project.paragraphs():
        at, text = paragraph.start, texts[paragraph.text]
        yield replace(
            passage_at(project, paragraph),
            suggestions=tuple(
                (Span(each.start - at, each.end - at, project.types[each.type].name), each.score)
                for each in starting_in(suggestions, paragraph)
            ),
            manuscript=text.title if text.is_manuscript else None,
            tokenized=project.bodies[text.id].outline.tokenized,
        )


def as_csv(project: Project, names: Sequence[GlossaryRow]) -> str:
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
        place = where(project, name.occurrences[0].place)
        writer.writerow(
            [*map(_as_text, words), len(name.occurrences), name.labelled, _as_text(place)]
        )
    return stream.getvalue()


def _as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell
