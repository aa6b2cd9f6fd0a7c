"""Train a recognizer. Run it again to resume; start it with `accelerate launch` to spread it.

python -m training.ner.train --data DATA --preset adapters --out my-model
python -m training.ner.train --files train.txt --preset paper --out my-model
"""

import argparse
import math
import sys
from dataclasses import replace
from pathlib import Path

from ner_lab.config import read_config
from pov_assistant.errors import AssistantError
from training.accelerating import start_accelerator
from training.ner.corpora import read_sentences
from training.ner.mixes import MIXES, NerCorpus, fully_labelled, load_mix
from training.ner.presets import PARTS, PRESETS, NerRecipe
from training.ner.states import StateStore
from training.ner.trainer import keep_encoder, make_pools, save, train_classifier, train_encoder
from training.seeding import seed_torch

_COUNTS = (
    "pretraining_steps",
    "span_steps",
    "joint_steps",
    "queries",
    "classifier_episodes",
    "seed",
)


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--data", type=Path, help="the data folder, for a --mix")
    source.add_argument("--files", type=Path, nargs="+", help="Few-NERD, CoNLL or episode files")
    add("--mix", choices=MIXES, default="shipped")
    add("--hidden-names", action="store_true", help="--files leave some types' names unlabelled")
    add("--out", type=Path, required=True, help="the checkpoint's folder")
    add("--progress", type=Path, help="where progress is kept (runs/ner/ and the name of --out)")
    add("--states", type=Path, default=Path("runs/ner/states"), help="the cache of frozen states")
    kept = parser.add_mutually_exclusive_group().add_argument
    kept("--encoder", type=Path, help="a checkpoint, of which only the classifier is trained anew")
    kept("--start", type=Path, help="a checkpoint, whose encoder is trained further")
    add("--preset", choices=PRESETS, default="two-cores")
    add("--backbone", nargs=3, metavar=("NAME", "REVISION", "WIDTH"), help="another BERT-like one")
    add("--layers", type=int, nargs="*", help="frozen layers to read; none trains them all")
    add("--rank", type=int, help="of the adapters; with --layers, 0 unless it is given")
    add("--unadapted", type=int, help="how many of the lowest layers get no adapters")
    add("--minutes", type=float, default=math.inf, help="pass over steps so as to take no longer")
    add("--without", choices=PARTS, nargs="+", default=[], help="parts to leave out")
    for name in _COUNTS:
        add(f"--{name.replace('_', '-')}", type=int)
    add("--judge-episodes", type=int, dest="classifier_episodes", help=argparse.SUPPRESS)
    return parser.parse_args(arguments)


def make_recipe(args: argparse.Namespace) -> NerRecipe:
    recipe = PRESETS[args.preset]
    config = recipe.config
    if checkpoint := args.encoder or args.start:
        config = replace(read_config(checkpoint), version=config.version)
        if args.start and not config.rank:
            config = replace(config, rank=recipe.config.rank, unadapted=recipe.config.unadapted)
    if args.backbone:
        name, revision, width = args.backbone
        config = replace(config, backbone=name, revision=revision, width=int(width))
    if args.layers is not None:
        config = replace(config, layers=tuple(args.layers), rank=0)
    if args.rank is not None:
        config = replace(config, rank=args.rank)
    if args.unadapted is not None:
        config = replace(config, unadapted=args.unadapted)
    if config.rank and max(config.layers, default=0) <= config.unadapted:
        sys.exit(f"Adapters need a layer above {config.unadapted} to be read: give it in --layers.")
    counts = {name: getattr(args, name) for name in _COUNTS if getattr(args, name) is not None}
    return replace(recipe, config=config, without=tuple(args.without) or recipe.without, **counts)


def read_corpora(args: argparse.Namespace) -> list[NerCorpus]:
    if args.data:
        return load_mix(args.mix, args.data)
    keep = fully_labelled if args.hidden_names else list
    return [NerCorpus(str(path), keep(read_sentences(path))) for path in args.files]


def main(arguments: list[str] | None = None) -> None:
    args = parse(arguments)
    accelerator = start_accelerator()
    if args.minutes <= 0 or (args.minutes < math.inf and accelerator.num_processes > 1):
        sys.exit("--minutes takes a number above 0, and is for one process only.")
    try:
        recipe, corpora = make_recipe(args), read_corpora(args)
        with accelerator.local_main_process_first():
            store = StateStore(recipe.config, args.states)
            most = 0 if args.encoder else recipe.most_sentences if args.data else None
            taught, held = make_pools(corpora, store, most=most, most_words=recipe.most_words)
        run = args.progress or Path("runs/ner") / args.out.name
        if args.encoder:
            seed_torch(recipe.seed)
            network = keep_encoder(args.encoder, recipe.config, store).to(accelerator.device)
        else:
            network = train_encoder(
                accelerator, recipe, store, taught, run, args.minutes, args.start
            )
            accelerator.print(f"Trained the encoder in {accelerator.num_processes} process(es)")
    except AssistantError as error:
        sys.exit(str(error))
    accelerator.end_training()
    if accelerator.is_main_process:
        train_classifier(network, recipe, store, held)
        save(network, recipe.config, args.out, open_types=bool(args.data) and args.mix == "shipped")
        print(f"Wrote {args.out}")


if __name__ == "__main__":
    main()
