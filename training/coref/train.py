"""Train the cast's linker. A run that was stopped goes on where it was.

python -m training.coref.train DATA/coref/litbank [MORE_CORPORA ...]

The first corpus also sets the confidence and the threshold; the others only add examples.
"""

import argparse
import hashlib
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

import numpy as np
from safetensors.torch import save_file
from tqdm import tqdm

from pov_assistant.errors import AssistantError, InputError
from pov_assistant.reading.cast.chains import follow_links
from pov_assistant.reading.cast.evidence import resolved_pronouns, weigh
from pov_assistant.reading.cast.features import THEY
from pov_assistant.reading.cast.linker import WEIGHTS, Linker
from pov_assistant.records.reading import Form
from pov_assistant.runtime.weights import load_weights
from training.coref.examples import CorefExample, read_example
from training.coref.fit import fit_calibration, fit_linker, predict_links
from training.coref.scores import are_right, least_threshold, summary
from training.corpora import read_split

FOLDS = 4
PRECISION = 0.95


def read_examples(corpora: Sequence[Path], split: str, run: Path) -> list[CorefExample]:
    documents = [document for corpus in corpora for document in read_split(corpus, split)]
    if left_out := sum(not document.commercial for document in documents):
        print(f"Left out {left_out} non-commercial documents of {split}.", file=sys.stderr)
    documents = [document for document in documents if document.commercial]
    if partial := next((document for document in documents if document.partial), None):
        raise InputError(f"{partial.id} is only partly labelled: give whole chains, as LitBank's.")
    examples = (read_example(d, run / "states") for d in tqdm(documents, f"Encoding {split}"))
    return [example for example in examples if example.batches]


def fit_once(examples: Sequence[CorefExample], epochs: int, seed: int, run: Path) -> Linker:
    """A model is saved under a hash of all that it learned from, and never fitted twice."""
    digest = hashlib.sha256(f"{epochs} {seed}".encode())
    for example in examples:
        for array in (example.table.own, example.pairs, example.right, example.batches[0].states):
            digest.update(array.tobytes())
    path = run / f"linker-{digest.hexdigest()[:16]}.safetensors"
    if not path.is_file():
        save(fit_linker(examples, epochs, seed), path)
    linker = Linker()
    load_weights(linker, path)
    return linker.eval()


def save(linker: Linker, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    save_file(linker.state_dict(), part := path.with_suffix(".part"))
    part.replace(path)


def held_out_evidence(
    linker: Linker, example: CorefExample
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each pronoun that gets a character: the evidence, if it is right, if it is singular."""
    table, links = example.table, predict_links(linker, example)
    chains = follow_links(table, links)
    rows = resolved_pronouns(table, chains)
    forms = np.where(table.spoken, "spoken", np.array(get_args(Form))[table.form])
    is_right = are_right(example.entities, chains.character, forms)
    return weigh(table, chains, rows), is_right[rows], table.gender[rows] != THEY


def train(corpora: Sequence[Path], output: Path, run: Path, epochs: int, seed: int) -> None:
    examples, dev = (read_examples(corpora[:1], split, run) for split in ("train", "dev"))
    more = read_examples(corpora[1:], "train", run)
    if len(examples) < FOLDS or not dev:
        raise InputError(f"Give {FOLDS} training documents or more with people, and one for dev.")
    held_out = []
    for fold in tqdm(range(FOLDS), "Fitting folds"):
        others = [example for i, example in enumerate(examples) if i % FOLDS != fold]
        linker = fit_once(others + more, epochs, seed, run)
        held_out += [held_out_evidence(linker, example) for example in examples[fold::FOLDS]]
    linker = fit_once(examples + more, epochs, seed, run)
    evidence, is_right, _ = map(np.concatenate, zip(*held_out, strict=True))
    fit_calibration(linker.calibration, evidence, is_right)
    save(linker, output)

    held_out += [held_out_evidence(linker, example) for example in dev]
    judged = [(linker.confidence(facts)[one], right[one]) for facts, right, one in held_out]
    threshold = least_threshold(judged, PRECISION)
    confidence, is_right = map(np.concatenate, zip(*judged, strict=True))
    print(f"Threshold {threshold}: {summary(confidence >= threshold, is_right)}")


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", nargs="+", type=Path, help="folders with train and dev splits")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument("--run", type=Path, default=Path("runs/coref"), help="for work in progress")
    parser.add_argument("--epochs", type=int, default=6, choices=range(1, 101), metavar="N")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args(argv)
    try:
        train(args.corpora, args.output, args.run, args.epochs, args.seed)
    except AssistantError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
