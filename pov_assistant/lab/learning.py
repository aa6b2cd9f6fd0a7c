"""Makes a recognizer from a project's labels, and turns its entities into suggestions."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ner_lab import Example, Recognizer, Span
from ner_lab.labels import LabelledText
from ner_lab.labels.repeats import MOST_REPEATS, without_repeats
from pov_assistant.lab.project import Project, starting_in
from pov_assistant.lab.records import ParagraphFindings, Place, Suggestion
from pov_assistant.runtime import Progress, silent

MOST_EXAMPLES = 200
"""Learning is done anew after each label, and must not hold up the page."""
LEAST_SCORE = 0.1
"""What the slider shows at its "more" end."""
MOST_RANKED = 5


def passage_at(project: Project, paragraph: Place) -> LabelledText:
    at, labels = paragraph.start, starting_in(project.parts.labels, paragraph)
    complete = starting_in(project.parts.complete, paragraph)
    return LabelledText(
        project.words(paragraph),
        tuple(
            Span(label.start - at, label.end - at, project.types[label.type].name)
            for label in labels
            if label.type is not None
        ),
        tuple((label.start - at, label.end - at) for label in labels if label.type is None),
        tuple((stretch.start - at, stretch.end - at) for stretch in complete),
    )


@dataclass(frozen=True)
class TaughtRecognizer:
    digest: str
    recognizer: Recognizer
    places: Sequence[Place]
    """Where each example starts."""
    type_ids: dict[str, int]
    is_cut: bool
    """There are more examples than it learns from."""

    def find(
        self, project: Project, paragraphs: Sequence[Place], progress: Progress = silent
    ) -> dict[Place, ParagraphFindings]:
        # Every Word Of A Heading looks like a name.
        kinds = [project.bodies[text].paragraph_at(at).kind for text, at, _ in paragraphs]
        pairs = zip(paragraphs, kinds, strict=True)
        texts = ["" if kind == "heading" else project.words(paragraph) for paragraph, kind in pairs]
        found = self.recognizer.predict(texts, progress=progress, threshold=LEAST_SCORE)
        findings = {}
        for paragraph, entities in zip(paragraphs, found, strict=True):
            suggestions, (text, at, _) = [], paragraph
            for entity in entities:
                ranked = entity.types[:MOST_RANKED]
                types = tuple((self.type_ids[name], round(share, 3)) for name, share in ranked)
                source, span = self.places[entity.nearest.example], entity.nearest.span
                nearest = Place(source.text, source.start + span.start, source.start + span.end)
                suggestions.append(
                    Suggestion(text, at + entity.start, at + entity.end, types, nearest)
                )
            findings[paragraph] = ParagraphFindings(self.digest, tuple(suggestions))
        return findings


def teach(project: Project) -> TaughtRecognizer | None:
    """None until something is labelled."""
    if not project.entities:
        return None
    chosen: list[tuple[Place, Example]] = []
    counts, repeats = Counter[str](), Counter[tuple[str, str]]()
    is_cut = False
    for paragraph in _latest_first(project):
        for start, whole in passage_at(project, paragraph).examples():
            for example in without_repeats([whole], repeats):
                names = {span.label for span in example.spans}
                # A rare type is not crowded out by later labels of other types.
                if len(chosen) < MOST_EXAMPLES or any(counts[n] < MOST_REPEATS for n in names):
                    counts.update(names)
                    chosen.append((paragraph._replace(start=paragraph.start + start), example))
                else:
                    is_cut = True
    chosen.sort(key=lambda pair: (pair[0], pair[1].partial))
    types = [each for each in project.parts.types if each.name in counts]
    digest = hashlib.sha256(repr((types, chosen)).encode()).hexdigest()[:16]
    descriptions = {each.name: each.description for each in types}
    recognizer = Recognizer([example for _, example in chosen], descriptions=descriptions)
    ids = {each.name: each.id for each in types}
    return TaughtRecognizer(digest, recognizer, [place for place, _ in chosen], ids, is_cut)


def _latest_first(project: Project) -> Iterable[Place]:
    """The paragraphs that have something to teach; last, those labelled only in bulk."""
    ranks = {project.paragraph(stretch): (True, 0) for stretch in project.parts.complete}
    for label in project.parts.labels:
        paragraph, rank = project.paragraph(label), (label.origin != "applied", label.serial)
        ranks[paragraph] = max(rank, ranks.get(paragraph, rank))
    return sorted(ranks, key=ranks.__getitem__, reverse=True)
