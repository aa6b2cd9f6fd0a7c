"""Run the GPU tests, then each model on the CPU and on the GPU: how alike, and how fast.

python .ci/check_gpu.py novel.txt --name "Rachel Innes" --pronouns she
"""

import argparse
import re
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from ner_lab import Example, Recognizer, Span  # noqa: E402
from pov_assistant import AssistantError, ModelError, rewrite  # noqa: E402
from pov_assistant.manuscripts import read_manuscript  # noqa: E402
from pov_assistant.records.settings import DEFAULT_SELECTOR, NEURAL_SELECTORS  # noqa: E402
from pov_assistant.runtime import current_device, takeover, use_device  # noqa: E402

LEAST_ALIKE = 0.9
"""The CPU runs in eight bits and a GPU in half precision, so close calls may fall differently."""
SLOWER = {"lab": 3} | dict.fromkeys(NEURAL_SELECTORS, 10)
"""These read so many times fewer words."""
WARM_UP = "Tom waits at the gate. I walk up, wave and call to him. He knows that I am late."
EXAMPLES = [
    Example("Ysolde rode north to Carrow.", [Span(0, 6, "character"), Span(21, 27, "place")]),
    Example("At Dover we met Tom Reed.", [Span(3, 8, "place"), Span(16, 24, "character")]),
]

Decisions = dict[tuple[int, int, str], float]
"""What a model made of each stretch of the text, and how sure it was."""


@dataclass(frozen=True)
class Run:
    decisions: Decisions
    seconds: float


def retell(text: str, *, name: str, pronouns: str, selector: str) -> Decisions:
    slots = rewrite(text, name=name, pronouns=pronouns, selector=selector).slots
    return {(s.start, s.end, s.candidates[0].text): s.candidates[0].probability for s in slots}


def change_tense(text: str) -> Decisions:
    """Both ways, since the text may be in either tense."""
    return {
        (s.start, s.end, f"{tense} {s.candidates[0].text}"): s.candidates[0].probability
        for tense in ("past", "present")
        for s in rewrite(text, to_person=None, to_tense=tense).slots
    }


def recognize(text: str) -> Decisions:
    return {(e.start, e.end, e.label): e.score for e in Recognizer(EXAMPLES).predict([text])[0]}


def timed(model: Callable[[str], Decisions], text: str, device: str) -> Run:
    use_device(device)
    model(WARM_UP)
    start = time.perf_counter()
    decisions = model(text)
    if takeover():
        raise ModelError(f"{takeover()}.")
    return Run(decisions, time.perf_counter() - start)


def timed_alone(model: Callable[[str], Decisions], text: str, device: str) -> Run:
    """In a new process, so that nothing is remembered from the other device."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(timed, model, text, device).result()


def compare(one: Decisions, other: Decisions) -> tuple[float, float]:
    """The share of all decisions that both made, and the largest gap in probability among those."""
    both = one.keys() & other.keys()
    if not both:
        return 0.0, 1.0
    return len(both) / len(one.keys() | other.keys()), max(abs(one[k] - other[k]) for k in both)


def opening(text: str, words: int) -> str:
    ends = [word.end() for word in re.finditer(r"\S+", text)]
    return text[: ends[:words][-1]]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add, sample = parser.add_argument, ROOT / "pov_assistant/web/story/sample.md"
    models = [DEFAULT_SELECTOR, "tense", "lab", *NEURAL_SELECTORS]
    add("file", nargs="?", type=Path, default=sample, help="a first-person story (default: short)")
    add("--name", default="Mara Quinn")
    add("--pronouns", default="she")
    add("--words", type=int, default=30_000, help="slower models read a part of them")
    add("--models", nargs="+", choices=models, default=models)
    add("--device", default="auto", help="cuda or mps; cpu tries out this script")
    add("--no-tests", action="store_true")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    use_device(arguments.device)
    device = current_device().type
    if device == "cpu" and arguments.device != "cpu":
        raise ModelError("There is no GPU that PyTorch can use here.")
    text = read_manuscript(arguments.file.read_bytes(), arguments.file.name).text
    run = partial(subprocess.call, cwd=ROOT)
    run([sys.executable, "app.py", "doctor", "--device", device])
    failed = not arguments.no_tests and run([sys.executable, "-m", "pytest", "-qm", "gpu"]) != 0

    print(f"\n| Model | Words | Decisions | Alike | Largest gap | cpu | {device} |")
    print("| --- " * 7 + "|", flush=True)
    for name in arguments.models:
        rewriter = partial(retell, name=arguments.name, pronouns=arguments.pronouns, selector=name)
        model = {"lab": recognize, "tense": change_tense}.get(name, rewriter)
        part = opening(text, max(arguments.words // SLOWER.get(name, 1), 1))
        try:
            cpu, gpu = (timed_alone(model, part, each) for each in ("cpu", device))
        except AssistantError as error:
            failed = True
            print(f"| {name} | Failed: {error} |", flush=True)
            continue
        alike, gap = compare(cpu.decisions, gpu.decisions)
        failed |= alike < LEAST_ALIKE
        print(
            f"| {name} | {len(part.split()):,} | {len(cpu.decisions):,} | {alike:.1%} | {gap:.2f} "
            f"| {cpu.seconds:.1f} s | {gpu.seconds:.1f} s |",
            flush=True,
        )
    print("\nFailed." if failed else "\nPassed.")
    return int(failed)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (AssistantError, OSError) as error:
        sys.exit(str(error))
