"""Batches for training: excerpts of the labelled texts, each told in some way, as tensors."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import IterableDataset, get_worker_info

from pov_assistant.reading.encoder.questions import QUESTIONS, SUBJECT_AFTER, SUBJECT_BEFORE
from pov_assistant.reading.encoder.tokens import PRONOUN_CLASSES, Cutter, facts_of
from pov_assistant.reading.encoder.words import NARRATION, NEW_PARAGRAPH
from training.reader import retellings
from training.reader.labelled import NARRATOR_ID, LabelledText, LabelledWord

Batch = dict[str, Tensor]
Words = list[LabelledWord]

UNKNOWN = -100
NARRATOR_NUMBER, NOBODY = 0, -1
"""In `entity`. Others count up from 1, and UNKNOWN is a mention that has no label."""
SHARES = {
    "fiction": 60,
    "vignettes": 40,
    "third": 9,
    "books": 34,
    "people": 7,
    "drills": 0,
    "treebank": 14,
    "coreference": 20,
    "novels": 80,
    "retold novels": 90,
}
"""Of the words in the long and the short excerpts."""

_MIX = {"long": 0.8, "short": 0.08, "drills": 0.12}
"""Of each batch's words. Writers paste single sentences too, and rare kinds need the drills."""
_OWN = frozenset("i me my mine myself you your yours yourself".split())
_LONGEST, _MOST_MEMBERS = 1250, 4
_ANSWERS = {key: {answer: n for n, answer in enumerate(row)} for key, row in QUESTIONS.items()}
_COLUMNS = {key: number for number, key in enumerate(QUESTIONS)}


class Excerpts(IterableDataset):
    """Endless seeded batches of about `size` words."""

    def __init__(self, texts: Sequence[LabelledText], cutter: Cutter, size: int, seed: int) -> None:
        self._texts, self._cutter, self._size, self._seed = texts, cutter, size, seed
        self._names = retellings.given_names(texts)
        totals: dict[str, int] = defaultdict(int)
        for text in texts:
            totals[text.source] += len(text.words)
        self._shares = np.array([SHARES[t.source] * len(t.words) / totals[t.source] for t in texts])

    def __iter__(self) -> Iterator[Batch]:
        worker = get_worker_info()
        random = Random(f"{self._seed} {worker.id if worker else 0}")
        lengths = np.array([len(text.words) for text in self._texts])
        is_drill = np.array([text.source == "drills" for text in self._texts])
        chances = {
            "drills": is_drill.cumsum().tolist(),
            "short": (self._shares * ~is_drill).cumsum().tolist(),
            "long": (self._shares * ~is_drill / lengths.clip(300, _LONGEST)).cumsum().tolist(),
        }
        kinds = [kind for kind in _MIX if chances[kind][-1]]
        owed = dict.fromkeys(kinds, 0.0)
        while True:
            excerpts = []
            for kind in kinds:
                owed[kind] += _MIX[kind] * self._size
                while owed[kind] > 0:
                    [text] = random.choices(self._texts, cum_weights=chances[kind])
                    is_cut = kind == "short" or (kind == "drills" and random.random() < 0.3)
                    length = random.choice([6, 12, 25, 50, 90]) if is_cut else _LONGEST
                    words = self._told(text, length, random)
                    excerpts.append(forget_people(words) if kind == "drills" else words)
                    owed[kind] -= len(words)
            yield as_batch(excerpts, self._cutter)

    def _told(self, text: LabelledText, length: int, random: Random) -> Words:
        own = retellings.excerpt(text.words, length, random)
        words, swaps = retellings.renamed(own, self._names, random)
        _forget_lone_flashback(words)
        if not text.pronouns:
            return words
        words = as_labelled(words, text.pronouns, is_opening=own[0] is text.words[0])
        if random.random() < (0.45 if retellings.is_present(words) else 0.15):
            words = retellings.in_the_past(words)
        way = random.random()
        if way < 0.3 and text.pronouns in self._names:
            names = {
                id: " ".join(swaps.get(w, w) for w in n.split()) for id, n in text.names.items()
            }
            names[NARRATOR_ID] = names.get(NARRATOR_ID, "")
            if not names[NARRATOR_ID] or all(w.text != names[NARRATOR_ID] for w in words):
                names[NARRATOR_ID] = random.choice(self._names[text.pronouns])
            return retellings.in_the_third_person(words, text.pronouns, names, random)
        is_second = way > (0.85 if text.source == "drills" else 0.94)
        return retellings.in_the_second_person(words) if is_second else words


def _forget_lone_flashback(words: Words) -> None:
    """Cut from its story, a flashback is a story in the past, and would take the present."""
    past = [word.labels for word in words if word.labels.get("verb") == "past"]
    if not any(labels.get("to_present") == "simple" for labels in past):
        for labels in past:
            labels.pop("to_present", None)


def forget_people(words: Words) -> Words:
    """A drill says nothing of who is who, or of names."""
    for word in words:
        for key in ("mention", "length", "who", "viewpoint", "presence", "named_she", "named_he"):
            word.labels.pop(key, None)
    return words


def as_labelled(words: Words, pronouns: str, *, is_opening: bool = True) -> Words:
    """With the labels that depend on the excerpt as a whole. They are changed in place."""
    is_present = retellings.is_present(words)
    has_context = is_opening or len(words) > 200
    for word in (word for word in words if word.kind == NARRATION):
        labels = word.labels
        if "named" in labels and has_context:
            labels[f"named_{pronouns}"] = "name" if labels["named"] else "pronoun"
        if is_present:
            labels["to_present"] = "keep"
        elif labels.get("to_past") == "perfect":
            del labels["to_past"]  # Cut from its story, a flashback is a story in the past.
    return words


def as_batch(excerpts: Sequence[Words], cutter: Cutter) -> Batch:
    words = [word for own in excerpts for word in own]
    subjects: list[tuple[int, int]] = []
    mentions: list[list[int]] = []
    at = 0
    for scene, own in enumerate(excerpts):
        own[0].gap = NEW_PARAGRAPH
        for word in own:
            word.scene = scene
        subjects += ((at + verb, column) for verb, column in _subjects(own))
        mentions += ([at + first, at + last, *rest] for first, last, *rest in _mentions(own))
        at += len(own)
    answers = np.full((len(words), len(QUESTIONS)), UNKNOWN)
    for number, word in enumerate(words):
        for key, answer in word.labels.items():
            if key in _ANSWERS:
                answers[number, _COLUMNS[key]] = _ANSWERS[key][answer]
    windows = list(cutter.windows(words))
    width = -(-max(len(window.ids) for window in windows) // 32) * 32
    tokens = np.zeros((3, len(windows), width), dtype=np.int64)
    for row, window in enumerate(windows):
        tokens[:, row, : len(window.ids)] = window.ids, window.marks, [1] * len(window.ids)
    arrays = {
        "tokens": tokens,
        "places": np.concatenate([np.add(w.places, n * width) for n, w in enumerate(windows)]),
        "facts": facts_of(words),
        "answers": answers,
        "own": np.array([_is_own(word) for word in words]),
        "has_narrator": np.repeat([*map(_has_narrator, excerpts)], [*map(len, excerpts)]),
        "subjects": np.array(subjects, dtype=np.int64).reshape(-1, 2),
        "mentions": np.array(mentions, dtype=np.int64).reshape(-1, 3 + _MOST_MEMBERS),
    }
    return {key: torch.from_numpy(array) for key, array in arrays.items()}


def _is_own(word: LabelledWord) -> bool:
    return word.kind == NARRATION and word.text.lower() in _OWN


def _has_narrator(words: Words) -> bool:
    return sum(map(_is_own, words)) * 100 > len(words)


def _subjects(words: Words) -> Iterator[tuple[int, int]]:
    """Each verb, with its subject's column among the words around it."""
    places = {word.labels.get("id"): at for at, word in enumerate(words)}
    for at, word in enumerate(words):
        if "subject" in word.labels and word.labels["subject"] in places:
            step = places[word.labels["subject"]] - at
            if step and -SUBJECT_BEFORE <= step <= SUBJECT_AFTER:
                yield at, step + SUBJECT_BEFORE


def _mentions(words: Words) -> Iterator[list[int]]:
    """First word, last word, entity, and the entities of a group's members."""
    if not any("mention" in word.labels for word in words):
        return
    numbers = {NARRATOR_ID: NARRATOR_NUMBER}
    for at, word in enumerate(words):
        labels = word.labels
        is_pronoun = word.text.lower() in PRONOUN_CLASSES
        if not (is_pronoun or word.opens_speech or "length" in labels):
            continue
        who = labels.get("who", "?")
        entity = NOBODY if labels.get("meant", "person") != "person" else UNKNOWN
        members = [NOBODY] * _MOST_MEMBERS
        if who != "?":
            entity = numbers.setdefault(who, len(numbers))
            ids = [id for id in who.split("+") if id != "?"][:_MOST_MEMBERS] if "+" in who else []
            members[: len(ids)] = (numbers.setdefault(id, len(numbers)) for id in ids)
        if "presence" not in labels and "gender" not in labels and entity != NOBODY:
            members[0] = UNKNOWN  # Only the fiction's labels say who is in a group.
        yield [max(at + 1 - int(labels.get("length", 1)), 0), at, entity, *members]
