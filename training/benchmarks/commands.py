"""The benchmarks that are commands of their own, beside the training code that they share."""

import shlex
import subprocess
import sys
from pathlib import Path

from pov_assistant.errors import InputError
from training.benchmarks.running import Run

_WEIGHTS = Path(__file__).parents[1] / "benchmark-weights"


def books(run: Run) -> None:
    shortest_first = sorted(run.files("books/first/*.gz"), key=lambda path: path.stat().st_size)
    slugs = [path.name.split(".")[0] for path in run.some(shortest_first)]
    show = ["--show"] * run.show
    _call("books", run.data / "books", "--selector", run.selector, *show, "--only", *slugs)


def narration(run: Run) -> None:
    _call("narration", "litbank", run.files("coref/litbank")[0], "--split", "test")
    _call("narration", "forms", run.files("books")[0])


def cast(run: Run) -> None:
    _call("coref.evaluate", run.files("coref/litbank")[0], "--split", "test")


def chains(run: Run) -> None:
    trial = ["--most", run.first, "--passages", 0] if run.first else []
    _call("selectors.evaluate", run.data, "--selector", run.selector, *trial)


def recognizer(run: Run) -> None:
    first = ["--first", run.first] if run.first else []
    sets = [*run.files("ner/episodes/crossner-*"), *run.files("ner/episodes/mit_movie-*")]
    _call("ner.benchmark", "episodes", *run.some(sets), *first)


def book_names(run: Run) -> None:
    first = ["--first", run.first] if run.first else []
    litbank = run.files("coref/litbank/test.jsonl.gz")
    _call("ner.benchmark", "litbank", *litbank, *first)
    _call("ner.benchmark", "litbank", *litbank, *first, "--one-book")


def recognizer_speed(run: Run) -> None:
    _call("ner.benchmark", "speed", *run.files("books/first/treasure-island.txt.gz"))


def few_nerd(run: Run) -> None:
    for split, model in (("inter", "fewnerd-inter-adapted"), ("intra", "fewnerd-intra")):
        episodes = run.some(run.files(f"ner/episodes/fewnerd-{split}-*"))
        options = ["--model", _WEIGHTS / model, *(["--first", run.first] if run.first else [])]
        _call("ner.benchmark", "episodes", *episodes, *options)
        _call("ner.benchmark", "episodes", *episodes, *options, "--hide-labels")


def lab(run: Run) -> None:
    _call("lab.curve", run.data)


def review_page(run: Run) -> None:
    [book] = run.files("books/first/the-circular-staircase.txt.gz")
    tense = ["--to-tense", run.to_tense] if run.to_tense else []
    trial = ["--rounds", run.first] if run.first else []
    _call("review_speed", book, "--name", "Rachel Innes", "--pronouns", "she", *tense, *trial)


def lab_page(run: Run) -> None:
    _call("lab.speed", *run.files("books/third/winesburg-ohio.txt.gz"), "--labels", 25)


def _call(module: str, *arguments: object) -> None:
    words = ["-m", f"training.{module}", *map(str, arguments)]
    print("\n    python", shlex.join(words), end="\n\n", flush=True)
    if status := subprocess.call([sys.executable, *words]):
        raise InputError(f"training.{module} ended with the status {status}.")
