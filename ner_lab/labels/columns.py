"""Reads CoNLL columns: a word and its tag on each line, and a blank line after each sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ner_lab.labels.passages import (
    LabelFile,
    LabelledText,
    LineError,
    nesting_note,
    outermost,
    shown,
)
from ner_lab.labels.rows import SENTENCE_HEADING, TAG_HEADING, WORD_HEADING, ColumnRow, read_rows
from ner_lab.labels.tags import PREFIXED, is_tag, tagged

_COREFERENCE = re.compile(r"\(\d+\)?")
_CHUNK = re.compile(r"O|-X-|[BIES]-(?:NP|VP|PP|ADVP|ADJP|SBAR|PRT|CONJP|INTJ|LST|UCP)")
# The Penn Treebank's and Universal Dependencies'.
_PART_OF_SPEECH = re.compile(
    r"(?i)CC|CD|DT|EX|FW|IN|JJ[RS]?|LS|MD|NNP?S?|PDT|POS|PRP\$?|RB[RS]?|RP|SYM|TO|UH|VB[DGNPZ]?|WDT"
    r"|WP\$?|WRB|-[LR]RB-|HYPH|ADJ|AD[PV]|AUX|[CS]?CONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|VERB|X"
)
_NUMBERED = re.compile(r"\D*\d+")
_FORMATS = "give a word and its tag on each line, or JSON Lines"


def read_columns(text: str) -> LabelFile:
    header, lines = read_rows(text)
    rows = [row for row in lines if row.cells]
    if not rows:
        return LabelFile(())
    tags = _tag_columns(rows, header)
    word = _word_column(rows, header, tags)
    sentences = list(_sentences(lines, _sentence_column(rows, header, word)))
    layers = [
        [tagged((row.line, row.cells[word], row.cells[tag]) for row in s) for s in sentences]
        for tag in tags
    ]
    passages, notes = _merged(layers, [sentence[0].line for sentence in sentences])
    return LabelFile(tuple(passage for passage in passages if passage.text), notes=notes)


def _tag_columns(rows: Sequence[ColumnRow], header: Sequence[str]) -> list[int]:
    """The columns of entity tags, checked in every row."""
    for row in rows:
        if len(row.cells) < 2:
            raise LineError(row.line, f"has only {shown(row.cells[0])}: {_FORMATS}")
    width = len(header) or sorted(len(row.cells) for row in rows)[len(rows) // 2]
    columns = list(zip(*(row.cells for row in rows if len(row.cells) == width), strict=True))
    shares = [sum(map(is_tag, cells)) / len(cells) for cells in columns]
    named = [c for c, name in enumerate(header) if TAG_HEADING.fullmatch(name)]
    # With bare types, few cells of a column need be tags.
    found = [c for c, share in enumerate(shares) if share > 0.5 or (share and c == width - 1)]
    if header:
        found = [c for c in found if not WORD_HEADING.fullmatch(header[c])] or named[-1:]
    elif found[:1] == [0] and found[-1] == width - 1:
        # One of the two holds words such as "O" and "e-mail".
        found.remove(0 if shares[0] <= shares[-1] else width - 1)
    if not found:
        cause = "starts a file with no tags such as O or B-PER"
        if any(_COREFERENCE.fullmatch(row.cells[-1]) for row in rows):
            cause = "starts a file of coreference chains, not of entity tags such as B-PER"
        raise LineError(rows[0].line, f"{cause}: {_FORMATS}")
    if shares[found[-1]] <= 0.5 and len(found) > 1 and _is_remark(columns[found[-1]]):
        found.pop()
    found = [c for c in found[:-1] if not all(map(_CHUNK.fullmatch, columns[c]))] + found[-1:]
    prefixed = {c for c in found if any(map(PREFIXED.fullmatch, columns[c]))}
    for line, cells, _ in rows:
        if len(cells) != width:
            raise LineError(line, f"has {len(cells)} columns where others have {width}: mend it")
        for c in found:
            if not is_tag(tag := cells[c]) and (c in prefixed or not any(map(str.isalpha, tag))):
                raise LineError(line, f"has {shown(tag)} for a tag: write O, or one such as B-PER")
    return found


def _is_remark(cells: Sequence[str]) -> bool:
    """A last column of words or notes, of which one only happens to look like a tag."""
    return "O" not in cells or 2 * len(set(cells)) > len(cells)


def _word_column(rows: Sequence[ColumnRow], header: Sequence[str], tags: Sequence[int]) -> int:
    """The one with that heading, or else the first with neither numbering nor grammar."""
    free = [c for c in range(len(rows[0].cells)) if c not in tags]
    if header:
        return next(c for c in free if WORD_HEADING.fullmatch(header[c]))

    columns = {c: [row.cells[c] for row in rows] for c in free}
    unnumbered = [c for c in free if not _is_numbering(columns[c])] or free[-1:]
    first, *others = [c for c in unnumbered if not _is_grammar(columns[c])] or unnumbered[:1]
    if "".join(columns[first]).isupper():
        # Parts of speech from a list that we do not know, unless the other column has the lemmas.
        for c in others:
            is_lemma = any(map(_is_same_word, columns[first], columns[c]))
            if not is_lemma and any(map(str.islower, "".join(columns[c]))):
                both = f"{shown(columns[first][0])} and {shown(columns[c][0])}"
                cause = f"has {both}, and either could be the word"
                raise LineError(rows[0].line, f'{cause}: add a header with "word" and "tag" in it')
    return first


def _is_same_word(one: str, other: str) -> bool:
    return one.isalpha() and one.casefold() == other.casefold()


def _is_grammar(cells: Sequence[str]) -> bool:
    """Parts of speech, chunks or only punctuation. A treebank may add a few tags of its own."""
    words = [cell for cell in cells if any(map(str.isalnum, cell))]
    known = sum(bool(_PART_OF_SPEECH.fullmatch(word) or _CHUNK.fullmatch(word)) for word in words)
    return known >= 0.8 * len(words)


def _is_numbering(cells: Sequence[str]) -> bool:
    return all(cell.isdigit() or not cell for cell in cells) or _is_sentence_number(cells)


def _is_sentence_number(cells: Sequence[str]) -> bool:
    is_numbered = all(_NUMBERED.fullmatch(cell) for cell in cells if cell)
    return is_numbered and any(cell in (before, "") for before, cell in pairwise(cells))


def _sentence_column(rows: Sequence[ColumnRow], header: Sequence[str], word: int) -> int | None:
    named = [c for c, name in enumerate(header) if SENTENCE_HEADING.fullmatch(name)]
    numbered = (c for c in range(word) if _is_sentence_number([row.cells[c] for row in rows]))
    return max(named or numbered, default=None)


def _sentences(rows: Sequence[ColumnRow], column: int | None) -> Iterator[list[ColumnRow]]:
    """A sentence ends at an empty row, and where the number in `column` changes."""
    sentence: list[ColumnRow] = []
    number = ""
    for row in [*rows, ColumnRow(0, ())]:
        own = (row.cells[column] if row.cells and column is not None else "") or number
        if sentence and (not row.cells or own != number):
            yield sentence
            sentence = []
        number = own
        if row.cells:
            sentence.append(row)


def _merged(
    layers: Sequence[Sequence[LabelledText]], lines: Sequence[int]
) -> tuple[Sequence[LabelledText], tuple[str, ...]]:
    """One set of labels from several columns of tags, and what to tell the user about that.

    LitBank and GermEval give a column to each depth of nesting. Columns that label the same words
    again, as gold and predicted tags do, are alternatives.
    """
    if len(layers) == 1:
        return layers[0], ()
    spans = [[s for text in texts for s in text.spans] for texts in zip(*layers, strict=True)]
    is_repeated = any(len({(s.start, s.end) for s in each}) < len(each) for each in spans)
    if is_repeated and any(text.spans for text in layers[-1]):
        return layers[-1], (f"Used the last of {len(layers)} columns of tags.",)
    merged = [
        replace(text, spans=outermost(dict.fromkeys(each, line), text.text))
        for text, each, line in zip(layers[0], spans, lines, strict=True)
    ]
    inner = sum(len(set(each)) for each in spans) - sum(len(text.spans) for text in merged)
    return merged, nesting_note(inner)
