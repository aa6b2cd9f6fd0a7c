"""CoNLL columns: a word and its tag on each line, and a blank line after each sentence."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from ner_lab.examples import Span
from ner_lab.labels.passages import (
    LabelFile,
    LabelledText,
    LineError,
    Stretch,
    clean_type,
    shown,
    widened,
    within,
)
from ner_lab.labels.sentences import find_sentences
from ner_lab.windows import find_words
from pov_assistant.runtime import InputError

Scheme = Literal["bio", "bioes", "io"]

# L and U are what spaCy calls E and S.
_PREFIXED = re.compile(r"([BIESLU])[-_](.*)", re.IGNORECASE)
_OUTSIDE = ("O", "o")
_COMMENT = re.compile(r"#(?:begin|end) document|# ")
_HEADER = re.compile(r"(?i)\b(?:word|token|text|form)s?\b.*\b(?:ner[_ ]?)?(?:tag|label|ner)s?\b")
_QUOTED = re.compile(r'"((?:[^",;]*(?:""|[,;]))+[^",;]*)"')
_LONGEST_TITLE = 3
_COREFERENCE = re.compile(r"\(\d+\)?")
_FORMATS = "give a word and its tag on each line, or JSON Lines"


class ColumnRow(NamedTuple):
    line: int
    cells: Sequence[str]
    has_tab: bool


def read_columns(text: str) -> LabelFile:
    blocks = groupby(_rows(text), lambda row: bool(row.cells))
    sentences = [list(rows) for is_filled, rows in blocks if is_filled]
    if len(sentences) > 1 and _is_title(sentences[0], sentences[1:]):
        del sentences[0]
    if sentences and _is_header(sentences[0][0].cells):
        del sentences[0][0]
    rows = [row for sentence in sentences for row in sentence]
    if not rows:
        return LabelFile(())
    tags = _tag_column(rows)
    # Some files number the words of each sentence, and a few put the tag first.
    is_numbered = all(len(row.cells) > 2 and row.cells[0].isdigit() for row in rows)
    words = int(is_numbered or tags == 0)
    passages = (
        tagged((row.line, row.cells[words], row.cells[tags]) for row in sentence)
        for sentence in sentences
    )
    return LabelFile(tuple(passage for passage in passages if passage.text))


def tagged(words: Iterable[tuple[int, str, str]]) -> LabelledText:
    """A sentence from each word's line, text and tag. A bare type, as in Few-NERD, is IO."""
    pieces: list[str] = []
    spans: list[Span] = []
    at, open_type = 0, None
    for line, word, tag in words:
        if not word.strip():
            continue
        end = at + len(word)
        if tag in _OUTSIDE:
            open_type = None
        else:
            prefixed = _PREFIXED.fullmatch(tag)
            prefix, label = (prefixed[1].upper(), prefixed[2]) if prefixed else ("I", tag)
            label = clean_type(label, line)
            goes_on = prefix in "IEL" and label == open_type
            spans.append(Span(spans.pop().start if goes_on else at, end, label))
            open_type = label if prefix in "BI" else None
        pieces.append(word)
        at = end + 1
    text = " ".join(pieces)
    # A word that is only an invisible character cannot be an entity.
    spans = [span for span in spans if find_words(text[span.start : span.end])]
    return LabelledText(text, tuple(spans), complete=((0, len(text)),), tokenized=True)


def _rows(text: str) -> Iterator[ColumnRow]:
    lines = [line.rstrip() for line in text.split("\n")]
    mark = _spreadsheet_mark(lines)
    for number, line in enumerate(lines, 1):
        if "\t" in line:
            cells = _unquoted([cell.strip() for cell in line.split("\t")])
        elif mark and line.strip(mark):
            cells = _unquoted(line.rsplit(mark, 1))
        else:
            cells = [] if mark else line.split()
        # A row may be indented, or its word may be only a space.
        cells = [cell for cell in cells if cell] if len(cells) > 2 else cells
        if line.lstrip().upper().startswith(("-DOCSTART-", "```")) or not any(cells):
            yield ColumnRow(number, (), False)
        elif "\t" in line or not _COMMENT.match(line) or _is_tag(cells[-1]):
            yield ColumnRow(number, cells, "\t" in line)


def _spreadsheet_mark(lines: Sequence[str]) -> str | None:
    """The comma or semicolon that stands between words and tags, if one does."""
    first = [line for line in lines[:200] if line.strip(",;") and "\t" not in line]
    for mark in ",;":
        ends = [line.rpartition(mark)[2].strip('"') for line in first if mark in line]
        if 2 * sum(map(_is_tag, ends)) > len(first):
            return mark
    return None


def _unquoted(cells: list[str]) -> list[str]:
    """A spreadsheet puts quotation marks around every cell, or around those with " or , in them."""
    is_all = all(len(cell) > 1 and cell[0] == cell[-1] == '"' for cell in cells)
    return [c[1:-1].replace('""', '"') if is_all or _QUOTED.fullmatch(c) else c for c in cells]


def _is_title(block: Sequence[ColumnRow], rest: Sequence[Sequence[ColumnRow]]) -> bool:
    """With bare types between spaces, "My labels" cannot be told from a word and its type."""
    if len(block) > _LONGEST_TITLE or any(_is_tag(cell) for row in block for cell in row.cells):
        return False
    usual = rest[-1][-1]
    if all((len(r.cells), r.has_tab) != (len(usual.cells), usual.has_tab) for r in block):
        return True
    return any(_PREFIXED.fullmatch(row.cells[-1]) for sentence in rest for row in sentence)


def _is_tag(cell: str) -> bool:
    return cell in _OUTSIDE or bool(_PREFIXED.fullmatch(cell))


def _is_header(cells: Sequence[str]) -> bool:
    return not any(map(_is_tag, cells)) and bool(_HEADER.fullmatch(" ".join(cells)[:200]))


def _tag_column(rows: Sequence[ColumnRow]) -> int:
    """The last column that has tags in it."""
    widths = sorted(len(row.cells) for row in rows)
    width = widths[len(widths) // 2]
    for row in rows:
        if len(row.cells) < 2:
            raise LineError(row.line, f"has only {shown(row.cells[0])}: {_FORMATS}")
    usual = [row for row in rows if len(row.cells) == width]
    columns = (c for c in reversed(range(width)) if any(_is_tag(row.cells[c]) for row in usual))
    column = next(columns, None)
    # In prose a line can start with "O", so the first column must be nothing but tags.
    if column == 0 and not all(_is_tag(row.cells[0]) for row in rows):
        column = None
    if column is None and any(_COREFERENCE.fullmatch(row.cells[-1]) for row in rows):
        cause = "starts a file of coreference chains, not of entity tags such as B-PER"
        raise LineError(rows[0].line, f"{cause}: {_FORMATS}")
    if column is None:
        raise LineError(rows[0].line, f"starts a file with no tags such as O or B-PER: {_FORMATS}")
    is_prefixed = any(_PREFIXED.fullmatch(row.cells[column]) for row in usual)
    for line, cells, _ in rows:
        if len(cells) != width:
            raise LineError(line, f"has {len(cells)} columns where others have {width}: mend it")
        if not _is_tag(tag := cells[column]) and (is_prefixed or not any(map(str.isalpha, tag))):
            raise LineError(line, f"has {shown(tag)} for a tag: write O, or one such as B-PER")
    return column


def write_columns(passages: Iterable[LabelledText], scheme: Scheme) -> str:
    """The sentences that have a label or are complete. Columns cannot say "unknown": it is O."""
    lines = []
    for passage in passages:
        for start, end in _sentences(passage):
            lines += [f"{word}\t{tag}\n" for word, tag in _tags(passage, start, end, scheme)]
            lines.append("\n")
    return "".join(lines)


def _sentences(passage: LabelledText) -> list[Stretch]:
    if passage.tokenized:
        sentences = [(0, len(passage.text))]
    else:
        sentences = widened(find_sentences(passage.text), passage.spans)
    complete = [Span(start, end, "") for start, end in passage.complete]
    return [
        (start, end)
        for start, end in sentences
        if passage.is_complete or within(passage.spans, start, end) or within(complete, start, end)
    ]


def _tags(passage: LabelledText, start: int, end: int, scheme: Scheme) -> Iterator[tuple[str, str]]:
    def words(first: int, last: int) -> list[str]:
        text = passage.text[first:last]
        return text.split() if passage.tokenized else [text[a:b] for a, b in find_words(text)]

    spans = within(passage.spans, start, end)
    for before, span in pairwise([Span(start, start, ""), *spans]):
        gap = words(before.end, span.start)
        if scheme == "io" and not gap and before.label == span.label:
            both = shown(passage.text[before.start : span.end])
            raise InputError(f"IO tags would join the two names in {both}: export BIO instead.")
        yield from ((word, "O") for word in gap)
        inside = words(span.start, span.end)
        for word, prefix in zip(inside, _prefixes(len(inside), scheme), strict=True):
            yield word, f"{prefix}-{span.label}"
    yield from ((word, "O") for word in words(spans[-1].end if spans else start, end))


def _prefixes(length: int, scheme: Scheme) -> str:
    if scheme == "bioes":
        return "S" if length == 1 else f"B{'I' * (length - 2)}E"
    return ("B" if scheme == "bio" else "I") + "I" * (length - 1)
