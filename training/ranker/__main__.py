"""Train the ranker, after the reader: python -m training.ranker DATA"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from pov_assistant.reading.encoder.shipped import reader_fingerprint
from pov_assistant.retelling.person.features import inputs_fingerprint
from pov_assistant.retelling.person.ranker import WEIGHTS, Ranker
from training.ranker.fitting import fit, plain_odds
from training.ranker.rows import Rows, rows_of
from training.ranker.stories import add_story_options, stories_from


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_story_options(parser)
    parser.add_argument("--steps", type=int, default=1500)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args(argv)
    rows, dev = (rows_of(stories_from(args, split)) for split in ("train", "dev"))
    ranker = fit(rows, dev, args.steps)
    print(f"{len(rows.named):,} choices to train on, and {len(dev.named):,} of dev")
    _report(ranker, dev)
    inputs = {"inputs": inputs_fingerprint(), "reader": reader_fingerprint()}
    save_file(dict(ranker.weights), args.out, inputs)


def _report(ranker: Ranker, dev: Rows) -> None:
    """Of 100 choices in the labelled passages, how many each part gets wrong."""
    odds = plain_odds(ranker, dev)
    for kind, who in enumerate(("rivals", "narrator")):
        own = (dev.is_narrator == kind) & (dev.is_book == 0)
        scale, trust, shift = ranker.weights["blend"][kind]
        parts = {"never named": np.full_like(odds, -1), "network": odds, "lean": dev.leans}
        parts["both"] = scale * odds + trust * dev.leans + shift
        wrong = {name: ((part > 0) != dev.named)[own].mean() for name, part in parts.items()}
        print(f"{who}:", ", ".join(f"{name} {100 * share:.1f}" for name, share in wrong.items()))


if __name__ == "__main__":
    main()
