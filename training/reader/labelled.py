"""Words with the right answers, as every corpus is brought to them."""

import gzip
import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pov_assistant.reading.encoder.words import Word

NARRATOR_ID = "N"
VIEWPOINT_ID = "V"
"""In a third-person text."""
_OWN = ("text", "gap", "kind", "opens_speech")


@dataclass(slots=True)
class LabelledWord(Word):
    labels: dict[str, Any] = field(default_factory=dict)
    """The answer to each of `QUESTIONS` that is known, and any of these:

    id, subject   a number, and for a verb that of its subject
    who           on a mention's last word, the person; a group's members are joined by "+"
    named         whether a name stands here in the third person
    past          the words that stand for this one in the past tense
    finite        which of those is the finite verb, and past_sense its sense
    short         whether a verb that was put in the past had been an ending, such as 's
    """

    def copy(self, text: str | None = None) -> "LabelledWord":
        own = (text or self.text, self.gap, self.kind, self.opens_speech)
        return LabelledWord(*own, labels=dict(self.labels))


@dataclass
class LabelledText:
    source: str
    """`fiction`, `people` (others' passages, labelled like the fiction), `treebank` ..."""
    words: list[LabelledWord]
    pronouns: str = ""
    """The narrator's, where the text is labelled for retelling."""
    names: dict[str, str] = field(default_factory=dict)
    """What to call each person."""


def unlabelled(words: Iterable[Word]) -> list[LabelledWord]:
    return [LabelledWord(w.text, w.gap, w.kind, w.opens_speech, 0, w.start, w.end) for w in words]


def covering(words: Sequence[Word], start: int, end: int) -> range:
    """The numbers of the words that lie in a stretch of the source, in whole or in part."""
    first = bisect_right(words, start, key=lambda word: word.end)
    return range(first, bisect_left(words, end, key=lambda word: word.start))


def save_texts(texts: Iterable[LabelledText], path: Path) -> None:
    with gzip.open(path, "wt", encoding="utf-8", compresslevel=5) as file:
        for text in texts:
            words = [[*(getattr(word, key) for key in _OWN), word.labels] for word in text.words]
            print(json.dumps(vars(text) | {"words": words}, separators=(",", ":")), file=file)


def load_texts(path: Path) -> list[LabelledText]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    for row in rows:
        row["words"] = [
            LabelledWord(text, gap, kind, opens, labels=labels)
            for text, gap, kind, opens, labels in row["words"]
        ]
    return [LabelledText(**row) for row in rows]
