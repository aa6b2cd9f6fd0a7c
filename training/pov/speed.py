"""Time a rewrite by stage, with its speed and peak memory, at several lengths.

    python -m training.pov.speed BOOK... [--words 10000 100000 1000000]

The books, plain or gzipped, are joined and cut at each length; without --words they are taken
whole. Each length runs in a process of its own, after the models have loaded. `redraft` is the
time for the same text with one paragraph changed.
"""

from __future__ import annotations

import argparse
import gzip
import re
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from pov_assistant import rewrite
from pov_assistant.records.settings import DEFAULT_SELECTOR, SELECTORS
from pov_assistant.runtime import DEVICES


def first_words(text: str, count: int) -> str:
    """Whole paragraphs."""
    ends = [match.end() for match in re.finditer(r"\S+", text)]
    if count > len(ends):
        raise SystemExit(f"The books have only {len(ends):,} words: give more, or a lower --words.")
    cut = text.find("\n\n", ends[count - 1])
    return text if cut < 0 else text[:cut]


def measure(text: str, selector: str, device: str) -> str:
    import resource

    last_seen: dict[str, float] = defaultdict(float)

    def timed(story: str) -> float:
        started = time.perf_counter()

        def note(step: str, done: int, total: int) -> None:
            last_seen[step.split()[0]] = time.perf_counter() - started

        rewrite(story, name="Sam", pronouns="he", selector=selector, device=device, progress=note)
        return time.perf_counter() - started

    timed("I load the models and wait. Tom is here, and he waits too.")
    total = timed(text)
    parsed, encoded = last_seen["Reading"], max(last_seen["Reading"], last_seen["Following"])
    middle = text.find("\n\n", len(text) // 2)
    redraft = timed(f"{text[:middle]} I said no more.{text[middle:]}")
    words, peak = len(text.split()), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    times = " | ".join(f"{s:.1f} s" for s in (parsed, encoded - parsed, total - encoded, total))
    return f"| {words:,} | {times} | {words / total:,.0f} | {peak:.1f} GB | {redraft:.1f} s |"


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
    print("| Words | Layout and parse | Encoder | The rest | Total | Words/s | Memory | Redraft |")
    print("| --- " * 8 + "|")
    for part in [first_words(text, count) for count in args.words or ()] or [text]:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            print(pool.submit(measure, part, args.selector, args.device).result(), flush=True)


if __name__ == "__main__":
    main()
