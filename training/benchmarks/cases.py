"""Short passages, each with every acceptable output.

The cases are model-written and model-labelled. Each line holds id, kind, text, expect, and either
name, pronouns and person or "options", the keywords of rewrite(). "expect" is the whole output,
with {a|b} where either is acceptable. Braces do not nest, and everything outside them must match
byte for byte. Most cases are a sentence or two; those of kind "passage" are 120 to 250 words.
"""

import json
import re
from pathlib import Path
from typing import Any

from pov_assistant import AssistantError
from training.benchmarks.running import Figures, Run, print_table

CASES = Path(__file__).with_name("cases.jsonl")


def accepts(expect: str, output: str) -> bool:
    """Say whether output is exactly one of the texts that expect allows."""
    pattern = "".join(
        "(?:" + "|".join(map(re.escape, part.split("|"))) + ")" if i % 2 else re.escape(part)
        for i, part in enumerate(re.split(r"\{([^{}]*)\}", expect))
    )
    return re.fullmatch(pattern, output) is not None


def shared_length(first: str, second: str) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(first), len(second)))


def first_miss(expect: str, output: str) -> int:
    """The offset in output of the first character that no accepted text has there."""
    reached, furthest = {0}, 0
    for i, part in enumerate(re.split(r"\{([^{}]*)\}", expect)):
        tries = [
            (at, option) for at in reached for option in (part.split("|") if i % 2 else [part])
        ]
        furthest = max([furthest, *(at + shared_length(output[at:], o) for at, o in tries)])
        reached = {at + len(option) for at, option in tries if output.startswith(option, at)}
    return furthest


def measure(run: Run) -> None:
    rows: dict[str, Figures] = {}
    for path in run.cases or (CASES,):
        cases = run.some(json.loads(row) for row in path.read_bytes().splitlines() if row.strip())
        failed = [case["id"] for case in cases if not _passes(run, case)]
        passed = len(cases) - len(failed)
        rows[path.name] = {"Cases": len(cases), "Passed": passed, "Failed": ", ".join(failed)}
    print_table("File", rows)


def _passes(run: Run, case: dict[str, Any]) -> bool:
    options = case.get("options") or {key: case[key] for key in ("name", "pronouns", "person")}
    try:
        output = run.rewrite(case["text"], **options).text
    except AssistantError as error:
        run.mistake(f"{case['id']} is refused ({error})", case["text"], 0, 0)
        return False
    if accepts(case["expect"], output):
        return True
    at = first_miss(case["expect"], output)
    run.mistake(case["id"], output, at, at + 1)
    return False
