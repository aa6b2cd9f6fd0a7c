"""Cuts the lines of a column file into cells, and finds its title and header."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from statistics import median_low
from typing import NamedTuple

from ner_lab.labels.passages import LineError
from ner_lab.labels.tags import PREFIXED, is_tag

WORD_HEADING = re.compile(r"(?i)(?:word|token|text|form)s?")
SENTENCE_HEADING = re.compile(r"(?i)sent(?:ence)?[\W_]*(?:id|idx|index|no|nr|num|number)?\W*")
TAG_HEADING = re.compile(r"(?i)(?:\w+[ _-])?(?:tag|label|ner|ne|entity|bio|iob2?)s?")

_COMMENT = re.compile(r"#(?:begin|end) document|# |sep=.$")
_QUOTED = re.compile(r'"((?:[^",;]*(?:""|[,;]))+[^",;]*)"')
_MOST_TITLE_ROWS = 3
_LONGEST_LINE = 10_000


class ColumnRow(NamedTuple):
    line: int
    cells: Sequence[str]
    """Empty for a row that ends a sentence."""
    has_tab: bool = False


def read_rows(text: str) -> tuple[Sequence[str], list[ColumnRow]]:
    """The header's cells, if there is one, and the rows of words and of gaps between sentences."""
    lines = [line.rstrip() for line in text.split("\n")]
    mark = _spreadsheet_mark(lines)
    header, rows = _without_heading(list(_rows(lines, mark)))
    # A comma in the last cell is a word or is left over, so such rows tell the width least well.
    filled = [row for row in rows if row.cells]
    sure = [row for row in filled if row.cells[-1].strip(",;")]
    sure = sure or [row._replace(cells=_trimmed(row.cells, 2)) for row in filled]
    widths = [len(row.cells) - row.has_tab * row.cells.count("") for row in sure]
    width = max(median_low(widths or [0]), 2)
    # Under a header a cell may be empty: Kaggle's corpus numbers only a sentence's first word.
    if header and any(len(row.cells) == len(header) for row in rows):
        width = len(header)
    rows = [_fitted(row, width, lines[row.line - 1], mark) for row in rows]
    return header if len(header) == width else (), rows


def _rows(lines: Sequence[str], mark: str | None) -> Iterator[ColumnRow]:
    for number, line in enumerate(lines, 1):
        if len(line) > _LONGEST_LINE:
            cause = f"has {len(line):,} characters: give a word and its tag on each line"
            raise LineError(number, cause)
        if "\t" in line:
            cells = _unquoted([cell.strip() for cell in line.split("\t")])
        elif mark:
            cells = _spreadsheet_cells(line, mark)
        else:
            cells = line.split()
        while cells and not cells[-1]:
            cells.pop()
        bare = _trimmed(cells, 0 if mark else 2)
        if line.lstrip('" ').upper().startswith(("-DOCSTART-", "```")) or not any(bare):
            yield ColumnRow(number, ())
        elif "\t" in line or not _COMMENT.match(line) or is_tag(bare[-1]) or _is_header(bare):
            yield ColumnRow(number, bare if _is_header(bare) else cells, "\t" in line)


def _trimmed(cells: Sequence[str], width: int) -> list[str]:
    """Without the commas and semicolons that are left over after `width` cells."""
    kept = list(cells)
    while len(kept) > width and not kept[-1].strip(",;"):
        kept.pop()
    return kept


def _spreadsheet_mark(lines: Sequence[str]) -> str | None:
    """The comma or semicolon that stands between words and tags, if one does."""
    first = [line for line in lines[:200] if line.strip(",; ") and "\t" not in line]

    def is_row(cells: Sequence[str]) -> bool:
        # "Ann B-person,B-person" and "Ann B-person," are cut at the space.
        is_cut = len(cells) > 1 and not any(map(is_tag, cells[0].split()[1:]))
        return is_cut and (any(is_tag(cell) for cell in cells) or _is_header(cells))

    for mark in ",;":
        rows = [_spreadsheet_cells(line[:_LONGEST_LINE].rstrip(mark), mark) for line in first]
        found, spaced = sum(map(is_row, rows)), sum(is_row(line.split()) for line in first)
        if found and found >= spaced and 4 * found > len(first):
            return mark
    return None


def _spreadsheet_cells(line: str, mark: str) -> list[str]:
    try:
        [cells] = csv.reader([line], delimiter=mark, skipinitialspace=True, strict=True)
    except csv.Error:  # A quotation mark that is a word, and was typed without others around it.
        cells = line.split(mark)
    return [cell.strip() for cell in cells]


def _unquoted(cells: list[str]) -> list[str]:
    """A spreadsheet puts quotation marks around every cell, or around those with " or , in them."""
    is_all = all(len(cell) > 1 and cell[0] == cell[-1] == '"' for cell in cells if cell)
    return [c[1:-1].replace('""', '"') if is_all or _QUOTED.fullmatch(c) else c for c in cells]


def _fitted(row: ColumnRow, width: int, line: str, mark: str | None) -> ColumnRow:
    """Reads a row again if it has too many cells, or too few because of a quotation mark."""
    row = row._replace(cells=_trimmed(row.cells, width))
    if not row.cells or len(row.cells) == width:
        return row
    if row.has_tab or not mark:
        return row._replace(cells=[cell for cell in row.cells if cell])
    # Typed by hand, a comma that is a word or stands in a number has no quotation marks.
    cell = rf"\s*({mark}|\d{{1,3}}(?:,\d{{3}})+|[^{mark}]*?)\s*(?:{mark}|$)"
    readings = (re.findall(cell, each)[:-1] for each in (line.rstrip(f"{mark} "), line))
    fitting = (cells for cells in readings if len(cells) == width and cells[-1])
    return row._replace(cells=next(fitting, row.cells))


def _without_heading(rows: list[ColumnRow]) -> tuple[Sequence[str], list[ColumnRow]]:
    filled = [row for row in rows if row.cells]
    for row in takewhile(_has_no_tag, filled[: _MOST_TITLE_ROWS + 1]):
        if _is_header(row.cells):
            # Files that were joined repeat their header.
            rest = (each for each in rows if each.line > row.line)
            return row.cells, [r._replace(cells=()) if r.cells == row.cells else r for r in rest]
    if not filled:
        return (), []
    start = rows.index(filled[0])
    block = list(takewhile(lambda row: row.cells, rows[start:]))
    is_title = len(block) < len(filled) and _is_title(block, filled[len(block) :])
    return (), rows[start + len(block) :] if is_title else rows


def _is_title(block: Sequence[ColumnRow], rest: Sequence[ColumnRow]) -> bool:
    """With bare types between spaces, "My labels" cannot be told from a word and its type."""
    if len(block) > _MOST_TITLE_ROWS or not all(map(_has_no_tag, block)):
        return False
    if all((len(r.cells), r.has_tab) != (len(rest[-1].cells), rest[-1].has_tab) for r in block):
        return True
    return any(PREFIXED.fullmatch(cell) for row in rest for cell in row.cells[1:])


def _has_no_tag(row: ColumnRow) -> bool:
    return not any(map(is_tag, row.cells))


def _is_header(cells: Sequence[str]) -> bool:
    has_both = any(map(WORD_HEADING.fullmatch, cells)) and any(map(TAG_HEADING.fullmatch, cells))
    return has_both and not any(map(is_tag, cells))
