"""A labelled document, and its JSON Lines form."""

import gzip
import json
from dataclasses import dataclass
from pathlib import Path

from pov_assistant.errors import InputError
from pov_assistant.records import Span


@dataclass(frozen=True, slots=True)
class GoldMention(Span):
    entity: int
    type: str | None = None
    """PER for people. CoNLL-2012 files give neither type nor form."""
    form: str | None = None
    """PRON, NOM or PROP."""
    of: int | None = None
    """For a predicate or an appositive that is an entity of its own, the entity it describes."""


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    text: str
    mentions: tuple[GoldMention, ...]
    """Sorted by start, the longer first."""
    quotes: tuple[Span, ...] = ()
    genre: str = ""
    commercial: bool = True
    """False where the corpus marks it as unfit, by its licence, to train weights that ship."""
    partial: bool = False
    """Only some mentions are labelled, as in GAP."""


def in_order(mentions: list[GoldMention]) -> tuple[GoldMention, ...]:
    return tuple(sorted(mentions, key=lambda mention: (mention.start, -mention.end)))


def read_jsonl(path: Path) -> list[Document]:
    """One document a line, gzipped or not."""
    try:
        with (gzip.open if path.suffix == ".gz" else open)(
            path, "rt", encoding="utf-8-sig"
        ) as file:
            lines = list(file)
    except (OSError, EOFError, UnicodeDecodeError) as error:
        raise InputError(f"{path} cannot be read ({error}): give a whole UTF-8 file.") from error
    documents = []
    for number, line in enumerate(lines, 1):
        try:
            documents += [_document(json.loads(line))] if line.strip() else []
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(
                f"Line {number} of {path} is not a document ({error}): "
                "give an object with id, text and mentions."
            ) from error
    return documents


def _document(row: dict) -> Document:
    mentions = [
        GoldMention(m["start"], m["end"], m["entity"], m.get("type"), m.get("form"), m.get("of"))
        for m in row["mentions"]
    ]
    if any(mention.end > len(row["text"]) for mention in mentions):
        raise ValueError("a mention ends after the text")
    return Document(
        id=row["id"],
        text=row["text"],
        mentions=in_order(mentions),
        quotes=tuple(Span(quote["start"], quote["end"]) for quote in row.get("quotes", ())),
        genre=row.get("genre", ""),
        commercial=row.get("commercial", True),
        partial=row.get("partial", False),
    )
