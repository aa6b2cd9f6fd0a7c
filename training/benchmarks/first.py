"""Third person to first, by running the annotators' retellings backwards.

i_p, i_r, i_f1     mentions of the viewpoint character that become I, me, my, mine or myself
we_p, we_r, we_f1  mentions of their group that become we, us, our, ours or ourselves
verbs              share of the annotated verbs that get the author's form back
flagged            share of the mistakes over "I" that have a flag within 200 characters
"""

import re
from collections import Counter
from typing import Any

from pov_assistant import Rewrite
from training.benchmarks.running import Figures, Run, narrator_of, print_table

FIRST = {"i": r"\b(I|me|my|mine|myself)\b", "we": r"\b(we|us|our|ours|ourselves)\b"}
KINDS = {"narrator": "i", "narrator_group": "we", None: "verb"}


def reversed_story(gold: dict[str, Any]) -> tuple[str, list[tuple[int, int, str, str]]]:
    """The third-person text, and what must change back: start, end, kind, the author's words."""
    source, text, at, items = gold["text"], "", 0, []
    for span in sorted(gold["mentions"] + gold["verbs"], key=lambda span: span["start"]):
        text += source[at : span["start"]]
        original, at = source[span["start"] : span["end"]], span["end"]
        kind = KINDS.get(span.get("entity"))
        if kind and original != span["gold"] and re.search(FIRST.get(kind, ""), original, re.I):
            items.append((len(text), len(text) + len(span["gold"]), kind, original))
        text += span["gold"]
    return text + source[at:], items


def count(run: Run, items: list[tuple[int, int, str, str]], result: Rewrite) -> Counter[str]:
    text, edits, flags = result.source, result.edits, result.flags
    counts: Counter[str] = Counter()

    def mistake(kind: str, what: str, start: int, end: int) -> None:
        if kind == "i":
            counts["mistakes"] += 1
            counts["flagged"] += any(f.start - 200 < start < f.end + 200 for f in flags)
        run.mistake(f"{what} {kind}", text, start, end)

    for start, end, kind, original in items:
        written = " ".join(e.replacement for e in edits if e.start < end and start < e.end)
        right = bool(
            re.search(FIRST.get(kind, rf"\b{re.escape(original.split()[0])}"), written, re.I)
        )
        counts.update({f"{kind}_gold": 1, f"{kind}_right": right, f"{kind}_made": right})
        if not right:
            mistake(kind, "missed", start, end)
    for edit in edits:
        for kind, words in FIRST.items():
            wanted = any(k in FIRST and edit.start < b and a < edit.end for a, b, k, _ in items)
            if not wanted and re.search(words, edit.replacement, re.I):
                counts[f"{kind}_made"] += 1
                mistake(kind, "stray", edit.start, edit.end)
    return counts


def scores(counts: Counter[str]) -> dict[str, float]:
    figures = {}
    for kind in FIRST:
        right, made, gold = (counts[f"{kind}_{part}"] for part in ("right", "made", "gold"))
        figures[f"{kind}_p"], figures[f"{kind}_r"] = (
            100 * right / max(made, 1),
            100 * right / max(gold, 1),
        )
        figures[f"{kind}_f1"] = 200 * right / max(made + gold, 1)
    figures["verbs"] = 100 * counts["verb_right"] / max(counts["verb_gold"], 1)
    return figures | {"flagged": 100 * counts["flagged"] / max(counts["mistakes"], 1)}


def measure(run: Run) -> None:
    pooled: Counter[str] = Counter()
    rows: dict[str, Figures] = {}
    for name, gold in run.some(pair for pair in run.stories().items() if pair[1]["person"] == 1):
        text, items = reversed_story(gold)
        counts = count(run, items, run.rewrite(text, person=3, to_person=1, **narrator_of(gold)))
        pooled.update(counts)
        rows[name] = scores(counts)
    print_table("Story", rows | {"**All**": scores(pooled)})
