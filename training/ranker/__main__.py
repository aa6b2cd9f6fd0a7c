"""Train the ranker on third-person chains.

    python -m training.ranker DATA

Reading the texts is the slow part. Each is kept in the --texts folder, so a stopped run goes on
where it was.
"""

from __future__ import annotations

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from pov_assistant.errors import AssistantError, InputError
from pov_assistant.retelling.person.ranker import WEIGHTS, Ranker
from training.ranker.fitting import calibrate, fit, report, rows_of
from training.ranker.stories import TrainingStory, add_story_options, stories_from


def train(stories: list[TrainingStory], dev: list[TrainingStory]) -> Ranker:
    """First after the authors' choices, then also after its own, as it will be in use."""
    if not stories or not dev:
        raise InputError("No third-person chain was found to train on: check the data folder.")
    rows = rows_of(stories, None)
    ranker = calibrate(fit(rows), rows_of(dev, None))
    return calibrate(fit(rows + rows_of(stories, ranker)), rows_of(dev, ranker))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add_story_options(parser)
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    try:
        dev = stories_from(args, "dev")
        ranker = train(stories_from(args, "train"), dev)
        args.weights.write_text(json.dumps(asdict(ranker)) + "\n", encoding="utf-8")
        print(report(ranker, dev))
    except AssistantError as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
