"""Third-person texts in which it is known who everyone is, as the product reads them."""

import pickle
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from pov_assistant.reading.encoder.asking import ask
from pov_assistant.reading.encoder.model import load_reader
from pov_assistant.reading.encoder.shipped import reader_fingerprint
from pov_assistant.reading.encoder.words import NARRATION
from pov_assistant.reading.interpreting import interpret
from pov_assistant.reading.layout import lay_out
from pov_assistant.records import Reading
from pov_assistant.runtime import silent
from training.reader import retellings
from training.reader.fiction import THIRD_PERSON
from training.reader.labelled import (
    NARRATOR_ID,
    VIEWPOINT_ID,
    LabelledText,
    LabelledWord,
    load_texts,
)

_GAPS = ("", " ", "\n\n")
_UNNAMED = 0.15
"""The share of retellings that never name the viewpoint character, as a later scene may not."""


@dataclass(frozen=True)
class Scene:
    source: str
    reading: Reading
    who: dict[int, str]
    """By a mention's end, the person; a group's members are joined by "+"."""
    name: str
    pronouns: str
    """With `name`, the viewpoint character's. Empty for LitBank, where none is labelled."""


def read_scenes(texts: Path, kept: Path) -> list[Scene]:
    """The reader's dev texts, which it was not trained on. They are read once for each reader."""
    path = kept / f"{reader_fingerprint().replace('@', '-')}.pickle"
    if not path.exists():
        scenes = list(_scenes(load_texts(texts / "dev.jsonl.gz"), Random(0)))
        kept.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(scenes))
    return list(pickle.loads(path.read_bytes()))


def _scenes(texts: Sequence[LabelledText], random: Random) -> Iterator[Scene]:
    pools = retellings.given_names(texts)
    for text in texts:
        if text.source == "coreference":
            yield _read(text.source, text.words, "", "")
        elif text.source in THIRD_PERSON:
            own = (w.labels for w in text.words if w.labels.get("who") == VIEWPOINT_ID)
            gender = next((labels["gender"] for labels in own if "gender" in labels), "plural")
            name = text.names.get(VIEWPOINT_ID, "") if gender != "plural" else ""
            yield _read(text.source, text.words, name, gender if name else "")
        elif text.source in ("fiction", "people") and text.pronouns:
            words = [word.copy() for word in text.words]
            if retellings.is_present(words) and random.random() < 0.7:
                words = retellings.in_the_past(words)
            used = Counter(word.text for word in words)
            pool = [name for name in pools.get(text.pronouns, pools["she"]) if not used[name]]
            name = text.names.get(NARRATOR_ID) or random.choice(pool)
            names = text.names | {NARRATOR_ID: "" if random.random() < _UNNAMED else name}
            words = retellings.in_the_third_person(words, text.pronouns, names, random)
            yield _read(text.source, words, name, text.pronouns)


def _read(source: str, words: Sequence[LabelledWord], name: str, pronouns: str) -> Scene:
    text, block = "", 0
    for word in words:
        gap = _GAPS[word.gap] if text else ""
        block += gap == _GAPS[-1]
        word.start, word.block = len(text) + len(gap), block
        text += gap + word.text
        word.end = len(text)
    answers = ask(load_reader(silent), words, lambda done, remark: None)
    reading = interpret(Reading(text, lay_out(text)), answers, 3)
    who = {w.end: w.labels.get("who", "") for w in words if w.kind == NARRATION}
    return Scene(source, reading, {end: id for end, id in who.items() if id}, name, pronouns)
