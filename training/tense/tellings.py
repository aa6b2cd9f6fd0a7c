"""The labelled fiction in each tense, with the reader's states of its words."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from pov_assistant.reading.encoder.model import Reader
from pov_assistant.reading.encoder.shipped import reader_fingerprint
from pov_assistant.runtime import silent
from training.fiction.corpus import Passage, digest, read_passages, read_tense_scenes
from training.reader.batches import as_labelled
from training.reader.fiction import label_passage
from training.reader.labelled import LabelledWord
from training.reader.retellings import in_the_past, is_present
from training.reader.tagging import verb_tags


@dataclass(frozen=True, slots=True)
class Telling:
    passage: Passage
    words: list[LabelledWord]


def tellings(split: str, folder: Path) -> Iterator[Telling]:
    """Each passage as it was written and, if that is in the present, in the past too."""
    passages = [passage for passage in _passages() if _split_of(passage) == split]
    for passage, tags in zip(passages, verb_tags(passages, folder / "tags.json"), strict=True):
        words = as_labelled(label_passage(passage, tags).words, "she")
        yield Telling(passage, words)
        if is_present(words):
            yield Telling(passage, in_the_past(words))


def _passages() -> Iterator[Passage]:
    yield from read_tense_scenes()
    yield from read_passages()


def _split_of(passage: Passage) -> str | None:
    """The reader is too sure of what it trained on, so all that it has not seen is used here.

    Of what it has seen, only the kinds that the rest lacks: past-tense scenes and short lines.
    """
    if passage["source"] == "tense":
        return str(passage["split"])
    is_known = passage["split"] == "train"
    is_common = passage["source"] == "fiction" and passage["tense"] == "present"
    return None if is_known and is_common else "train"


def states_of(telling: Telling, reader: Reader, folder: Path) -> Tensor:
    """Each is kept on disk, so that a stopped run goes on."""
    key = digest(repr([(word.text, word.gap, word.kind) for word in telling.words]))
    path = folder / reader_fingerprint() / f"{key}.safetensors"
    if not path.exists():
        with torch.no_grad():
            states = reader.states(list(reader.cutter.windows(telling.words)), "", silent)
        path.parent.mkdir(parents=True, exist_ok=True)
        save_file({"states": states.half()}, part := path.with_suffix(".part"))
        part.replace(path)
    return load_file(path)["states"]
