"""What each pre-training task and each extra prototype adds, at equal training steps.

python -m training.ner.ablation --data DATA

Each variant trains on Few-NERD inter's training types, and is scored on 5-way 1-shot episodes
of its dev types. Run it again to resume.
"""

import argparse
import random
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch
from accelerate import Accelerator

from ner_lab import Entity, Span
from ner_lab.examples import Nearest
from ner_lab.model.network import RecognizerNetwork
from ner_lab.prediction import without_overlaps
from pov_assistant.errors import AssistantError
from training.ner.benchmark import SpanTally
from training.ner.classifier import CaseBuilder
from training.ner.corpora import read_sentences
from training.ner.episodes import Pool, Task, names_of, to_item
from training.ner.mixes import NerCorpus, balanced, load_mix
from training.ner.presets import PARTS, PRESETS, NerRecipe
from training.ner.states import StateStore
from training.ner.trainer import make_pools, open_store, train_classifier, train_encoder


def variants(full: NerRecipe) -> dict[str, NerRecipe]:
    """With no pre-training, its steps go to episodes."""
    steps = full.pretraining_steps + full.joint_steps
    return {
        "full": full,
        **{f"no-{part}": replace(full, without=(part,)) for part in PARTS},
        "no-pretraining": replace(full, pretraining_steps=0, joint_steps=steps),
        "full-other-seed": replace(full, seed=full.seed + 1),
    }


@torch.no_grad()
def evaluate(
    network: RecognizerNetwork, store: StateStore, tasks: Sequence[Task], least: float
) -> str:
    """F1, and how often the nearest prototype has the type of a gold span, names left out."""
    cases, tally, typed = CaseBuilder(network, store), SpanTally(), []
    for task in tasks:
        names = torch.stack([cases.name(names_of(label)[0]) for label in task.types])
        case = cases.case(task, [cases.shot(item, task.types) for item in task.support], names)
        scores, labels = network.classifier(case.features).max(1)
        found = []
        for (a, b), score, t in zip(case.spans, scores.tolist(), labels.tolist(), strict=True):
            if score >= least:
                span = Span(a, b + 1, task.types[t])
                found.append(Entity(a, b + 1, span.label, score, (), Nearest(0, span)))
        gold = [Span(a, b + 1, task.types[t]) for (a, b), t in case.gold.items()]
        tally.add(gold, ((entity, entity.score) for entity in without_overlaps(found)))
        by_mean = case.features[:, :, 1].argmax(1)
        typed += (by_mean == case.truth)[case.truth < len(task.types)].tolist()
    return f"{tally} typing={100 * sum(typed) / len(typed):.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--steps", type=int, default=100, help="a fifth are pre-training")
    parser.add_argument("--runs", type=Path, default=Path("runs/ner"))
    args = parser.parse_args()
    before, alone = args.steps // 5, args.steps // 20
    full = replace(
        PRESETS["two-cores"],
        pretraining_steps=before,
        span_steps=alone,
        joint_steps=args.steps - before - alone,
        classifier_episodes=100,
    )
    try:
        store = open_store(full.config, args.runs / "states")
        taught, held = make_pools(load_mix("fewnerd-inter", args.data), store)
        sentences = balanced(read_sentences(args.data / "ner/fewnerd/inter/dev.jsonl.gz"), 800)
    except AssistantError as error:
        sys.exit(str(error))
    dev = Pool(NerCorpus("dev", sentences), [to_item(store.frozen.tokenizer, s) for s in sentences])
    store.fill(item.tokens.ids for item in dev.items)
    rng = random.Random(0)
    tasks = [dev.sample(rng, ways=5, shots=1, queries=5, tries=10) for _ in range(150)]
    for name, recipe in variants(full).items():
        network = train_encoder(Accelerator(), recipe, store, taught, args.runs / "ablation" / name)
        train_classifier(network, recipe, store, held)
        print(f"{name:20}{evaluate(network, store, tasks, recipe.config.threshold)}", flush=True)


if __name__ == "__main__":
    main()
