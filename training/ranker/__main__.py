"""Train the ranker, or evaluate the shipped one, on third-person chains.

    python -m training.ranker train DATA
    python -m training.ranker evaluate DATA

DATA holds coref/NAME (JSON Lines or CoNLL-2012 files, by split) and books/third/*.txt.gz. Reading
the texts is the slow part; each is kept in the run folder, so a stopped run goes on where it was.
"""

from __future__ import annotations

import argparse
import json
from dataclasses import asdict
from functools import partial
from pathlib import Path

from pov_assistant.errors import AssistantError, InputError
from pov_assistant.selection.ranker import WEIGHTS, Ranker, load_ranker
from pov_assistant.selection.rules import Rules
from training.ranker.fitting import calibrate, fit, rows_of, summary
from training.ranker.stories import Story, load_stories


def train(stories: list[Story], dev: list[Story]) -> Ranker:
    """First after the authors' choices, then also after its own, as it will be in use."""
    if not stories or not dev:
        raise InputError("No third-person chain was found to train on: check the data folder.")
    rows = rows_of(stories, None)
    ranker = calibrate(fit(rows), rows_of(dev, None))
    return calibrate(fit(rows + rows_of(stories, ranker)), rows_of(dev, ranker))


def report(ranker: Ranker, split: str, stories: list[Story]) -> None:
    for source in sorted({story.source for story in stories}):
        chosen = [story for story in stories if story.source == source]
        for name, selector in (("rules", Rules()), ("ranker", ranker)):
            print(f"{split} {source} {name}: {summary(rows_of(chosen, selector))}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("task", choices=["train", "evaluate"])
    parser.add_argument("data", type=Path)
    parser.add_argument("--corpora", nargs="*", default=["litbank", "gum"])
    parser.add_argument("--passages", type=int, default=2, help="from each book")
    parser.add_argument("--run", type=Path, default=Path("runs/ranker"))
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    load = partial(load_stories, args.data, args.run, corpora=args.corpora, passages=args.passages)
    try:
        if args.task == "train":
            ranker = train(load("train"), load("dev"))
            args.weights.write_text(json.dumps(asdict(ranker)) + "\n", encoding="utf-8")
        split = "dev" if args.task == "train" else "test"
        report(load_ranker(args.weights)[0], split, load(split))
    except AssistantError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
