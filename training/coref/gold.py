"""Matching the mentions that the product finds with those that people labelled."""

from collections.abc import Sequence

import numpy as np

from pov_assistant.grammar.pronouns import THIRD_FORMS
from pov_assistant.records import Span
from training.corpora import Document

_SLACK = 20
"""How many characters a labelled phrase may start before ours: "[poor old [Tom]]"."""


def gold_entities(document: Document, spans: Sequence[Span]) -> np.ndarray:
    """Each span's entity, or -1. A predicate or an appositive counts as the one it describes.

    Our phrases end at their head and labelled ones run on ("the man in the hat"), so the match is
    the labelled phrase that holds our last letter and starts nearest to ours.
    """
    described = {m.entity: m.of for m in document.mentions if m.of is not None}
    entities = np.full(len(spans), -1)
    for i, span in enumerate(spans):
        slack = 0 if _is_pronoun(document.text[span.start : span.end]) else _SLACK
        holders = [
            m
            for m in document.mentions
            if span.start - slack <= m.start < span.end <= m.end and (slack or m.end == span.end)
        ]
        if holders:
            best = min(
                holders, key=lambda m: (abs(m.start - span.start) + 99 * _runs_on(m, span), m.end)
            )
            entities[i] = described.get(best.entity, best.entity)
    return entities


def _runs_on(gold: Span, span: Span) -> bool:
    return gold.end != span.end and gold.start != span.start


def _is_pronoun(word: str) -> bool:
    return word.lower() in THIRD_FORMS
