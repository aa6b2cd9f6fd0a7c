"""Read a drill, which is labelled in place, into a text and its labels by offset."""

import re

from pov_assistant.grammar.verbs import form_of, lemma_of
from training.fiction.numbering import number
from training.fiction.sheets import Labels

_MARK = re.compile(r"\[([^\[\]]+)\]|\{([^{}]+)\}|<([A-Za-z]+)(?:=([*R]))?>|([«»‹›])")
_MODALS = {"can": "could", "will": "would", "may": "might", "shall": "would", "must": "had to"}
_VOICES = {"»": "thoughts", "›": "asides"}


def read_drill(line: str) -> tuple[str, Labels]:
    labels: Labels = {
        key: [] for key in ("people", "quotations", "past", "verbs", *_VOICES.values())
    }
    text, at, opened, marked = "", 0, 0, {}
    for mark in _MARK.finditer(line):
        text, at = text + line[at : mark.start()], mark.end()
        edit, past, pronoun, who, bracket = mark.groups()
        if bracket in _VOICES:
            labels[_VOICES[bracket]].append([opened, len(text)])
        elif bracket:
            opened = len(text)
        elif pronoun:
            marked[len(text)] = who or "-"
            text += pronoun
        else:
            inner = edit or past
            old, _, new = inner.rstrip("*=").partition(">")
            span, of_narrator = [len(text), len(text) + len(old)], inner.endswith("*")
            if past or "=" in inner:
                labels["verbs"].append([*span, "past" if past else "present", of_narrator])
            else:
                labels["past"].append([*span, new or _ordinary_past(old), of_narrator])
            text += old
    text += line[at:]
    if stray := re.search(r"[\[\]{}<>]", text):
        raise ValueError(f"{stray[0]!r} stands outside a mark in {line!r}")
    labels["pronouns"] = []
    for start, end in number(text).pronouns:
        word = text[start:end].lower()
        usual = "N" if word in ("i", "me", "my", "mine", "myself") else ""
        usual = "?+N" if word in ("we", "us", "our", "ours", "ourselves") else usual
        if who := marked.get(start, usual):
            labels["pronouns"].append([start, end, who, False])
    return text, labels


def _ordinary_past(verb: str) -> str:
    opening, word = re.fullmatch(r"(.*?)([A-Za-z]*)", verb).groups()  # type: ignore[union-attr]
    if not word or "'" in verb or "’" in verb:
        raise ValueError(f"[{verb}] needs its past written out")
    lower = word.lower()
    lemma = lemma_of(lower, "VBZ") if re.search(r"[^s]s$", lower) else lower
    return opening + (_MODALS.get(lower) or form_of(lemma, "VBD"))
