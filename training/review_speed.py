"""How quickly the review page answers in Chromium, with a whole book open.

    python -m training.review_speed BOOK --name "Rachel Innes" --pronouns she

The book is rewritten once, into the folder given by --keep. Each run works on a copy of that
history, in an app that cannot import torch or spaCy. A time runs from the key press or click to
the frame after the page has changed, and includes saving.
"""

import argparse
import gzip
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from pov_assistant import pipeline
from pov_assistant.history.database import Database
from pov_assistant.history.stories import Stories
from pov_assistant.manuscripts import read_manuscript
from pov_assistant.reading.encoder.shipped import reader_fingerprint
from pov_assistant.records import Narrator, Settings
from pov_assistant.review.state import Review

HISTORY = "history.sqlite3"
ROUND = ["j", "2", "Enter", "1", "Enter", "ArrowRight", "o", "ControlOrMeta+z"]
"""Every key but j and the arrow saves a step."""

SERVER = """
import sys
sys.modules.update(torch=None, spacy=None)
from pov_assistant.cli import main
main(["--no-browser"])
"""

# The right column is drawn last, for every answer.
STOPWATCH = """() => {
  let began;
  const begin = (event) => (began = event.timeStamp);
  for (const type of ["keydown", "click"]) addEventListener(type, begin, true);
  window.nextUpdate = () => new Promise((resolve) => {
    const observer = new MutationObserver((changes) => {
      if (!changes.some((change) => change.target.matches(".review .side.right > div"))) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
}"""


def prepare(book: Path, settings: Settings, folder: Path) -> None:
    data, name = book.read_bytes(), book.name.removesuffix(".gz")
    manuscript = read_manuscript(gzip.decompress(data) if book.suffix == ".gz" else data, name)
    result = pipeline.run(manuscript.text, settings, marks=manuscript.marks)
    with Database(folder / HISTORY) as database:
        Stories(database).create(name, Review.of(manuscript, result))


@contextmanager
def fresh_app(history: Path) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as home:
        shutil.copy(history, home)
        command, env = [sys.executable, "-c", SERVER], {**os.environ, "POV_ASSISTANT_HOME": home}
        with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as app:
            try:
                lines = (re.search(r"is at (\S+)", line) for line in app.stderr or ())
                yield next(filter(None, lines))[1]
            finally:
                app.kill()


def timed(page: Page, act: Callable[[], None]) -> float:
    page.evaluate("() => { window.update = nextUpdate(); }")
    act()
    # A step that fails draws nothing, and must not be waited for.
    return page.evaluate(
        "() => Promise.race([update, new Promise((_, no) => setTimeout(no, 2e4, 'No answer'))])"
    )


def press(page: Page, key: str) -> float | None:
    """None for a number that the selected doubt has no candidate for."""
    if key.isdigit() and page.locator(".current .option .share").count() < int(key):
        return None
    return timed(page, partial(page.keyboard.press, key))


def measure(page: Page, address: str, rounds: int) -> dict[str, list[float]]:
    page.add_init_script(f"({STOPWATCH})()")
    page.goto(f"{address}/#history")
    reopening = timed(page, page.locator(".history .work-title").click)
    if (more := page.locator(".review .more")).count():
        more.click()
    chapters = page.locator(".chapter").all()
    switches = [timed(page, chapter.click) for chapter in reversed(chapters)]
    keys: list[float | None] = []
    dice = random.Random(0)
    for _ in range(rounds):
        timed(page, dice.choice(chapters).click)
        keys += [press(page, key) for key in ROUND]
    _, first, *later = (time for time in keys if time is not None)
    return {
        "key press": later,
        "first choice": [first],
        "chapter switch": switches,
        "reopening from History": [reopening],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("book", type=Path, help="a manuscript, which may be gzipped")
    parser.add_argument("--name", required=True)
    parser.add_argument("--pronouns", required=True)
    parser.add_argument("--to-tense", choices=("past", "present"), help="change the tense too")
    parser.add_argument("--keep", type=Path, default=Path("runs/review-speed"))
    parser.add_argument("--rounds", type=int, default=30, help=f"of {len(ROUND)} keys each")
    parser.add_argument("--chromium", default=shutil.which("chromium"))
    arguments = parser.parse_args()
    folder = (
        arguments.keep / reader_fingerprint() / arguments.book.name / (arguments.to_tense or "")
    )
    if not (folder / HISTORY).exists():
        narrator = Narrator(arguments.name, arguments.pronouns)
        prepare(arguments.book, Settings(narrator=narrator, to_tense=arguments.to_tense), folder)
    with fresh_app(folder / HISTORY) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=arguments.chromium)
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        times = measure(page, address, arguments.rounds)
    print(f"{'milliseconds':24}{'count':>8}{'median':>8}{'95th':>8}{'worst':>8}")
    for what, found in times.items():
        high = sorted(found)[-(-len(found) * 95 // 100) - 1]
        print(f"{what:24}{len(found):8}{statistics.median(found):8.0f}{high:8.0f}{max(found):8.0f}")


if __name__ == "__main__":
    main()
