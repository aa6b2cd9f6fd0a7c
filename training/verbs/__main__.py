"""Train the network for shared verbs, or evaluate the shipped one, on third-person books.

    python -m training.verbs train DATA
    python -m training.verbs evaluate DATA

Every fifth book is held out. Each book's examples are kept in the run folder, so a stopped run
goes on where it was; the fitting itself takes seconds.
"""

from __future__ import annotations

import argparse
import gzip
import pickle
import random
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from torch import Tensor, nn

from pov_assistant.reading.verbs.shared_verbs import BUCKETS, WEIGHTS
from pov_assistant.runtime.spacy_model import load_spacy
from pov_assistant.runtime.weights import load_weights
from training.seeding import seed_torch
from training.verbs.examples import VerbExample, examples_of

DENSE, HIDDEN = 4 * 96 + 300, 32


class SharedVerbNetwork(nn.Module):
    """What `shared_verbs.probability` computes, for training."""

    def __init__(self) -> None:
        super().__init__()
        self.facts = nn.EmbeddingBag(BUCKETS, HIDDEN, mode="sum")
        self.dense = nn.Linear(DENSE, HIDDEN)
        self.out = nn.Linear(HIDDEN, 1)
        nn.init.zeros_(self.facts.weight)

    def forward(self, batch: list[VerbExample]) -> Tensor:
        facts = torch.tensor([fact for example in batch for fact in example.facts])
        offsets = torch.tensor([0, *(len(example.facts) for example in batch[:-1])]).cumsum(0)
        dense = np.stack([np.frombuffer(example.dense, "float16") for example in batch])
        inputs = nn.functional.dropout(torch.from_numpy(dense).float(), 0.3, self.training)
        hidden = torch.relu(self.facts(facts, offsets) + self.dense(inputs))
        return self.out(nn.functional.dropout(hidden, 0.2, self.training))[:, 0]


def load_examples(books: list[Path], run: Path, seed: int) -> list[VerbExample]:
    examples: list[VerbExample] = []
    run.mkdir(parents=True, exist_ok=True)
    for book in books:
        kept = run / f"{book.name}.{seed}.pickle"
        if not kept.exists():
            nlp, text = load_spacy(), gzip.decompress(book.read_bytes()).decode()
            with nlp.select_pipes(disable="ner"):
                made = list(examples_of(nlp, text, random.Random(seed)))
            (run / "part").write_bytes(pickle.dumps(made))
            (run / "part").replace(kept)
            print(f"{book.name}: {len(made)} examples", flush=True)
        examples += pickle.loads(kept.read_bytes())
    return examples


def fit(
    examples: list[VerbExample], seed: int, epochs: int = 8, size: int = 128
) -> SharedVerbNetwork:
    seed_torch(seed)
    rng, network = random.Random(seed), SharedVerbNetwork()
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    steps = epochs * -(-len(examples) // size)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 3e-3, total_steps=steps)
    for _ in range(epochs):
        rng.shuffle(examples)
        for at in range(0, len(examples), size):
            batch = examples[at : at + size]
            labels = torch.tensor([float(example.is_verb) for example in batch])
            optimizer.zero_grad()
            nn.functional.binary_cross_entropy_with_logits(network(batch), labels).backward()
            optimizer.step()
            schedule.step()
    return network


@torch.inference_mode()
def report(network: SharedVerbNetwork, examples: list[VerbExample], misses: int) -> None:
    gold = np.array([example.is_verb for example in examples])
    chances = network.eval()(examples).sigmoid().numpy()
    print(f"{len(examples)} held-out words, of which {gold.sum()} are the narrator's verbs")
    parser = np.array([example.parser_says for example in examples])
    for name, said in (("parse alone", parser), ("network", chances > 0.5)):
        right = (said & gold).sum()
        print(
            f"{name:12} precision {right / said.sum():.1%}  recall {right / gold.sum():.1%}"
            f"  F1 {2 * right / (said.sum() + gold.sum()):.1%}"
        )
    for at in np.flatnonzero((chances > 0.5) != gold)[:misses]:
        print(f"{chances[at]:.2f} {examples[at].shown}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("task", choices=["train", "evaluate"])
    parser.add_argument("data", type=Path, help="a folder with books/third/*.txt.gz")
    parser.add_argument("--run", type=Path, default=Path("runs/verbs"))
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    parser.add_argument("--books", type=int, help="use only the first so many")
    parser.add_argument("--misses", type=int, default=0, help="show so many wrong answers")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    books = sorted(args.data.glob("books/third/*.txt.gz"))[: args.books]
    if len(books) < 2:
        parser.error(f"{args.data}/books/third holds fewer than two books")
    held_out = books[::5]
    if args.task == "train":
        examples = load_examples([b for b in books if b not in held_out], args.run, args.seed)
        weights = fit(examples, args.seed).state_dict()
        args.weights.parent.mkdir(parents=True, exist_ok=True)
        save_file({name: tensor.half() for name, tensor in weights.items()}, args.weights)
    network = SharedVerbNetwork()
    load_weights(network, args.weights)
    report(network, load_examples(held_out, args.run, args.seed), args.misses)


if __name__ == "__main__":
    main()
