"""Fit the blend that calibrates the change of tense: python -m training.tense

It reads the dev split, which the reader has not seen, so run it after each new reader.
"""

import argparse
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from pov_assistant import pipeline
from pov_assistant.grammar.spelling import plainly
from pov_assistant.grammar.times import shifted
from pov_assistant.reading.encoder.shipped import reader_fingerprint
from pov_assistant.reading.layout import lay_out
from pov_assistant.records import Edit, Settings, Span, apply_edits
from pov_assistant.records.reading import Tense
from pov_assistant.records.spans import bounds, overlapping
from pov_assistant.retelling.tense import forms
from pov_assistant.retelling.tense.blend import Blend, Cues, Question, question_of
from pov_assistant.retelling.tense.frames import Frames
from pov_assistant.retelling.thoughts import kept_thoughts
from pov_assistant.runtime import silent
from training.fiction.corpus import Passage, read_passages, read_third_person
from training.reader.fiction import THIRD_PERSON

OUTPUT = Path(__file__).parents[1] / "pov_assistant/weights/tense.json"
_HAD = re.compile(r"\bhad(?:n\W?t)?\b|\Wd\b", re.IGNORECASE)
_GIVES_HAD = re.compile(
    r"\b(?:ha[sd]|have|must)|\W(?:s|ve|ll|d)\b|\b(?:ive|weve|ill)\b", re.IGNORECASE
)
_SURELY_A_VERB = 0.96
_PULL = 3.0
"""How strongly each weight is drawn to where the reader's own view stands alone."""

Example = tuple[Question, Cues, bool]


def examples_of(passage: Passage) -> Iterator[Example]:
    """A scene on its way to the past and on its way to the present."""
    text = passage["text"]
    edits = [Edit(start, end, words) for start, end, words, _ in sorted(passage["labels"]["past"])]
    if passage["source"] not in THIRD_PERSON:
        yield from _examples(text, "past", partial(_is_edited, text, edits, "past"))
    if "present" in passage["labels"]:
        yield from _examples(text, "present", partial(_takes_the_present, passage), _SURELY_A_VERB)
    elif edits and passage.get("tense", "present") == "present":
        back, by = [], 0
        for edit in edits:
            start, old = edit.start + by, text[edit.start : edit.end]
            back.append(Edit(start, start + len(edit.replacement), old))
            by += len(edit.replacement) - len(old)
        past = apply_edits(text, edits)
        yield from _examples(past, "present", partial(_is_edited, past, back, "present"))


def _examples(
    text: str, tense: Tense, changes: Callable[[Question, Span], bool], least_confidence: float = 0
) -> Iterator[Example]:
    settings = Settings(to_person=None, to_tense=tense)
    reading = pipeline.read(text, lay_out(text), settings, silent)
    frames, thoughts = Frames(reading), kept_thoughts(reading, settings)
    blend = Blend(reading, frames, None)
    other: Tense = "present" if tense == "past" else "past"
    for number, verb in enumerate(reading.verbs):
        question = question_of(verb, tense)
        is_asked = question == "to past" or frames.is_told_in(other, number)
        is_asked &= not overlapping(thoughts, *bounds(verb)) and not forms.is_invariable(text, verb)
        # The exceptions for the present do not say which words are finite verbs at all.
        is_asked &= verb.confidence >= least_confidence
        if question and is_asked:
            yield question, blend.verb_cues(number, tense), changes(question, verb)
    for word in reading.times:
        found = shifted(text, word.start, tense)
        if found and frames.is_told_in(other, frames.number_near(word.start)):
            yield "time", blend.time_cues(word, tense), changes("time", Span(word.start, found[0]))


def _is_edited(
    text: str, edits: Sequence[Edit], tense: Tense, question: Question, span: Span
) -> bool:
    edit = next(iter(overlapping(edits, *bounds(span))), None)
    if edit is None:
        return False
    if question == "time":
        return text[span.start : span.end].lower() not in edit.replacement.lower()
    loses_had = _HAD.search(text, edit.start, edit.end) and not _GIVES_HAD.search(edit.replacement)
    return not (tense == "present" and loses_had)


def _takes_the_present(passage: Passage, question: Question, span: Span) -> bool:
    """By the exceptions that were listed for a passage in the past."""
    text, labels = passage["text"], passage["labels"]
    listed = [Edit(*edit) for edit in labels["present"]]
    if question != "to present":
        made = [edit for edit in listed if not _is_same(text, edit)]
        return _is_edited(text, made, "present", question, span)
    if own := overlapping(listed, *bounds(span)):
        return not _is_same(text, own[0])
    return not any(start <= span.start < end for start, end in labels["earlier"])


def _is_same(text: str, edit: Edit) -> bool:
    return plainly(text[edit.start : edit.end]) == plainly(edit.replacement)


def fit(examples: Sequence[tuple[Cues, bool]]) -> Cues:
    """Logistic regression by Newton's method."""
    names = sorted({name for cues, _ in examples for name in cues})
    inputs = np.array([[cues.get(name, 0.0) for name in names] for cues, _ in examples])
    answers = np.array([answer for _, answer in examples], dtype=float)
    start = np.array([float(name.startswith("lean")) for name in names])
    weights = np.zeros(len(names))
    for _ in range(25):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        slope = inputs.T @ (chances - answers) + _PULL * (weights - start)
        curve = (inputs.T * chances * (1 - chances)) @ inputs + _PULL * np.eye(len(names))
        weights -= np.linalg.solve(curve, slope)
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=OUTPUT)
    output = parser.parse_args().output
    found: dict[Question, list[tuple[Cues, bool]]] = defaultdict(list)
    for passage in (*read_passages("dev"), *read_third_person("dev")):
        for question, cues, answer in examples_of(passage):
            found[question].append((cues, answer))
    for question, own in sorted(found.items()):
        print(f"{question}: {len(own):,} examples, {sum(answer for _, answer in own):,} change")
    blend = {question: fit(own) for question, own in sorted(found.items())}
    output.write_text(
        json.dumps({"reader": reader_fingerprint(), "weights": blend}, indent=1) + "\n",
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
