"""Train a selector. Run it again to resume; start it with `accelerate launch` to spread it.

python -m training.selectors.train lstm DATA
python -m training.selectors.train t5 DATA --preset paper --tuned --out my-t5
"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

from pov_assistant.errors import AssistantError, InputError
from pov_assistant.records.settings import NEURAL_SELECTORS
from pov_assistant.retelling.person.neural.config import SHIPPED
from pov_assistant.retelling.person.neural.selector import build_network
from training.accelerating import start_accelerator
from training.ranker.stories import add_story_options, stories_from
from training.seeding import seed_torch
from training.selectors.examples import SelectorExample, examples_of
from training.selectors.presets import PRESETS, SelectorRecipe
from training.selectors.trainer import cache_states, save, train


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("selector", choices=NEURAL_SELECTORS)
    add_story_options(parser)
    add("--preset", choices=PRESETS, default="two-cores")
    add("--out", type=Path, help="the checkpoint's folder (default: the shipped one's)")
    add("--progress", type=Path, help="where progress is kept (runs/selectors/ and --out's name)")
    add("--states", type=Path, default=Path("runs/selectors/states"), help="BERT's, cached")
    add("--backbone", nargs=2, metavar=("NAME", "REVISION"), help="another BERT or T5")
    add("--token-only", action="store_true", help="lstm: no LSTMs over mentions")
    add("--first-layer", type=int, help="coref-bert: how many layers stay unmodulated")
    add("--tuned", action="store_true", help="t5: train T5's own weights too")
    for name in ("steps", "batch", "seed"):
        add(f"--{name}", type=int)
    args = parser.parse_args(arguments)
    owners = {"token_only": "lstm", "first_layer": "coref-bert", "tuned": "t5"}
    for option, owner in owners.items():
        if getattr(args, option) != parser.get_default(option) and args.selector != owner:
            parser.error(f"--{option.replace('_', '-')} is for {owner}, not {args.selector}")
    if (args.first_layer or 0) < 0:
        parser.error("--first-layer must be 0 or more")
    if args.out is None and make_recipe(args) != PRESETS["two-cores"][args.selector]:
        parser.error("these are not the shipped checkpoint's settings: give a folder with --out")
    if min(count for count in (args.steps, args.batch, 1) if count is not None) < 1:
        parser.error("--steps and --batch must be 1 or more")
    return args


def make_recipe(args: argparse.Namespace) -> SelectorRecipe:
    recipe = PRESETS[args.preset][args.selector]
    config = replace(recipe.config, token_only=args.token_only, tuned=args.tuned)
    if args.backbone:
        config = replace(config, backbone=args.backbone[0], revision=args.backbone[1])
    if args.first_layer is not None:
        config = replace(config, first_layer=args.first_layer)
    counts = {name: getattr(args, name) for name in ("steps", "batch", "seed")}
    return replace(recipe, config=config, **{n: c for n, c in counts.items() if c is not None})


def _sample(examples: list[SelectorExample], most: int) -> list[SelectorExample]:
    return examples if len(examples) <= most else Random(0).sample(examples, most)


def main(arguments: list[str] | None = None) -> None:
    args = parse(arguments)
    recipe, out = make_recipe(args), args.out or SHIPPED / args.selector
    accelerator = start_accelerator()
    try:
        with accelerator.local_main_process_first():
            examples, dev = (examples_of(stories_from(args, s), recipe) for s in ("train", "dev"))
            if recipe.slots:
                examples, dev = _sample(examples, recipe.slots), _sample(dev, recipe.slots // 8)
            if not examples or not dev:
                raise InputError("No labelled mention was found to train on: check DATA.")
            accelerator.print(f"{len(examples):,} slots to train on, and {len(dev):,} of dev")
            seed_torch(recipe.seed)
            network = build_network(recipe.config)
            cache_states(network, recipe, [*examples, *dev], args.states)
        run = args.progress or Path("runs/selectors") / out.name
        train(accelerator, network, recipe, examples, dev, run)
    except AssistantError as error:
        sys.exit(str(error))
    if accelerator.is_main_process:
        save(network, out)
        print(f"Wrote {out}, trained in {accelerator.num_processes} process(es)")
    accelerator.end_training()


if __name__ == "__main__":
    main()
