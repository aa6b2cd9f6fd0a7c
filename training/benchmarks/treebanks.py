"""The product's verbs against people's labels, on the development files of two treebanks.

Each paragraph of everyday first-person genres that has no quotation marks or markup is rewritten
alone. The tasks:

  agreement  To the third person. A present-tense verb of "I" must change, and no other word may
             take an -s. Verbs that share the subject come from the enhanced dependencies.
  past       To the past tense, in the same person. Each present indicative verb must become its
             past form, or be kept in a slot that offers it, as a general truth may. No word that
             isn't a finite verb may change. Past verbs, modals, "not" and words of time and place
             are not scored.

The treebanks have slips and misspelled words, so 100 is out of reach.
"""

import gzip
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lemminflect import getInflection

from training.benchmarks.running import Figures, Run, print_table

TASKS: dict[str, dict[str, Any]] = {
    "agreement": {"name": "Mara", "pronouns": "she"},
    "past": {"to_person": None, "to_tense": "past"},
}
GENRES = re.compile(r"reviews|answers|weblog|GUM_(fiction|vlog|essay|letter|podcast|interview)")
MARKUP = re.compile(r"[\"“”‘*_<>\[\]:@]|(?<!\w)'|--")
SHIFTING = set(
    "not n't n’t now today tonight tomorrow yesterday ago last next this these here got".split()
)


@dataclass
class Word:
    start: int
    end: int
    form: str
    lemma: str
    tag: str
    features: str
    of_i: bool = False

    @property
    def is_present(self) -> bool:
        return self.tag in ("VBP", "VBZ") and "Mood=Ind" in self.features


def sentence_words(rows: list[list[str]], text: str, offset: int) -> list[Word]:
    words, at = {}, 0
    for row in rows:
        start = text.index(row[1], at)
        at = start + len(row[1])
        words[row[0]] = Word(offset + start, offset + at, row[1], row[2], row[4], row[5])
    links = [(row[0], *link.split(":", 1)) for row in rows for link in row[8].split("|")]
    heads = {
        head
        for word, head, kind in links
        if words[word].form in ("I", "i") and kind in ("nsubj", "nsubj:pass", "nsubj:outer")
        if not any(k.startswith("conj") and word in (w, h) for w, h, k in links)
    }
    helpers = {
        word for word, head, kind in links if head in heads and kind.startswith(("aux", "cop"))
    }
    for word in (heads | helpers) & words.keys():
        words[word].of_i = "Person=1" in words[word].features
    return list(words.values())


def paragraphs(path: Path) -> Iterator[tuple[str, list[Word]]]:
    text, wanted = "", False
    words: list[Word] = []
    for block in [*gzip.decompress(path.read_bytes()).decode().strip().split("\n\n"), "# newpar"]:
        if re.search(r"^# new(par|doc)\b", block, re.M):
            if wanted and text and not MARKUP.search(text):
                yield text.rstrip(), words
            text, words = "", []
        if document := re.search(r"^# newdoc id = (.*)", block, re.M):
            wanted = bool(GENRES.match(document[1]))
        if wanted and (said := re.search(r"^# text = (.*)", block, re.M)):
            rows = [line.split("\t") for line in block.splitlines() if re.match(r"\d+\t", line)]
            words += sentence_words(rows, said[1], len(text))
            text += said[1] + " "


def judge(task: str, word: Word, written: str | None) -> str | None:
    """Right, missed, wrong or stray. `written` is what an edit puts in the word's place."""
    said = re.findall(
        r"[a-z]+|['’][a-z]+", (written or "").lower().replace("n't", "").replace("n’t", "")
    )
    said = [part.replace("’", "'") for part in said]
    if task == "agreement":
        forms = {*getInflection(word.lemma.lower(), "VBZ"), "'s"}
        if word.is_present and word.of_i:
            return "missed" if written is None else "right" if forms & set(said) else "wrong"
        takes_s = {word.form.lower() + "s", word.form.lower() + "es"} | (forms - {"'s"})
        return "stray" if word.form.lower() not in takes_s and takes_s & set(said) else None
    if word.is_present:
        forms = {*getInflection(word.lemma.lower(), "VBD")} | (
            {"'d"} if word.lemma == "have" else set()
        )
        if word.form.lower() in forms:
            return None
        return "missed" if written is None else "right" if forms & set(said) else "wrong"
    free = word.tag in ("VBD", "MD", "VBP", "VBZ") or word.form.lower() in SHIFTING
    kept = written is None or word.form.lower() in re.sub(r"['’]\w*", " ", written.lower()).split()
    return None if free or kept or not word.form.isalpha() else "stray"


def measure(run: Run) -> None:
    every = [pair for path in run.files("treebanks/*-dev.conllu.gz") for pair in paragraphs(path)]
    with_i = [pair for pair in every if any(word.form in ("I", "i") for word in pair[1])]
    rows: dict[str, Figures] = {}
    for task in TASKS:
        chosen = run.some(with_i if task == "agreement" else every)
        counts = Counter(found for pair in chosen for found in _verdicts(run, task, *pair))
        f1 = 200 * counts["right"] / max(counts.total() + counts["right"] + counts["wrong"], 1)
        rows[task] = {"F1": f1} | {
            key: counts[key] for key in ("right", "missed", "wrong", "stray")
        }
    print_table("Task", rows)


def _verdicts(run: Run, task: str, text: str, words: list[Word]) -> Iterator[str]:
    result = run.rewrite(text, **TASKS[task])
    for word in words:
        said = [e.replacement for e in result.edits if e.start < word.end and word.start < e.end]
        if task == "past" and word.is_present and not said:
            slots = [s for s in result.slots if s.start < word.end and word.start < s.end]
            said = [candidate.text for slot in slots for candidate in slot.candidates]
        if verdict := judge(task, word, " ".join(said) if said else None):
            if verdict != "right":
                run.mistake(f"{task}, {verdict}", text, word.start, word.end)
            yield verdict
