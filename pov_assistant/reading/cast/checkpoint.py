"""A full fastcoref checkpoint, such as biu-nlp/f-coref, in place of the reader's own links.

It reads the text with its own encoder and finds its own spans, which are matched to our mentions.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import spacy
import torch
from transformers import AutoConfig, AutoTokenizer

from pov_assistant.errors import ModelError
from pov_assistant.reading.answers import Answers, LinkChances
from pov_assistant.reading.cast import fastcoref_parts as fastcoref
from pov_assistant.reading.cast.windows import cut_windows, flatten
from pov_assistant.reading.encoder.questions import NEW, REACH
from pov_assistant.runtime import Progress
from pov_assistant.runtime.backbones import reading_model
from pov_assistant.runtime.batches import run_batches
from pov_assistant.runtime.downloads import fetch_newest
from pov_assistant.runtime.weights import fingerprint

_WEIGHTS = ("model.safetensors", "pytorch_model.bin")
_MOST_BYTES = 2000
"""Of one window. Two are read together, and no token is shorter than a byte."""


@dataclass(frozen=True, slots=True)
class CorefCheckpoint:
    model: Any
    tokenizer: Any
    words: spacy.Language
    fingerprint: str

    def links(self, text: str, answers: Answers, progress: Progress) -> LinkChances:
        """A link to a span that is no mention of ours counts as none."""
        flat, moved = flatten(text)
        words = answers.words
        starts = moved[np.array([words[at].start for at in answers.first], dtype=np.int64)]
        ends = moved[np.array([words[at].end - 1 for at in answers.last], dtype=np.int64)] + 1
        scenes = np.array([words[at].scene for at in answers.last])
        windows = list(cut_windows(flat, lambda window: len(window.encode()) <= _MOST_BYTES))
        links = np.zeros((len(starts), REACH + 2), dtype=np.float32)

        def link(numbers: list[int], device: torch.device) -> list[int]:
            [number] = numbers
            window, origin = windows[number], windows[max(number - 1, 0)].start
            first, own, last = np.searchsorted(ends, [origin, window.start, window.end], "right")
            if own == last:
                return numbers
            spans, chances = self._read(flat[origin : window.end], device)
            theirs = _match(starts[first:last], ends[first:last], spans + origin)
            for i in range(own, last):
                earlier = np.arange(i - 1, max(i - REACH, first) - 1, -1)
                ranks = np.flatnonzero(scenes[earlier] == scenes[i])
                row, columns = theirs[i - first], theirs[earlier[ranks] - first]
                # Two of our mentions can match one of its spans, which must count once.
                columns, places = np.unique(columns, return_index=True)
                if row >= 0:
                    links[i, ranks[places]] = chances[row, columns] * (columns >= 0)
            return numbers

        run_batches(
            self.model,
            range(len(windows)),
            link,
            length=lambda _: 1,
            tokens=1,
            step="Following who is who",
            progress=progress,
        )
        links[:, NEW] = np.maximum(1 - links.sum(1), 1e-6)
        return LinkChances(links, links, np.zeros((len(links), REACH), dtype=np.float16))

    def _read(self, text: str, device: torch.device) -> tuple[np.ndarray, np.ndarray]:
        """Its spans, (spans, 2) in characters, and each one's antecedents, (spans, spans + 1)."""
        batch = fastcoref.encode({"text": [text]}, self.tokenizer, self.words)
        words, word_of = batch["offset_mapping"][0], batch["subtoken_map"][0]
        config = self.model.config
        is_long = config.model_type == "longformer" and isinstance(self.model, fastcoref.LingMess)
        collator = fastcoref.PadCollator if is_long else fastcoref.LeftOversCollator
        collate = collator(self.tokenizer, device, config.coref_head["max_segment_len"])
        # fastcoref masks with -10000 in single precision, whatever the model's own.
        with torch.autocast(device.type, torch.float16, enabled=device.type != "cpu"):
            firsts, lasts, _, logits = self.model(collate(batch), return_all_outputs=True)
        spans = [
            (-1, -1) if None in (a, b) else (words[a][0], words[b][1])
            for first, last in zip(firsts[0].tolist(), lasts[0].tolist(), strict=True)
            for a, b in [(word_of[first], word_of[last])]
        ]
        return np.array(spans).reshape(-1, 2), logits[0].float().softmax(1).cpu().numpy()


def _match(starts: np.ndarray, ends: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """For each mention, the shortest span that starts with it and holds it, or -1."""
    if not len(spans):
        return np.full(len(starts), -1)
    holds = (spans[:, 0] == starts[:, None]) & (spans[:, 1] >= ends[:, None])
    return np.where(holds.any(1), np.where(holds, spans[:, 1], np.inf).argmin(1), -1)


def load_checkpoint(name: str, progress: Progress) -> CorefCheckpoint:
    """By its folder, or by its name on the Hugging Face Hub. It is loaded once a process."""
    folder = Path(name).expanduser()
    if not name.strip() or not folder.is_dir():
        folder = _fetch(name, progress)
    progress(f"Loading {name}", 0, 1)
    return _load(folder, name)


def _fetch(name: str, progress: Progress) -> Path:
    if name.count("/") != 1 or name.startswith((".", "/", "~")):
        raise ModelError(
            f"The coreference model {name!r} is not a folder: "
            "give a fastcoref checkpoint's folder, or a name such as biu-nlp/f-coref."
        )
    return fetch_newest(name, _WEIGHTS, progress)


@cache
def _load(folder: Path, name: str) -> CorefCheckpoint:
    weights = next((folder / file for file in _WEIGHTS if (folder / file).is_file()), None)
    if weights is None or not (folder / "config.json").is_file():
        lacking = "config.json" if weights else _WEIGHTS[0]
        raise ModelError(f"{folder / lacking} is missing: give a whole fastcoref checkpoint.")
    with reading_model(folder), torch.random.fork_rng(devices=[]):
        config = AutoConfig.from_pretrained(folder)
        if not hasattr(config, "coref_head"):
            raise ModelError(f"{name} has no coreference head: give a fastcoref checkpoint.")
        is_lingmess = "LingMess" in "".join(config.architectures or ())
        model, report = (fastcoref.LingMess if is_lingmess else fastcoref.FCoref).from_pretrained(
            folder, config=config, output_loading_info=True
        )
        tokenizer = AutoTokenizer.from_pretrained(folder, add_prefix_space=True)
    tokenizer.model_max_length = 1 << 20  # Or it warns of each text, which fastcoref cuts up.
    missing = sorted(key for key in report["missing_keys"] if ".pooler." not in key)
    # Given no vocabulary, transformers builds an empty tokenizer without a word.
    if missing or len(tokenizer) <= len(tokenizer.all_special_ids):
        lacking = missing[0] if missing else "its tokenizer's files"
        raise ModelError(f"{name} lacks {lacking}: give a whole fastcoref checkpoint.")
    return CorefCheckpoint(
        model.eval(), tokenizer, spacy.blank("en"), f"{name}@{fingerprint(weights)}"
    )
