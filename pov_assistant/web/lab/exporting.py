"""The action that downloads a project's glossary or labels."""

import re
from functools import partial
from typing import Literal

from ner_lab.labels import LabelFormat, write_labels
from ner_lab.labels.formats import SUFFIXES
from pov_assistant.errors import InputError
from pov_assistant.history.lab.projects import Projects
from pov_assistant.lab.exporting import as_csv, label_file
from pov_assistant.lab.glossary import glossary
from pov_assistant.lab.suggester import Suggester
from pov_assistant.lab.suggestions import shown_suggestions
from pov_assistant.web.bridge import Action, download
from pov_assistant.web.lab.view import LabCursor, where

_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]')


class LabExporting:
    def __init__(self, projects: Projects, suggester: Suggester) -> None:
        self._projects, self._suggester = projects, suggester

    def actions(self) -> list[Action]:
        return [self.export]

    def export(
        self, cursor: LabCursor, format: Literal["csv"] | LabelFormat, keys: list[str] | None = None
    ) -> dict[str, str]:
        """`keys` are the rows of Names found that the CSV is to have, in their order on screen."""
        project = self._projects.open(cursor.id)
        findings = self._suggester.work_on(project).findings
        suggestions = list(shown_suggestions(project, findings, cursor.level))
        if format == "csv":
            rows = {row.key: row for row in glossary(project, suggestions)}
            names = [rows[key] for key in (rows if keys is None else keys) if key in rows]
            if rows and not names:
                raise InputError("No name is listed: clear the search, or choose All types.")
            data, ending = as_csv(project, names, partial(where, project)).encode(), "names.csv"
        else:
            data = write_labels(label_file(project, suggestions), format)
            ending = format + SUFFIXES[format]
        if not data:
            raise InputError("There is nothing to export yet: label some words first.")
        title = _NOT_IN_FILE_NAMES.sub(" ", project.title)[:60].strip(" .") or "Project"
        return download(f"{title} - {ending}", data)
