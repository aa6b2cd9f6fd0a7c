"""Tune a backbone and its heads on the prepared texts. The same command resumes a stopped run.

python -m training.reader.train runs/reader/texts BACKBONE_FOLDER runs/reader/student
"""

import argparse
import json
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random

import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch.utils.data import DataLoader

from pov_assistant.reading.encoder.tokens import Cutter, inputs_fingerprint
from training.reader import retellings
from training.reader.batches import Batch, Excerpts, as_batch, as_labelled, forget_people
from training.reader.labelled import LabelledText, load_texts
from training.reader.network import TunedReader
from training.reader.objective import labelled_loss, teacher_loss

WEIGHTS_FILE = "reader.safetensors"
_WARM_UP = 0.06
_CALIBRATION_STEPS = 14


def main(argv: Sequence[str] | None = None) -> None:
    args = _parser().parse_args(argv)
    torch.manual_seed(args.seed)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    tokenizer = Tokenizer.from_file(str(args.backbone / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    cutter = Cutter(tokenizer)
    texts = load_texts(args.texts / "train.jsonl.gz")
    texts += load_texts(args.texts / "novels.jsonl.gz") if args.teacher else []
    dev = _dev_batches(load_texts(args.texts / "dev.jsonl.gz"), cutter, device)
    reader = TunedReader(args.backbone, args.rank, fastcoref=not args.no_fastcoref).to(device)
    teacher = args.teacher and _load_teacher(*args.teacher).to(device).eval()
    trained = reader.trained()
    optimizer = torch.optim.AdamW(trained.values(), args.rate, (0.9, 0.98), weight_decay=0.01)
    args.out.mkdir(parents=True, exist_ok=True)
    done = _resume(args.out / "state.pt", trained, optimizer)
    reader.hold_still(args.still)
    excerpts = Excerpts(texts, cutter, args.words, args.seed + done)
    batches = iter(DataLoader(excerpts, batch_size=None, num_workers=args.workers))
    started, progress = time.monotonic(), done / args.steps
    while progress < 1:
        batch = {key: tensor.to(device) for key, tensor in next(batches).items()}
        for group in optimizer.param_groups:
            group["lr"] = args.rate * min((progress + 1e-3) / _WARM_UP, 1.02 - progress)
        with _halved(device):
            states = reader.train()(batch)
            loss = labelled_loss(reader.heads, states, batch)
            if teacher:
                with torch.no_grad():
                    known = teacher(batch)
                loss = loss / 2 + teacher_loss(reader.heads, states, teacher.heads, known, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        done += 1
        progress = max(done / args.steps, (time.monotonic() - started) / (60 * args.minutes))
        if done % args.every == 0 or progress >= 1:
            figures: dict[str, object] = {
                "step": done,
                "seconds": round(time.monotonic() - started),
            }
            is_measured = progress >= 1 or device.type == "cuda"
            figures |= measure(reader, dev, device) if is_measured else {"loss": loss.item()}
            print(json.dumps(figures), flush=True)
            state = {"done": done, "weights": trained, "optimizer": optimizer.state_dict()}
            torch.save(state, args.out / "state.new")
            (args.out / "state.new").replace(args.out / "state.pt")
    trained["heads.temperatures"] = reader.heads.temperatures
    _calibrate(reader, [batch for own in dev.values() for batch in own], device)
    halved = {name: parameter.detach().half().cpu() for name, parameter in trained.items()}
    save_file(halved, args.out / WEIGHTS_FILE, {"steps": str(done), "inputs": inputs_fingerprint()})


def _calibrate(reader: TunedReader, batches: list[Batch], device: torch.device) -> None:
    """Fit the heads' temperatures to held-out text, so that their doubts are true."""
    batches = [{key: tensor.to(device) for key, tensor in batch.items()} for batch in batches]
    with torch.no_grad(), _halved(device):
        states = [reader.eval()(batch).float() for batch in batches]
    temperatures = reader.requires_grad_(False).heads.temperatures.requires_grad_(True)
    optimizer = torch.optim.Adam([temperatures], 0.1, eps=1e-12)
    for step in range(_CALIBRATION_STEPS):
        optimizer.param_groups[0]["lr"] = 0.2 * (1 - step / _CALIBRATION_STEPS)
        for own, batch in zip(states, batches, strict=True):
            (labelled_loss(reader.heads, own, batch) * len(own)).backward()
        optimizer.step()
        optimizer.zero_grad()
        temperatures.data.clamp_(0.7, 4)
    print(json.dumps({"temperatures": [round(t, 2) for t in temperatures.tolist()]}))


def _halved(device: torch.device) -> torch.autocast:
    """Sixteen bits wherever the hardware has them."""
    is_fast = device.type == "cuda" or torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=is_fast)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for folder in ("texts", "backbone", "out"):
        parser.add_argument(folder, type=Path)
    parser.add_argument("--teacher", type=Path, nargs=2, metavar=("BACKBONE", "RUN"))
    parser.add_argument("--no-fastcoref", action="store_true", help="for the ablation")
    parser.add_argument("--steps", type=int, default=3000)
    parser.add_argument("--minutes", type=float, default=float("inf"), help="end by then at most")
    parser.add_argument("--words", type=int, default=10_000, help="in a batch")
    parser.add_argument("--rate", type=float, default=6e-4)
    parser.add_argument("--still", type=int, default=0, help="lowest layers left as they are")
    parser.add_argument("--rank", type=int, default=64)
    parser.add_argument("--every", type=int, default=500, help="steps between checkpoints")
    parser.add_argument("--workers", type=int, default=0)
    parser.add_argument("--seed", type=int, default=0)
    return parser


@torch.no_grad()
def _fill(trained: dict[str, torch.nn.Parameter], weights: dict[str, torch.Tensor]) -> None:
    for name, parameter in trained.items():
        parameter.copy_(weights[name])


def _load_teacher(backbone: Path, run: Path) -> TunedReader:
    weights = load_file(run / WEIGHTS_FILE)
    rank = next(len(tensor) for name, tensor in weights.items() if name.endswith(".down"))
    teacher = TunedReader(backbone, rank)
    _fill(teacher.trained() | {"heads.temperatures": teacher.heads.temperatures}, weights)
    return teacher.requires_grad_(False)


def _resume(
    path: Path, trained: dict[str, torch.nn.Parameter], optimizer: torch.optim.Optimizer
) -> int:
    """The steps already done."""
    if not path.exists():
        return 0
    state = torch.load(path, map_location="cpu")
    _fill(trained, state["weights"])
    optimizer.load_state_dict(state["optimizer"])
    return state["done"]


def _dev_batches(
    texts: list[LabelledText], cutter: Cutter, device: torch.device
) -> dict[str, list[Batch]]:
    """By source; the fiction also in the past tense and in the third person."""
    told = defaultdict(list)
    for text in texts:
        words = [word.copy() for word in text.words]
        words = as_labelled(words, text.pronouns) if text.pronouns else words
        told[text.source].append(forget_people(words) if text.source == "drills" else words)
        if text.source == "fiction" and text.pronouns != "they":
            past = retellings.in_the_past([word.copy() for word in words])
            third = retellings.in_the_third_person(past, text.pronouns, text.names, Random(0))
            told["retold"].append(third)
    size = 24 if device.type == "cuda" else 12
    return {
        source: [as_batch(own[at : at + size], cutter) for at in range(0, len(own), size)]
        for source, own in told.items()
    }


@torch.no_grad()
def measure(reader: TunedReader, dev: dict[str, list[Batch]], device: torch.device) -> dict:
    """For each source, the loss, and each head's accuracy or F1 with the mentions given."""
    figures = {}
    for source, batches in dev.items():
        counts: Counter = Counter()
        loss = 0.0
        for batch in batches:
            batch = {key: tensor.to(device) for key, tensor in batch.items()}
            with _halved(device):
                loss += float(labelled_loss(reader.heads, reader.eval()(batch), batch, counts))
        asked = [key for key, what in counts if what == "all" and counts[key, what]]
        figures[source] = {k: round(100 * counts[k, "right"] / counts[k, "all"], 1) for k in asked}
        figures[source]["loss"] = round(loss / len(batches), 3)
    return figures


if __name__ == "__main__":
    main()
