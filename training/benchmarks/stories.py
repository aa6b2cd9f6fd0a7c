"""First and second person to third, on Chen and Bunescu's annotated stories.

It prints the measures of scoring.py, and three about the ranking of narrator slots:
  top3      slots whose first three candidates hold the gold string
  doubts    wrong first choices that lie in the least confident quarter of the slots
  overconf  mean probability of the first choice minus its accuracy, in points
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from pov_assistant.records import Slot
from training.benchmarks.running import Figures, Run, narrator_of, print_table
from training.benchmarks.scoring import count, scores, words

SHOWN = "paper_f1 edit_f1 narr_acc name_f1 coverage verb_f1 other_p other_r stray unmarked".split()


def rankings(gold: dict[str, Any], slots: Sequence[Slot]) -> list[tuple[float, int]]:
    """(confidence, rank of the gold string) per changed narrator mention; 99 if not offered."""
    by_start = {slot.start: slot for slot in slots}
    rows = []
    for mention in gold["mentions"]:
        wanted = words(mention["gold"])
        if mention["entity"] != "narrator":
            continue
        if wanted == words(gold["text"][mention["start"] : mention["end"]]):
            continue
        slot = by_start.get(mention["start"])
        if slot is None:
            rows.append((1.0, 99))
            continue
        offered = [words(candidate.text) for candidate in slot.candidates]
        rank = offered.index(wanted) if wanted in offered else 99
        rows.append((slot.candidates[0].probability, rank))
    return rows


def ranking_scores(rows: list[tuple[float, int]]) -> dict[str, float]:
    wrong = [rank > 0 for _, rank in sorted(rows, key=lambda row: row[0])]
    return {
        "top3": 100 * sum(rank < 3 for _, rank in rows) / len(rows),
        "doubts": 100 * sum(wrong[: len(rows) // 4]) / sum(wrong) if any(wrong) else 100.0,
        "overconf": 100 * sum(p - (rank == 0) for p, rank in rows) / len(rows),
    }


def measure(run: Run) -> None:
    pooled: Counter[str] = Counter()
    ranked: list[tuple[float, int]] = []
    rows: dict[str, Figures] = {}

    def figures(counts: Counter[str], ranks: list[tuple[float, int]]) -> Figures:
        return {key: scores(counts)[key] for key in SHOWN} | ranking_scores(ranks)

    for name, gold in run.some(run.stories().items()):
        result = run.rewrite(gold["text"], person=gold["person"], **narrator_of(gold))
        counts, ranks = count(gold, list(map(asdict, result.edits))), rankings(gold, result.slots)
        pooled.update(counts)
        ranked += ranks
        rows[name] = figures(counts, ranks)
    print_table("Story", rows | {"**All**": figures(pooled, ranked)})
