"""Universal Dependencies as labelled words: finite verbs, their subjects and pronouns' cases."""

import gzip
import re
from collections.abc import Iterator, Set
from pathlib import Path

from pov_assistant.reading.encoder.splitting import split_words
from pov_assistant.reading.layout import lay_out
from training.reader.labelled import LabelledText, LabelledWord, covering, unlabelled

PAST_MODALS = ("could", "would", "might", "should", "'d", "ought")
_LOOKALIKES = ("i", "me", "my", "mine", "us")
_ROLES = dict.fromkeys(("nsubj", "nsubj:pass", "nsubj:outer"), "subject")
_ROLES |= {"obj": "object", "iobj": "object", "nmod:poss": "possessor"}
_Row = list[str]


def read_treebank(path: Path, allowed: Set[str] | None = None) -> Iterator[LabelledText]:
    """Each document, or each of those whose id is `allowed`."""
    whole = gzip.decompress(path.read_bytes()).decode()
    for document in whole.split("# newdoc id = ")[1:]:
        if allowed is None or document.split(maxsplit=1)[0] in allowed:
            yield _document(document)


def _document(document: str) -> LabelledText:
    text, sentences = "", []
    for block in document.split("\n\n"):
        if match := re.search(r"^# text = (.*)", block, re.M):
            text += "\n\n" if "# newpar" in block else " "
            rows = [line.split("\t") for line in block.splitlines() if re.match(r"\d+\t", line)]
            sentences.append((len(text), match[1], rows))
            text += match[1]
    words = unlabelled(split_words(text, lay_out(text)))
    for number, word in enumerate(words):
        word.labels |= {"id": number, "verb": "none"}
    for offset, said, rows in sentences:
        found, at = {}, 0
        for row in rows:
            if (start := said.find(row[1], at)) >= 0:
                at = start + len(row[1])
                if own := covering(words, offset + start, offset + at):
                    found[row[0]] = words[own[-1]]
        _label(rows, found)
    return LabelledText("treebank", words)


def _label(rows: list[_Row], words: dict[str, LabelledWord]) -> None:
    subjects: dict[str, _Row] = {}
    for row in rows:
        for head, kind in (link.split(":", 1) for link in row[8].split("|") if ":" in link):
            if kind in ("nsubj", "nsubj:pass"):
                subjects.setdefault(head, row)
    has_outer = {row[6] for row in rows if row[7] == "nsubj:outer"}
    for row in (row for row in rows if row[0] in words):
        word, features = words[row[0]], row[5]
        lower = word.text.lower()
        if lower in _LOOKALIKES and row[3] != "PRON":
            word.labels["meant"] = "nobody"
        if lower in ("her", "his", "you") and (case := re.search(r"Case=(Nom|Acc|Gen)", features)):
            word.labels["case"] = {"Nom": "subject", "Acc": "object", "Gen": "determiner"}[case[1]]
        word.labels["nonfinite"] = "yes" if row[4] in ("VB", "VBG", "VBN") else "no"
        if row[3] in ("PRON", "PROPN", "NOUN"):
            word.labels |= _place_in_sentence(row, rows, subjects)
        is_finite = "Mood=Ind" in features or row[4] in ("MD", "VBD")
        if not is_finite or "VerbForm=Fin" not in features:
            continue
        word.labels["verb"] = "past" if row[4] == "VBD" or lower in PAST_MODALS else "present"
        if lower in ("'s", "'d"):
            word.labels["sense"] = "other" if row[2] == "have" else "usual"
        elif lower == "were":
            word.labels["sense"] = "other" if "Mood=Sub" in features else "usual"
        word.labels["auxiliary"] = "yes" if row[7].startswith("aux") else "no"
        head = row[6] if row[7].startswith(("aux", "cop")) else row[0]
        subject = None if head in has_outer else subjects.get(head)
        if subject and subject[0] in words and subject[0] != row[0]:
            word.labels["subject"] = words[subject[0]].labels["id"]
        if "Person=" in features:
            is_singular = "Number=Sing" in features and "Person=2" not in features
            is_first = "Person=1" in features
            singular = "first" if is_first else "singular"
            word.labels["agreement"] = singular if is_singular else "plural"


def _place_in_sentence(row: _Row, rows: list[_Row], subjects: dict[str, _Row]) -> dict[str, str]:
    def head_of(row: _Row) -> _Row:
        return rows[int(row[6]) - 1]

    row = head_of(row) if row[7].startswith("flat") else row
    partners = [other for other in rows if other[7] == "conj" and other[6] == row[0]]
    partners += [head_of(row)] if row[7] == "conj" else []
    is_paired = any(p[3] in ("PRON", "PROPN", "NOUN") and p[0] not in subjects for p in partners)
    row = head_of(row) if row[7] == "conj" else row
    role, depth = _ROLES.get(row[7], "other"), 0
    while row[6] != "0":
        depth += row[7].startswith(("advcl", "ccomp", "acl", "csubj")) and row[0] in subjects
        row = head_of(row)
    return {"role": role, "depth": str(min(depth, 2)), "paired": "yes" if is_paired else "no"}
