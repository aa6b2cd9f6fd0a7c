"""Time a rewrite by stage, with its speed and peak memory, at several lengths.

The first-person books are joined, the longest first, and cut at each length. Each length runs in a
process of its own, after the models have loaded. Update draft includes saving, and has one
paragraph changed near the start.
"""

import gzip
import re
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from pov_assistant import InputError, Rewrite
from pov_assistant.history.database import Database
from pov_assistant.history.stories import Stories
from pov_assistant.manuscripts import read_manuscript
from pov_assistant.reading.layout import lay_out
from pov_assistant.review.draft_warnings import draft_warnings
from pov_assistant.review.redrafting import redraft
from pov_assistant.review.state import Review
from pov_assistant.runtime import chosen_device, silent
from training.benchmarks.running import Figures, Run, print_table
from training.memory import peak_gigabytes

LENGTHS = (10_000, 100_000, 1_000_000)


def first_words(text: str, count: int) -> str:
    """Whole paragraphs."""
    ends = [match.end() for match in re.finditer(r"\S+", text)]
    if count > len(ends):
        raise InputError(f"The books have only {len(ends):,} words: give more, or a lower --words.")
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


def timed(run: Run, text: str, device: str | None) -> Figures:
    read = 0.0

    def note(step: str, done: int, total: int) -> None:
        nonlocal read
        read = time.perf_counter() - started if step.startswith("Reading") else read

    options = {"name": "Sam", "pronouns": "he", "to_tense": run.to_tense, "device": device}
    for story in ("I load the models, sit and wait. Tom is here, and he waits too.", text):
        started, worked = time.perf_counter(), time.process_time()
        result = run.rewrite(story, progress=note, **options)
    total, peak = time.perf_counter() - started, peak_gigabytes()
    worked = time.process_time() - worked
    return {
        "Slots": len(result.slots),
        "Reading": f"{read:.1f} s",
        "The rest": f"{total - read:.1f} s",
        "Total": f"{total:.1f} s",
        "Processor time": f"{worked:.1f} s",
        "Words/s": round(len(text.split()) / total),
        "Memory": f"{peak:.2f} GB",
        "Update draft": f"{redraft_seconds(result):.1f} s",
    }


def measure(run: Run) -> None:
    books = [gzip.decompress(path.read_bytes()).decode() for path in run.files("books/first/*.gz")]
    books.insert(0, books.pop(books.index(max(books, key=len))))
    rows = {}
    for count in run.some(run.words or LENGTHS):
        text = first_words("\n\n".join(books), count)
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            rows[f"{len(text.split()):,}"] = pool.submit(timed, run, text, chosen_device()).result()
    print_table("Words", rows)
