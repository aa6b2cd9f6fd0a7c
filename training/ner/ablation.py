"""What each pre-training task and each extra prototype adds, at equal training steps.

python -m training.ner.ablation --data DATA

Each variant trains on Few-NERD inter with two seeds, and is scored on 5-way 1-shot episodes with
and without the types' names. Run it again to resume.
"""

import argparse
import sys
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

STEPS, SEEDS, EPISODES = 1000, (0, 1), 300


def variants(steps: int) -> dict[str, NerRecipe]:
    """A fifth of the steps are pre-training. With no pre-training, they go to episodes."""
    before, alone = steps // 5, steps // 40
    full = replace(
        PRESETS["few-nerd"],
        pretraining_steps=before,
        span_steps=alone,
        joint_steps=steps - before - alone,
        queries=16,
        classifier_episodes=400,
    )
    recipes = {
        "full": full,
        **{f"no-{part}": replace(full, without=(part,)) for part in PARTS},
        "no-pretraining": replace(full, pretraining_steps=0, joint_steps=steps - alone),
    }
    return {f"{name}-{n}": replace(each, seed=n) for name, each in recipes.items() for n in SEEDS}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--steps", type=int, default=STEPS, help="a fifth are pre-training")
    parser.add_argument("--runs", type=Path, default=Path("runs/ner"))
    args = parser.parse_args()
    accelerator = start_accelerator()
    try:
        corpora = load_mix("fewnerd-inter", args.data)
        episodes = read_episodes(args.data / "ner/episodes/fewnerd-inter-5way-1shot.jsonl.gz")
        for name, recipe in variants(args.steps).items():
            store, run = (
                StateStore(recipe.config, args.runs / "states"),
                args.runs / "ablation" / name,
            )
            taught, held = make_pools(corpora, store)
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
