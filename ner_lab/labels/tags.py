"""Turns a tag for each word (BIO, BIOES, BILUO or IO) into spans."""

import re
from collections.abc import Iterable

from ner_lab.examples import Span
from ner_lab.labels.passages import LabelledText, LineError, clean_type, shown
from ner_lab.windows import find_words

# L and U are what spaCy calls E and S.
PREFIXED = re.compile(r"([BIESLU])[-_](.*)", re.IGNORECASE)
OUTSIDE = ("O", "o")


def is_tag(cell: str) -> bool:
    cell = cell.partition(",")[0].rstrip(";")
    return cell in OUTSIDE or bool(PREFIXED.fullmatch(cell))


def tagged(words: Iterable[tuple[int, str, str]]) -> LabelledText:
    """A sentence from each word's line, text and tag. A bare type, as in Few-NERD, is IO."""
    pieces: list[str] = []
    spans: list[Span] = []
    at, open_type = 0, None
    for line, word, cell in words:
        if not word.strip():
            continue
        end, tag = at + len(word), _one_tag(cell, line)
        if tag in OUTSIDE:
            open_type = None
        else:
            prefixed = PREFIXED.fullmatch(tag)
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


def _one_tag(cell: str, line: int) -> str:
    """Drops a trailing comma, and reads WNUT's "B-person,B-person", a tag from each annotator."""
    cell = cell.rstrip(",; ")
    tags = {tag.strip() for tag in cell.split(",")}
    if not all(map(is_tag, tags)):
        return cell
    if len(tags) > 1:
        raise LineError(line, f"has tags that disagree ({shown(cell)}): keep one")
    return tags.pop()
