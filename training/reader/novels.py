"""Unlabelled text for a teacher to read: the third-person novels, some of them retold.

People's own prose in the first person or the present tense is scarce, so the product makes some.
Its mistakes do little harm, since the teacher labels whatever it is shown.
"""

import gzip
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from pov_assistant import pipeline
from pov_assistant.reading.encoder.splitting import split_words
from pov_assistant.reading.layout import lay_out
from pov_assistant.records import Narrator, Reading, Settings
from pov_assistant.records.reading import Tense
from pov_assistant.runtime import silent
from training.fiction.corpus import read_third_person
from training.reader.labelled import LabelledText, unlabelled

_STRETCH = 9000
"""Characters."""
_RETOLD, _IN_THE_PRESENT = 0.4, 0.55
_FEWEST_MENTIONS = 25


def read_novels(data: Path) -> Iterator[LabelledText]:
    """All but the books that the dev split is taken from."""
    held_out = {passage.get("document") for passage in read_third_person("dev", data)}
    for path in sorted((data / "books/third").glob("*.txt.gz")):
        if (slug := path.name.removesuffix(".txt.gz")) not in held_out:
            random = Random(slug)
            for text in _stretches(gzip.decompress(path.read_bytes()).decode()):
                retold = _retold(text, random) if random.random() < _RETOLD else None
                words = split_words(retold or text, lay_out(retold or text))
                yield LabelledText("retold novels" if retold else "novels", unlabelled(words))


def _stretches(text: str) -> Iterator[str]:
    start = 0
    while (end := text.find("\n\n", start + _STRETCH)) > 0:
        yield text[start:end]
        start = end + 2


def _retold(text: str, random: Random) -> str | None:
    """As its main character would tell it, if it has one."""
    reading = pipeline.read(text, lay_out(text), Settings(person=3, to_person=None), silent)
    if not (narrator := _main_character(reading)):
        return None
    tense: Tense | None = "present" if random.random() < _IN_THE_PRESENT else None
    settings = Settings(narrator=narrator, person=3, to_person=1, to_tense=tense)
    return pipeline.run(text, settings, known=reading).text


def _main_character(reading: Reading) -> Narrator | None:
    counts = Counter(mention.character for mention in reading.mentions)
    for character in sorted(reading.cast, key=lambda character: -counts[character.id]):
        names = [name for name in character.names if name.replace(".", "").istitle()]
        if names and character.pronouns in ("she", "he"):
            is_main = counts[character.id] >= _FEWEST_MENTIONS
            return Narrator(names[0], character.pronouns, tuple(names[1:])) if is_main else None
    return None
