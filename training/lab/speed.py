"""How quickly the NER lab answers in Chromium, with a whole book open and 50 examples.

    python -m training.lab.speed BOOK [--labels 30] [--whole]

Timing starts once the suggestions in view are there, so the recognizer is reading the rest of the
book all the while. With --whole it starts once the book has been read. A time runs from the key
press to the frame after the page has changed.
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
import time
from collections import defaultdict
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from pov_assistant.history.database import Database
from pov_assistant.history.lab.projects import Projects
from pov_assistant.lab.bodies import manuscript_body
from pov_assistant.lab.records import EntityType, Label, Parts, Text
from pov_assistant.manuscripts import read_manuscript

EXAMPLES = 50
PACE_SECONDS = 15
HISTORY = "history.sqlite3"
TYPES = (EntityType(1, "character", "a named person", 0), EntityType(2, "place", "", 1))
NAME = re.compile(
    r"\b(?:(in|at|from)|said|asked|with|and) ((?:Mrs?\. )?[A-Z][a-z]{2,}(?: [A-Z][a-z]+)?)"
)

STOPWATCH = """() => {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const until = (holds) => new Promise((resolve) => {
    const observer = new MutationObserver(() => holds() && (observer.disconnect(), resolve()));
    observer.observe(document.body, { childList: true, subtree: true, attributes: true });
  });
  const state = () => document.querySelector(".progress-note").dataset.state;
  const goals = {
    "label shown": () => document.querySelector(".lab-page .given.focused"),
    "label saved": () => document.querySelector(".lab .status").textContent === "Saved",
    "visible suggestions refreshed": () => ["reading", "done"].includes(state()),
  };
  window.times = new Promise((resolve, reject) => {
    setTimeout(reject, 6e4, "No answer");
    // The page's own listener was added first, so it has had the key by now.
    addEventListener("keydown", ({ timeStamp }) => {
      const timed = Object.entries(goals).map(async ([name, holds]) => {
        await (holds() || until(holds));
        await frame();
        return [name, performance.now() - timeStamp];
      });
      resolve(Promise.all(timed));
    }, { capture: true, once: true });
  });
}"""


def prepare(book: Path, home: Path) -> int:
    """Gives the number of words. The examples are picked by a pattern, for timing only."""
    data, name = book.read_bytes(), book.name.removesuffix(".gz")
    body = manuscript_body(
        read_manuscript(gzip.decompress(data) if book.suffix == ".gz" else data, name)
    )
    found = {match[2]: match for match in NAME.finditer(body.content)}
    if len(found) < EXAMPLES:
        raise SystemExit(f"{book} has too few names for {EXAMPLES} examples: give a whole novel.")
    matches = random.Random(0).sample(list(found.values()), EXAMPLES)
    labels = [
        Label(3, *m.span(2), 2 if m[1] else 1, "selected", 4 + n) for n, m in enumerate(matches)
    ]
    with Database(home / HISTORY) as database:
        Projects(database).create(
            name, Parts(TYPES, (Text(3, name, True),), tuple(labels)), {3: body}
        )
    return body.words


def wait_for(page: Page, *states: str) -> float:
    began = time.perf_counter()
    wanted = ", ".join(f".progress-note[data-state={state}]" for state in (*states, "failed"))
    note = page.wait_for_selector(wanted, timeout=0)
    if note and note.get_attribute("data-state") == "failed":
        raise SystemExit(note.inner_text())
    return time.perf_counter() - began


def measure(page: Page, labels: int) -> dict[str, list[float]]:
    times, dice = defaultdict(list), random.Random(0)
    for _ in range(labels):
        # The next suggestion may be in text that has not been read yet.
        while not page.locator(".lab-page .suggested.focused").count():
            page.keyboard.press("j")
            page.wait_for_timeout(300)
        wait_for(page, "reading", "done")
        # A person's pause, so that the key comes at any point of the background work.
        page.wait_for_timeout(dice.uniform(200, 2000))
        page.evaluate(STOPWATCH)
        page.keyboard.press(
            "1" if "character" in page.inner_text(".in-focus .option >> nth=0") else "2"
        )
        for name, milliseconds in page.evaluate("times"):
            times[name].append(milliseconds)
    return times


def pace(home: Path) -> float:
    """Between two of the moments at which the app saves what it has found."""
    with Database(home / HISTORY) as database:
        projects = Projects(database)

        def next_save() -> tuple[float, int]:
            before, deadline = projects.findings(1), time.perf_counter() + PACE_SECONDS
            while (found := projects.findings(1)) == before and time.perf_counter() < deadline:
                time.sleep(0.2)
            project = projects.open(1)
            return time.perf_counter(), sum(len(project.words(at).split()) for at in found)

        began, before = next_save()
        time.sleep(PACE_SECONDS)
        ended, after = next_save()
    return (after - before) / (ended - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("book", type=Path, help="a manuscript, which may be gzipped")
    parser.add_argument("--labels", type=int, default=30)
    parser.add_argument("--whole", action="store_true", help="first wait for the whole book")
    parser.add_argument("--chromium", default=shutil.which("chromium"))
    arguments = parser.parse_args()
    command = [sys.executable, "-c", "from pov_assistant.cli import main; main(['--no-browser'])"]
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        print(f"{prepare(arguments.book, Path(home)):,} words, {EXAMPLES} examples")
        env = {**os.environ, "POV_ASSISTANT_HOME": home}
        app = subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True)
        try:
            address = next(line for line in app.stderr or () if " is at " in line).split()[3]
            browser = playwright.chromium.launch(executable_path=arguments.chromium)
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.goto(f"{address}/#lab?id=1")
            print(
                f"first suggestions, from a cold start: {wait_for(page, 'reading', 'done'):.0f} s"
            )
            if arguments.whole:
                print(f"the rest of the book: {wait_for(page, 'done'):.0f} s", flush=True)
            for name, found in measure(page, arguments.labels).items():
                median, worst = statistics.median(found), max(found)
                print(
                    f"{name}: median {median:.0f} ms, worst {worst:.0f} ms of {len(found)}",
                    flush=True,
                )
            if arguments.whole:
                print(f"the whole book after a label: {wait_for(page, 'done'):.0f} s")
            elif page.locator(".progress-note[data-state=reading]").count():
                print(f"reading in the background: {pace(Path(home)):.0f} words a second")
        finally:
            app.kill()
            app.wait()


if __name__ == "__main__":
    main()
