"""Train the timeline on the shipped reader's states: python -m training.tense

Run it after each new reader. The states are kept in --states, so a stopped run goes on.
"""

import argparse
from collections import defaultdict
from pathlib import Path

from safetensors.torch import save_file
from tqdm import tqdm

from pov_assistant.reading.encoder.model import Reader, load_reader
from pov_assistant.reading.encoder.shipped import TIMELINE, reader_fingerprint
from training.tense.examples import TenseExample, example_of
from training.tense.fitting import fit, mistakes
from training.tense.tellings import states_of, tellings


def examples(split: str, reader: Reader, folder: Path) -> list[TenseExample]:
    found = (
        example_of(telling, states_of(telling, reader, folder), reader.heads)
        for telling in tqdm(tellings(split, folder), f"Reading {split}")
    )
    return [example for example in found if example]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=TIMELINE)
    parser.add_argument("--states", type=Path, default=Path("runs/tense"))
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    reader = load_reader()
    timeline = fit(
        examples("train", reader, args.states), reader.heads.marks.embedding_dim, args.seed
    )
    weights = {name: tensor.half() for name, tensor in timeline.state_dict().items()}
    save_file(weights, args.output, {"reader": reader_fingerprint()})
    by_source = defaultdict(list)
    for example in examples("dev", reader, args.states):
        by_source[example.source].append(example)
    for source, own in by_source.items():
        for key, (alone, now) in mistakes(timeline, own).items():
            print(f"{source}, {key}: {now} mistakes on the dev split; the heads alone make {alone}")


if __name__ == "__main__":
    main()
