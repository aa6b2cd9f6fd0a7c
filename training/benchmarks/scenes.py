"""How many places an editor would still fix in modern scenes, per 1,000 words.

Three editors (model-labelled, each working alone) retold every scene. A place needs a fix where two
of them agree with each other and not with the product; figures are the mean over the three pairs.
The row "An editor" scores each editor against the other two in the same way: that is the floor.

  names  To the third person. Each pronoun of the narrator's, and each like it of someone else's:
         unclear  both editors give a name, and the product a pronoun
         clumsy   both give a pronoun, and the product a name
         wrong    the product names the wrong person
         fixes    the sum of those three
         silent   fixes with no flag in their sentence
         flagged  percentage of sentences that a flag touches
         offered  percentage of other people's pronouns, named by both editors, whose slot has the
                  right person among its first three candidates
  past   Present-tense scenes to the past, in the first person:
         fixes    changed or unchanged stretches that match neither editor
         silent, flagged  as above
  present  Each editor's past version back to the present, against the author's text alone. Some
         changes cannot be told from the past version, so 0 is out of reach, and there is no floor.
"""

import json
import re
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from itertools import combinations, pairwise
from typing import Any

from pov_assistant import Rewrite
from training.benchmarks.running import Run, print_table
from training.benchmarks.scoring import PRONOUNS, QUOTES

Scene = dict[str, Any]
Fixes = list[tuple[str, int]]
"""The kind and offset of each."""

SENTENCE = re.compile(r"\S.*?(?:[.!?][\"”*]*(?= +[^a-z])|$)", re.M)
TOKEN = re.compile(r"n't\b|'(?:s|m|d|re|ve|ll)\b|\w+(?=n't\b)|\w+|\S")
ALIKE = {"n't": "not", "had": "'d", "would": "'d", "ca": "can", "wo": "will"}
EMPTY = PRONOUNS | set("the a an my our s of with in other mr mrs ms miss dr".split())


def is_pronoun(words: str) -> bool:
    return words.lower() in PRONOUNS | {"i", "me", "my", "mine"}


def means(words: str, site: Scene, narrator: str) -> bool:
    said, known = (
        set(re.findall(r"\w+", w.lower())) for w in (words, " ".join(site.get("wordings", ())))
    )
    return bool(said & known - EMPTY - set(narrator.lower().split()))


def name_fixes(scene: Scene, chosen: list[str], pair: tuple[int, int]) -> Fixes:
    fixes = []
    for site, words in zip(scene["sites"], chosen, strict=True):
        votes, named = {site["named"][editor] for editor in pair}, not is_pronoun(words)
        if (
            named
            and words != "?"
            and site["who"] == "other"
            and not means(words, site, scene["name"])
        ):
            fixes.append(("wrong", site["start"]))
        elif votes == {not named}:
            fixes.append(("clumsy" if named else "unclear", site["start"]))
    return fixes


def past_fixes(scene: Scene, output: str, pair: tuple[int, int]) -> Fixes:
    """Compare the stretches between the source's words that nobody changed."""

    def tokens(text: str) -> list[str]:
        return [
            ALIKE.get(t, t)
            for t in TOKEN.findall(text.translate(QUOTES).lower().replace("cannot", "can not"))
        ]

    starts = [
        m.start()
        for m in TOKEN.finditer(scene["text"].translate(QUOTES).lower().replace("cannot", "can no"))
    ]
    source, versions = (
        tokens(scene["text"]),
        [tokens(t) for t in (output, *(scene["past"][e] for e in pair))],
    )
    places = []
    for version in versions:
        blocks = SequenceMatcher(None, source, version, autojunk=False).get_matching_blocks()
        places.append(
            {-1: -1, len(source): len(version)}
            | {i + k: j + k for i, j, n in blocks for k in range(n)}
        )
    fixes = []
    for left, right in pairwise(sorted(set.intersection(*map(set, places)))):
        ours, *theirs = (
            v[at[left] + 1 : at[right]] for v, at in zip(versions, places, strict=True)
        )
        if ours not in theirs:
            fixes.append(("tense", starts[min(left + 1, len(starts) - 1)]))
    return fixes


def count(run: Run, task: str, scene: Scene, result: Rewrite) -> tuple[Counter[str], Counter[str]]:
    """For the product and for an editor, each summed over the three pairs."""
    text, slots = scene["text"], {slot.start: slot for slot in result.slots}
    sentences = [match.span() for match in SENTENCE.finditer(text)]
    flagged = [(a, b) for a, b in sentences if any(f.start < b and a < f.end for f in result.flags)]
    ours, floor, shown = Counter[str](), Counter[str](), Counter[tuple[str, int]]()
    for pair, third in zip(combinations(range(3), 2), (2, 1, 0), strict=True):
        if task != "names":
            fixes, theirs = (
                past_fixes(scene, result.text, pair),
                past_fixes(scene, scene["past"][third], pair),
            )
        else:
            chosen = [
                slots[s["start"]].chosen if s["start"] in slots else "he" for s in scene["sites"]
            ]
            fixes = name_fixes(scene, chosen, pair)
            theirs = name_fixes(
                scene, ["?" if s["named"][third] else "he" for s in scene["sites"]], pair
            )
            for site in scene["sites"]:
                if site["who"] == "other" and all(site["named"][editor] for editor in pair):
                    offers = slots[site["start"]].candidates[:3] if site["start"] in slots else ()
                    ours.update(
                        asked=1, offered=any(means(c.text, site, scene["name"]) for c in offers)
                    )
        for counts, found in ((ours, fixes), (floor, theirs)):
            counts.update([kind for kind, _ in found], words=len(text.split()), fixes=len(found))
        silent = sum(not any(a <= at < b for a, b in flagged) for _, at in fixes)
        ours.update(silent=silent, flagged=len(flagged), sentences=len(sentences))
        shown.update(fixes)
    for (kind, at), pairs in shown.items():
        if pairs == 3:
            run.mistake(f"{scene['id']} {kind}", text, at, at + 1)
    return ours, floor


def scores(task: str, counts: Counter[str]) -> dict[str, float]:
    keys = ["fixes", "unclear", "clumsy", "wrong"] if task == "names" else ["fixes"]
    figures = {key: 1000 * counts[key] / counts["words"] for key in keys}
    if counts["sentences"]:
        figures["silent"] = 1000 * counts["silent"] / counts["words"]
        figures["flagged"] = 100 * counts["flagged"] / counts["sentences"]
    return figures | (
        {"offered": 100 * counts["offered"] / counts["asked"]} if counts["asked"] else {}
    )


def trials(task: str, scene: Scene) -> list[tuple[Scene, dict[str, Any]]]:
    """What to rewrite, and with which options."""
    if task == "names":
        return [(scene, {"name": scene["name"], "pronouns": scene["pronouns"]})]
    options = {"to_person": None, "to_tense": task}
    if task == "past":
        return [(scene, options)] if "past" in scene else []
    versions = scene.get("past", ())
    return [(scene | {"text": text, "past": [scene["text"]] * 3}, options) for text in versions]


def measure(task: str, run: Run) -> None:
    scenes = map(json.loads, run.files("scenes/scenes.jsonl")[0].read_bytes().splitlines())
    rows: dict[str, Counter[str]] = defaultdict(Counter)
    for scene, options in run.some(trial for each in scenes for trial in trials(task, each)):
        ours, floor = count(run, task, scene, run.rewrite(scene["text"], **options))
        rows["By people" if "author" in scene else "Model-written"].update(ours)
        rows["**All**"].update(ours)
        if task != "present":
            rows["An editor"].update(floor)
    order = ("By people", "Model-written", "**All**", "An editor")
    print_table("Scenes", {label: scores(task, rows[label]) for label in order if label in rows})
