"""Rewrite whole first-person books, and count what was changed, missed and flagged.

    python -m training.books DATA/books [--selector rules] [--only SLUG ...] [--show]

The folder holds `index.json`, whose entries give `slug`, `file` (UTF-8, gzipped), `person`,
`narrator`, `pronouns` and `quote_mark`.
"""

import argparse
import gzip
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pov_assistant import rewrite
from pov_assistant.records import Layout, Rewrite, Span
from pov_assistant.records.settings import DEFAULT_SELECTOR

FIRST_PERSON = re.compile(r"\b(?:I|[Mm](?:e|y|ine|yself)|[Ww]e|[Uu]s|[Oo]ur(?:s|selves)?)\b")
# Speech by the plainest rule there is, so that the layout is not its own judge.
PLAIN_SPEECH = {
    "“": re.compile(r"“[^“”\n]*”"),
    '"': re.compile(r'(?<![^\s(-])"\w[^"\n]*"'),
    "‘": re.compile(r"(?<![^\s(-])‘[A-Z][^‘\n]*?[.,!?]’"),
}


@dataclass(frozen=True)
class Counts:
    words: int
    in_narration: int
    """First-person words, look-alikes such as "a coal mine" included."""
    changed: int
    missed: tuple[int, ...]
    """The offsets of those neither changed nor flagged."""
    in_speech: tuple[int, ...]
    """The offsets of edits inside speech."""
    flags: int


def cover(spans: Iterable[Span], length: int) -> bytearray:
    """For each character, 1 if a span covers it."""
    covered = bytearray(length)
    for span in spans:
        covered[span.start : span.end] = b"\1" * (span.end - span.start)
    return covered


def not_narration(layout: Layout, length: int) -> bytearray:
    blocks = [block for block in layout.blocks if block.kind != "prose"]
    markup = [mark for mark in layout.marks if mark.kind == "markup"]
    return cover([*blocks, *layout.quoted, *markup], length)


def count(result: Rewrite, quote_mark: str) -> Counts:
    text = result.source
    kept = not_narration(result.reading.layout, len(text))
    edited, flagged = cover(result.edits, len(text)), cover(result.flags, len(text))
    speech = cover((Span(*m.span()) for m in PLAIN_SPEECH[quote_mark].finditer(text)), len(text))
    told = [found.start() for found in FIRST_PERSON.finditer(text) if not kept[found.start()]]
    return Counts(
        words=len(text.split()),
        in_narration=len(told),
        changed=sum(edited[at] for at in told),
        missed=tuple(at for at in told if not edited[at] and not flagged[at]),
        in_speech=tuple(e.start for e in result.edits if speech[e.start] or kept[e.start]),
        flags=len(result.flags),
    )


def read_index(folder: Path) -> list[dict[str, str]]:
    books = json.loads((folder / "index.json").read_text(encoding="utf-8"))
    return [book for book in books if book["person"] == "first"]


def read_book(folder: Path, book: dict[str, str]) -> str:
    return gzip.decompress((folder / book["file"]).read_bytes()).decode("utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--selector", default=DEFAULT_SELECTOR)
    parser.add_argument("--only", nargs="+", metavar="SLUG", help="these books alone")
    parser.add_argument("--show", action="store_true", help="print each miss and edit in speech")
    arguments = parser.parse_args()
    if not (arguments.folder / "index.json").is_file():
        parser.error(f"{arguments.folder} has no index.json: give the folder that holds it.")
    books = {book["slug"]: book for book in read_index(arguments.folder)}
    if unknown := set(arguments.only or ()) - set(books):
        parser.error(f"there is no book {min(unknown)}: choose from {', '.join(books)}.")

    print(
        "| Book | First-person words | Changed | Missed | Edits in speech | Flags per 100 words |"
    )
    print("| --- | --- | --- | --- | --- | --- |")
    for slug in arguments.only or books:
        book = books[slug]
        text = read_book(arguments.folder, book)
        pronouns = book["pronouns"].split("/")[0]
        result = rewrite(
            text, name=book["narrator"], pronouns=pronouns, selector=arguments.selector
        )
        counts = count(result, book["quote_mark"])
        changed = counts.changed / max(counts.in_narration, 1)
        print(
            f"| {slug} | {counts.in_narration} | {changed:.1%} "
            f"| {len(counts.missed)} | {len(counts.in_speech)} "
            f"| {100 * counts.flags / counts.words:.2f} |",
            flush=True,
        )
        for label, offsets in (("missed", counts.missed), ("in speech", counts.in_speech)):
            for at in offsets if arguments.show else ():
                print(f"  {label}: {text[max(at - 50, 0) : at] + '►' + text[at : at + 40]!r}")


if __name__ == "__main__":
    main()
