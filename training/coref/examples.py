"""A labelled document as the product reads it, with the encoder's part cached on disk."""

import hashlib
from dataclasses import asdict, dataclass, fields
from pathlib import Path

import numpy as np

from pov_assistant.reading.cast.batches import Batch, read_batches
from pov_assistant.reading.cast.features import FeatureTable
from pov_assistant.reading.cast.stage import set_stage
from pov_assistant.reading.encoder import frozen as encoder
from pov_assistant.reading.narration import read_narration
from training.coref.gold import gold_entities, gold_links
from training.corpora import Document


@dataclass(frozen=True, slots=True)
class CorefExample:
    table: FeatureTable
    batches: list[Batch]
    pairs: np.ndarray
    entities: np.ndarray
    right: np.ndarray
    """(entries, REACH + 1): the right antecedents."""


def read_example(document: Document, cache: Path) -> CorefExample:
    reading = read_narration(document.text)
    entries = set_stage(document.text, reading.layout, reading.mentions)
    table = FeatureTable(document.text, reading.layout, reading.mentions, entries)
    return CorefExample(
        table,
        _cached_batches(document.text, table, cache),
        table.pairs(slice(None)),
        gold_entities(document, [entry.mention for entry in entries]),
        gold_links(document, entries, table),
    )


def _cached_batches(text: str, table: FeatureTable, cache: Path) -> list[Batch]:
    columns = (table.start, table.head_start, table.end, table.earlier)
    key = b"".join([encoder.FINGERPRINT.encode(), text.encode(), *(c.tobytes() for c in columns)])
    path = cache / f"{hashlib.sha256(key).hexdigest()[:24]}.npz"
    if not path.is_file():
        arrays = {
            f"{name}{number}": array
            for number, batch in enumerate(read_batches(text, table))
            for name, array in asdict(batch).items()
        }
        cache.mkdir(parents=True, exist_ok=True)
        with (part := path.with_suffix(".part")).open("wb") as file:
            np.savez(file, **arrays)
        part.replace(path)
    names = [field.name for field in fields(Batch)]
    with np.load(path) as saved:
        numbers = range(len(saved) // len(names))
        return [Batch(*(saved[f"{name}{number}"] for name in names)) for number in numbers]
