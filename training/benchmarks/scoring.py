"""Score point-of-view rewrites against Chen and Bunescu's annotations.

Edits are applied and the result is realigned word by word, so how they are cut up does not
matter; nor do case, spacing, quote style or Gus' / Gus's.

  paper_*    The paper's end-to-end measure. Every annotated mention and verb is an
             item, even one that should stay as it is. Precision leaves out the items
             that needed a change and got none, and adds changes to unannotated words.
  edit_*     The same over changes only: nothing is earned by leaving text alone.
  narr_acc   Changed narrator slots that got exactly the gold string.
  name_f1    Macro F1 of name (any noun phrase) against pronoun on those slots.
  coverage   Changed narrator and narrator-group slots that were changed at all.
  verb_f1    Verb changes; an unannotated change of agreement is a false positive.
  other_*    Changes to other characters' mentions, exact string.
  stray      Words or mentions changed where gold changes nothing, per 1,000 words.
  unmarked   The part of stray that is outside every annotated span.

One document also turns a third-person character into "you" (entity "addressee").
Those slots count in paper_* only.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from difflib import SequenceMatcher
from itertools import groupby
from typing import Any, NamedTuple

Json = dict[str, Any]
Words = tuple[str, ...]
Scores = dict[str, float | None]

QUOTES = str.maketrans("‘’ʼ“”", "'''\"\"")
TOKEN = re.compile(r"n't\b|'(?:s|m|d|re|ve|ll)\b|\w+(?=n't\b)|\w+|\S", re.IGNORECASE)
PRONOUNS = set(
    "he him his himself she her hers herself they them their theirs themselves oneself".split()
)
IRREGULAR = {("am", "is"), ("are", "is"), ("were", "was"), ("have", "has")}
IRREGULAR |= {("'m", "'"), ("'re", "'"), ("'ve", "'")}
LONGEST = 12  # most words that one unit can turn into, bar the last of a stretch


class Unit(NamedTuple):
    """An annotated span, or one word outside them, with the space that follows it."""

    start: int
    kind: str  # narrator, narrator_group, addressee, other, verb or word
    source: Words
    accepted: tuple[Words, ...]  # the gold string first


def words(text: str) -> Words:
    return tuple("'" if w == "'s" else w for w in TOKEN.findall(text.translate(QUOTES).lower()))


def units_of(gold: Json) -> list[Unit]:
    text, at = gold["text"].translate(QUOTES), 0
    units: list[Unit] = []
    spans = [(m, "other") for m in gold["mentions"]] + [(v, "verb") for v in gold["verbs"]]
    for span, kind in [*sorted(spans, key=lambda s: s[0]["start"]), (None, "")]:
        for match in TOKEN.finditer(text, at, span["start"] if span else len(text)):
            units.append(Unit(match.start(), "word", words(match[0]), (words(match[0]),)))
        if span:
            if span.get("entity") in {"narrator", "narrator_group", "addressee"}:
                kind = span["entity"]
            accepted = tuple(map(words, [span["gold"], *span.get("alternatives", [])]))
            start, at = span["start"], span["end"]
            units.append(Unit(start, kind, words(text[start:at]), accepted))
    return units


def cost(unit: Unit, output: Words) -> float:
    if output in unit.accepted:
        return 0
    if output == unit.source:
        return 1
    base = 3 if unit.kind == "word" or not output else 2.5 if unit.source in unit.accepted else 2
    return base + 0.01 * abs(len(output) - 1) * (2 if unit.kind == "verb" else 1)


def share_out(units: list[Unit], output: Words) -> list[Words]:
    """The cheapest way to give each unit a consecutive part of the output."""
    best: dict[int, tuple[float, list[Words]]] = {0: (0, [])}
    for unit in units:
        previous, best = best, {}
        for i, (total, parts) in previous.items():
            reach = range(i, min(i + LONGEST, len(output)) + 1)
            for j in [len(output)] if unit is units[-1] else reach:
                candidate = total + cost(unit, output[i:j])
                if j not in best or candidate < best[j][0]:
                    best[j] = (candidate, [*parts, output[i:j]])
    return best[len(output)][1]


def align(units: list[Unit], output: Words) -> list[Words]:
    """Like share_out, but quick on long stretches: unchanged runs are pinned first."""
    matcher = SequenceMatcher(None, [u.source for u in units], [(w,) for w in output])
    parts: list[Words] = []
    used = 0
    for i, j, size in matcher.get_matching_blocks():
        if size >= 5:
            parts += share_out(units[len(parts) : i + 2], output[used : j + 2])
            parts += [u.source for u in units[i + 2 : i + size - 2]]
            used = j + size - 2
    return parts + share_out(units[len(parts) :], output[used:])


def outputs_of(text: str, units: list[Unit], edits: list[Json]) -> list[Words]:
    """What each unit became once the edits are applied."""
    bounds = [0, *(u.start for u in units[1:]), len(text)]
    pieces, at = [*text, ""], 0
    touched: set[int] = set()
    inserted = [""] * len(pieces)
    for edit in sorted(edits, key=lambda e: (e["start"], e["end"])):
        start, end = edit["start"], edit["end"]
        if not at <= start <= end <= len(text):
            raise ValueError(f"edit overlaps another or is out of range: {edit}")
        inserted[start] += edit["replacement"]
        pieces[start:end], at = [""] * (end - start), end
        touched.update(range(bisect_left(bounds, start) - 1, bisect_right(bounds, end)))
    outputs: list[Words] = []
    for edited, group in groupby(range(len(units)), touched.__contains__):
        first, last = len(outputs), max(group) + 1
        if edited:
            region = range(bounds[first], bounds[last] + (last == len(units)))
            output = words("".join(inserted[i] + pieces[i] for i in region))
            outputs += align(units[first:last], output)
        else:
            outputs += [u.source for u in units[first:last]]
    return outputs


def is_agreement(source: Words, output: Words) -> bool:
    old, new = " ".join(source), " ".join(output)
    return (old, new) in IRREGULAR or new in {old + "s", old + "es", old[:-1] + "ies"}


def form(mention: Words) -> str:
    return "pronoun" if mention and PRONOUNS.issuperset(mention) else "name"


def count(gold: Json, edits: list[Json]) -> Counter[str]:
    """Raw counts for one document. Add them up to pool, then pass to scores()."""
    counts = Counter(words=len(gold["text"].split()))

    def tally(measure: str, wanted: bool, made: bool, right: bool) -> None:
        counts[f"{measure}_gold"] += wanted
        counts[f"{measure}_made"] += made
        counts[f"{measure}_right"] += wanted and made and right

    units = units_of(gold)
    for unit, output in zip(units, outputs_of(gold["text"], units, edits), strict=True):
        marked, wanted = unit.kind != "word", unit.source not in unit.accepted
        made, right = output != unit.source, output in unit.accepted
        if not (marked or made):
            continue
        tally("paper", marked, made or not wanted, right)
        if unit.kind == "addressee":
            continue
        tally("edit", wanted, made, right)
        counts["stray"] += made and not wanted
        counts["unmarked"] += not marked
        if unit.kind == "verb" or (not marked and is_agreement(unit.source, output)):
            tally("verb", wanted, made, right)
        elif unit.kind == "other" or (not marked and form(unit.source) == "pronoun"):
            tally("other", wanted, made, right)
        elif wanted:
            tally("slot", wanted, made, right)
        if unit.kind == "narrator" and wanted:
            tally("narrator", wanted, made, right)
            expected = form(output if right else unit.accepted[0])
            for label in ("name", "pronoun"):
                tally(label, expected == label, made and form(output) == label, True)
    return counts


def scores(counts: Counter[str]) -> Scores:
    """Percentages, and rates per 1,000 words; None where there is nothing to measure."""

    def ratio(top: str, *bottom: str, scale: int = 100) -> float | None:
        total = sum(counts[key] for key in bottom)
        return scale * len(bottom) * counts[top] / total if total else None

    def f1(measure: str) -> float | None:
        return ratio(f"{measure}_right", f"{measure}_made", f"{measure}_gold")

    def prf(measure: str) -> Scores:
        return {
            f"{measure}_p": ratio(f"{measure}_right", f"{measure}_made"),
            f"{measure}_r": ratio(f"{measure}_right", f"{measure}_gold"),
            f"{measure}_f1": f1(measure),
        }

    forms = [score for score in (f1("name"), f1("pronoun")) if score is not None]
    return {
        **prf("paper"),
        **prf("edit"),
        "narr_acc": ratio("narrator_right", "narrator_gold"),
        "name_f1": sum(forms) / len(forms) if forms else None,
        "coverage": ratio("slot_made", "slot_gold"),
        "verb_f1": f1("verb"),
        **prf("other"),
        "stray": ratio("stray", "words", scale=1000),
        "unmarked": ratio("unmarked", "words", scale=1000),
    }
