"""What each pre-training task and each extra prototype adds, at equal training steps.

python -m training.ner.ablation --data DATA

Each variant trains on Few-NERD inter with two seeds, and is scored on 5-way 1-shot episodes with
and without the types' names. Run it again to resume.
"""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pov_assistant.errors import AssistantError
from training.accelerating import start_accelerator
from training.ner.benchmark import score
from training.ner.corpora import read_episodes
from training.ner.mixes import load_mix
from training.ner.presets import PARTS, PRESETS, NerRecipe
from training.ner.states import StateStore
from training.ner.trainer import make_pools, save, train_classifier, train_encoder

EPISODES = 300


def variants(preset: NerRecipe, steps: int, seeds: Sequence[int]) -> dict[str, NerRecipe]:
    """A fifth of the steps are pre-training. With no pre-training, they go to episodes."""
    before, alone = steps // 5, steps // 40
    full = replace(
        preset, pretraining_steps=before, span_steps=alone, joint_steps=steps - before - alone
    )
    recipes = {
        "full": full,
        **{f"no-{part}": replace(full, without=(part,)) for part in PARTS},
        "no-pretraining": replace(full, pretraining_steps=0, joint_steps=steps - alone),
    }
    return {f"{name}-{n}": replace(each, seed=n) for n in seeds for name, each in recipes.items()}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--preset", choices=PRESETS, default="small")
    parser.add_argument("--steps", type=int, default=2000, help="a fifth are pre-training")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1])
    parser.add_argument("--runs", type=Path, default=Path("runs/ner"))
    args = parser.parse_args()
    accelerator = start_accelerator()
    try:
        corpora = load_mix("fewnerd-inter", args.data)
        episodes = read_episodes(args.data / "ner/episodes/fewnerd-inter-5way-1shot.jsonl.gz")
        preset, states = PRESETS[args.preset], args.runs / "states"
        taught, held = make_pools(
            corpora, StateStore(preset.config, states), most_words=preset.most_words
        )
        for name, recipe in variants(preset, args.steps, args.seeds).items():
            # Adapters are merged into a store's backbone, so each run has its own.
            store, run = StateStore(recipe.config, states), args.runs / "ablation" / name
            network = train_encoder(accelerator, recipe, store, taught, run)
            train_classifier(network, recipe, store, held)
            save(network, recipe.config, run)
            accelerator.free_memory()
            named, hidden = (score(episodes[:EPISODES], run, hide) for hide in (False, True))
            print(f"{name:22}{named} without names: f1={hidden.f1:.1f}", flush=True)
    except AssistantError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
