"""Picks the suggestions to show. A label always outranks one, however late that came."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache

from ner_lab.config import SHIPPED, read_config
from ner_lab.labels.repeats import spelling
from ner_lab.pooling import NamePool
from pov_assistant.lab.learning import LEAST_SCORE
from pov_assistant.lab.project import Project, touching
from pov_assistant.lab.records import ParagraphFindings, Place, Suggestion

USUAL_LEVEL = 4
"""The middle of the slider, which runs from 0 (fewer) to twice this (more)."""
HIGHEST_THRESHOLD = 0.9


@cache
def _usual_threshold() -> float:
    return read_config(SHIPPED).threshold


def threshold_at(level: int) -> float:
    usual, end = _usual_threshold(), HIGHEST_THRESHOLD if level < USUAL_LEVEL else LEAST_SCORE
    return usual + (end - usual) * min(abs(level - USUAL_LEVEL) / USUAL_LEVEL, 1)


def shown_suggestions(
    project: Project,
    findings: Mapping[Place, ParagraphFindings],
    level: int,
    paragraphs: Iterable[Place] | None = None,
) -> Iterator[Suggestion]:
    """In reading order. Findings can be older than the project's labels and types."""
    taught = {label.type for label in project.entities}
    # The recognizer does the same, but it may be minutes before it comes to a paragraph again.
    refused = {project.words(label) for label in project.parts.labels if label.type is None}
    refused -= {project.words(label) for label in project.entities}
    findings = dict(findings)  # The recognizer may be adding to them.
    pools = _pools(project, findings)
    for paragraph in project.paragraphs() if paragraphs is None else paragraphs:
        for found in findings[paragraph].suggestions if paragraph in findings else ():
            pool = pools[findings[paragraph].lesson]
            each = replace(found, types=pool.pooled(project.words(found), found.types))
            if each.type not in taught or each.score < threshold_at(level):
                continue
            at = each.place
            if at in project.label_at or touching(project.entities, at):
                continue
            if not touching(project.parts.complete, at) and project.words(at) not in refused:
                types = tuple(pair for pair in each.types if pair[0] in taught)
                yield each if types == each.types else replace(each, types=types)


def _pools(
    project: Project, findings: Mapping[Place, ParagraphFindings]
) -> dict[str, NamePool[int]]:
    """One for each lesson, so that what was found before a correction does not outvote it."""
    pools: dict[str, NamePool[int]] = defaultdict(NamePool)
    for paragraph, found in findings.items():
        for each in found.suggestions if paragraph.text in project.bodies else ():
            pools[found.lesson].add(project.words(each), each.types)
    return pools


def margin(suggestion: Suggestion) -> float:
    """The gap between the two likeliest answers, of which "not an entity" is one."""
    shares = [share for _, share in suggestion.types]
    best, second, *_ = sorted([*shares, 1 - sum(shares)], reverse=True)
    return best - second


def least_sure(
    project: Project, suggestions: Iterable[Suggestion], passed: Iterable[str] = ()
) -> Suggestion | None:
    """Words that were labelled elsewhere come last: the recognizer has had that lesson."""
    known = {spelling(project.words(label)) for label in project.parts.labels}
    skipped = set(map(spelling, passed))
    spelled = [(spelling(project.words(each)), each) for each in suggestions]
    ranked = (
        (words in known, margin(each), each) for words, each in spelled if words not in skipped
    )
    return min(ranked, key=lambda row: row[:2], default=(None,))[-1]
