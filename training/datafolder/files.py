"""Write the data folder's files, and sum them up."""

import gzip
import hashlib
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any


def json_lines(rows: Iterable[dict[str, Any]]) -> str:
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def split_files(folder: str, splits: dict[str, list[dict[str, Any]]]) -> Iterator[tuple[str, str]]:
    for split, documents in splits.items():
        yield f"{folder}/{split}.jsonl.gz", json_lines(documents)


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(
        gzip.compress(text.encode(), mtime=0) if path.suffix == ".gz" else text.encode()
    )


def checksum(name: str, text: str) -> str:
    """The SHA-256 of what a file says, whatever its JSON's spacing or its entities' numbers."""
    if ".jsonl" in name:
        text = json.dumps([_content(json.loads(line)) for line in text.split("\n") if line])
    return hashlib.sha256(text.strip().encode()).hexdigest()


def _content(row: dict[str, Any]) -> list[Any]:
    if "mentions" not in row:
        return [row["tokens"], row["spans"]]
    numbers: dict[int, int] = {}
    mentions = [
        [m["start"], m["end"], numbers.setdefault(m["entity"], len(numbers)), m["type"], m["form"]]
        for m in sorted(row["mentions"], key=lambda m: (m["start"], m["end"], m["type"]))
    ]
    quotes = sorted([quote["start"], quote["end"]] for quote in row.get("quotes", ()))
    return [row["id"], row["text"], mentions, quotes]
