"""Time a rewrite by stage, with its speed and peak memory, at several lengths.

    python -m training.pov.speed BOOK... [--words 10000 100000 1000000]

The books, plain or gzipped, are joined and cut at each length; without --words they are taken
whole. Each length runs in a process of its own, after the models have loaded. Redraft is what
pressing Update does, saving included, when one paragraph near the start has changed.
"""

from __future__ import annotations

import argparse
import gzip
import re
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from pov_assistant import Rewrite, rewrite
from pov_assistant.history.database import Database
from pov_assistant.history.stories import Stories
from pov_assistant.manuscripts import read_manuscript
from pov_assistant.reading.layout import lay_out
from pov_assistant.records.settings import DEFAULT_SELECTOR, SELECTORS
from pov_assistant.review.draft_warnings import draft_warnings
from pov_assistant.review.redrafting import redraft
from pov_assistant.review.state import Review
from pov_assistant.runtime import DEVICES, silent
from training.memory import peak_gigabytes


def first_words(text: str, count: int) -> str:
    """Whole paragraphs."""
    ends = [match.end() for match in re.finditer(r"\S+", text)]
    if count > len(ends):
        raise SystemExit(f"The books have only {len(ends):,} words: give more, or a lower --words.")
    cut = text.find("\n\n", ends[count - 1])
    return text if cut < 0 else text[:cut]


def redraft_seconds(result: Rewrite) -> float:
    text, at = result.source, result.source.find("\n\n", len(result.source) // 100)
    revised = read_manuscript(f"{text[:at]} I said no more.{text[at:]}".encode(), "b.txt")
    layout = lay_out(revised.text)  # The page does this when the file is opened.
    with tempfile.TemporaryDirectory() as home, Database(Path(home) / "history") as database:
        stories = Stories(database)
        story = stories.create("A book", Review.of(read_manuscript(text.encode(), "a.txt"), result))
        started = time.perf_counter()
        draft_warnings(story.review, revised)
        review = redraft(story.review, revised, silent, layout)
        stories.save(story, review, "updating the draft")
        return time.perf_counter() - started


def measure(text: str, selector: str, device: str) -> str:
    ended: dict[str, float] = defaultdict(float)

    def note(step: str, done: int, total: int) -> None:
        ended[step.split()[0]] = time.perf_counter() - started

    for story in ("I load the models, sit and wait. Tom is here, and he waits too.", text):
        started = time.perf_counter()
        result = rewrite(
            story, name="Sam", pronouns="he", selector=selector, device=device, progress=note
        )
    total, peak, words = time.perf_counter() - started, peak_gigabytes(), len(text.split())
    parsed, encoded = ended["Reading"], max(ended["Reading"], ended["Following"])
    times = " | ".join(f"{s:.1f} s" for s in (parsed, encoded - parsed, total - encoded, total))
    rest = f"{words / total:,.0f} | {peak:.1f} GB | {redraft_seconds(result):.1f} s"
    slots = sum(slot.entity == "Sam" for slot in result.slots)
    return f"| {words:,} | {slots:,} | {times} | {rest} |"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("books", nargs="+", type=Path)
    parser.add_argument("--words", nargs="+", type=int)
    parser.add_argument("--selector", choices=SELECTORS, default=DEFAULT_SELECTOR)
    parser.add_argument("--device", choices=DEVICES, default="auto")
    args = parser.parse_args()
    data = [(book.suffix, book.read_bytes()) for book in args.books]
    text = "\n\n".join((gzip.decompress(b) if s == ".gz" else b).decode() for s, b in data)
    stages = "Layout and parse | Encoder and cast | Selection | Total"
    print(f"| Words | Narrator's slots | {stages} | Words/s | Memory | Redraft |")
    print("| --- " * 9 + "|")
    for part in [first_words(text, count) for count in args.words or ()] or [text]:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            print(pool.submit(measure, part, args.selector, args.device).result(), flush=True)


if __name__ == "__main__":
    main()
