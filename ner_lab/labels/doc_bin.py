"""Reads and writes spaCy's `.spacy` files. Importing this module loads spaCy."""

import json
import zlib
from collections.abc import Iterator
from itertools import pairwise
from typing import cast

import spacy
from spacy.tokens import Doc, DocBin, Span
from spacy.vocab import Vocab

from ner_lab.labels.json_records import Record
from ner_lab.labels.json_writing import to_records
from ner_lab.labels.passages import MOST_CHARACTERS, LabelFile, LabelledText
from pov_assistant.runtime import InputError

LARGEST_UNPACKED = 300_000_000
"""In bytes, which is over two million words."""

_OWN = "ner_lab"
"""The key in a document's `user_data` for what spaCy has no place for."""


def doc_records(data: bytes, name: str) -> list[tuple[int, Record]]:
    """Each document's number, and its record as JSON Lines would have it."""
    records, length = [], 0
    try:
        if len(zlib.decompressobj().decompress(data, LARGEST_UNPACKED)) == LARGEST_UNPACKED:
            raise InputError(f"{name} unpacks to over {LARGEST_UNPACKED:,} bytes: split it.")
        for number, doc in enumerate(DocBin().from_bytes(data).get_docs(Vocab()), 1):
            if (length := length + sum(map(len, doc))) > MOST_CHARACTERS:
                raise InputError(f"{name} has more than {MOST_CHARACTERS:,} characters: split it.")
            records.append((number, _record(doc)))
    except InputError:
        raise
    except (zlib.error, ValueError, LookupError, TypeError, ArithmeticError) as error:
        raise InputError(f"{name} is damaged, or is not a .spacy file: save it again.") from error
    return records


def write_doc_bin(file: LabelFile) -> bytes:
    """A word with no label is O in a complete sentence, and elsewhere what spaCy calls missing."""
    nlp, docs = spacy.blank("en"), DocBin(["ENT_IOB", "ENT_TYPE"], store_user_data=True)
    for passage, record in zip(file.passages, to_records(file), strict=True):
        pieces = list(_tokens(nlp.tokenizer(passage.text), passage))
        doc = Doc(nlp.vocab, [word for word, _ in pieces], [space for _, space in pieces])
        # The tokens are cut at the labels' edges, so no span is None.
        found = (doc.char_span(span.start, span.end, span.label) for span in passage.spans)
        entities = cast(list[Span], list(found))
        labelled = {token.i for entity in entities for token in entity}
        known = (doc.char_span(*each, alignment_mode="expand") for each in passage.complete)
        plain = {token.i for stretch in known for token in stretch or ()} - labelled
        doc.set_ents(entities, outside=[doc[i : i + 1] for i in plain], default="missing")
        del record["text"], record["spans"]
        doc.user_data[_OWN] = json.dumps(record)
        docs.add(doc)
    return docs.to_bytes() if file.passages else b""


def _record(doc: Doc) -> Record:
    """Entities come from `doc.ents` or, where there are none, from the span categorizer's key."""
    spans = doc.ents or doc.spans.get("sc", ())
    is_complete = "sc" in doc.spans or doc.has_annotation("ENT_IOB", require_complete=True)
    return {
        "partial": not is_complete,
        **json.loads(doc.user_data.get(_OWN, "{}")),
        "text": doc.text,
        "spans": [[span.start_char, span.end_char, span.label_] for span in spans],
        "offsets": "code points",
    }


def _tokens(doc: Doc, passage: LabelledText) -> Iterator[tuple[str, bool]]:
    """spaCy's tokens and whether a space follows, cut again where a label ends inside one."""
    edges = {edge for span in passage.spans for edge in (span.start, span.end)}
    for token in doc:
        start, end = token.idx, token.idx + len(token)
        cuts = [start, *(at for at in range(start + 1, end) if at in edges), end]
        for first, last in pairwise(cuts):
            yield passage.text[first:last], last == end and bool(token.whitespace_)
