"""Run every benchmark and print its table: python -m training.benchmarks DATA"""

import argparse
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pov_assistant import AssistantError
from pov_assistant.records.settings import DEFAULT_SELECTOR, SELECTORS
from pov_assistant.runtime import DEVICES, use_device
from training.benchmarks import cases, commands, first, passes, scenes, speed, stories, treebanks
from training.benchmarks.running import Run

BENCHMARKS: dict[str, tuple[str, Callable[[Run], None]]] = {
    "cases": ("Short passages", cases.measure),
    "names": ("Modern scenes, to the third person", partial(scenes.measure, "names")),
    "past": ("Modern scenes, to the past", partial(scenes.measure, "past")),
    "present": ("Modern scenes, to the present", partial(scenes.measure, "present")),
    "stories": ("Annotated stories, to the third person", stories.measure),
    "first": ("Annotated stories, back to the first person", first.measure),
    "treebanks": ("Verbs in everyday prose", treebanks.measure),
    "passes": ("Speed beside a plain encoder", passes.measure),
    "cast": ("The cast", commands.cast),
    "chains": ("Name or pronoun", commands.chains),
    "narration": ("Narration and speech", commands.narration),
    "recognizer": ("The recognizer", commands.recognizer),
    "book-names": ("The recognizer, on LitBank's names", commands.book_names),
    "few-nerd": ("Few-NERD", commands.few_nerd),
    "lab": ("The lab's suggestions", commands.lab),
    "books": ("Whole books", commands.books),
    "speed": ("Speed by length", speed.measure),
    "recognizer-speed": ("The recognizer's speed", commands.recognizer_speed),
    "review-page": ("The review page's speed", commands.review_page),
    "lab-page": ("The lab page's speed", commands.lab_page),
}


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m training.benchmarks", description=__doc__)
    add = parser.add_argument
    add("data", type=Path, metavar="DATA")
    add("--only", nargs="+", choices=BENCHMARKS, default=list(BENCHMARKS))
    add("--selector", choices=SELECTORS, default=DEFAULT_SELECTOR)
    add("--first", type=int, metavar="N", help="a trial on N texts, where a benchmark allows it")
    add("--show", action="store_true", help="print each mistake")
    add("--cases", nargs="+", type=Path, default=[], metavar="FILE", help="other short passages")
    add("--words", nargs="+", type=int, default=[], help="other lengths for speed")
    add("--to-tense", choices=("past", "present"), help="also change it, in speed and review-page")
    add("--device", choices=DEVICES, help="for the benchmarks up to passes, and speed")
    args = parser.parse_args(argv)
    if min([1 if args.first is None else args.first, *args.words]) < 1:
        parser.error("--first and --words take numbers of 1 or more.")
    if args.device:
        use_device(args.device)
    files, words = (*args.cases,), (*args.words,)
    run = Run(args.data, args.selector, args.first, args.show, files, words, args.to_tense)
    failed = [key for key in args.only if not _ran(key, run)]
    if failed:
        print(f"Not measured: {', '.join(failed)}.", file=sys.stderr)
    return 1 if failed else 0


def _ran(key: str, run: Run) -> bool:
    title, measure = BENCHMARKS[key]
    print(f"## {title} (`{key}`){f', a trial on the first {run.first}' * bool(run.first)}")
    started = time.perf_counter()
    try:
        measure(run)
    except (AssistantError, OSError) as error:
        print(f"\nNot measured: {error}\n", flush=True)
        return False
    print(f"\nThis took {time.perf_counter() - started:,.0f} s.\n", flush=True)
    return True


if __name__ == "__main__":
    sys.exit(main())
